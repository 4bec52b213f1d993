"""The two decisions on the tune split: what to train against, and how much of the change to keep."""

import logging
from collections.abc import Sequence
from pathlib import Path

from toughqa.evaluation.families import compare_family
from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import Run, answer_suites
from toughqa.evaluation.suite_result import SuiteResult
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import Checkpoint, load_checkpoint
from toughqa.models.extractive.policy import Policy
from toughqa.report.hardening import AFTER, BEFORE
from toughqa.suites.suite import TEMPLATE_FAMILY, Suite
from toughqa.training.interpolation import interpolate_weights, truncate_change
from toughqa.workflows.hardening.model_files import save_checkpoint

log = logging.getLogger(__name__)

MIN_WEAKNESS_DROP = 3.0  # F1 points. It needs no significance: a needless remedy costs only time.
# Never 1: a model has often memorized the tuning rows, which then hide a part of the harm.
WEIGHT_FRACTIONS = (0.8, 0.65, 0.5)
_MARGIN_SHARE = 0.5  # text unlike the training rows loses about twice as much as the tuning rows do
_CHANGE_RANK = 12  # the other directions add more harm than repair


def find_weaknesses(results: Sequence[SuiteResult]) -> dict[str, float]:
    """Return the drop of each suite in `results` that costs at least `MIN_WEAKNESS_DROP`, largest first."""
    drops = {result.suite: result.drop.mean for result in results if result.drop}
    names = sorted(drops, key=drops.__getitem__, reverse=True)
    return {name: drops[name] for name in names if drops[name] >= MIN_WEAKNESS_DROP}


def select_weights(
    location: str,
    policy: Policy,
    trained: Checkpoint,
    suites: Sequence[Suite],
    original_run: Run,
    max_regression: float,
    directory: Path,
) -> float:
    """Save the largest of `WEIGHT_FRACTIONS` of a training's change that does no harm, or the smallest.

    Args:
        location: The original checkpoint, whose configuration and files the result keeps.
        policy: Its decoding policy.
        trained: The model after training. Its change is reduced to a low rank, in place.
        suites: What must not get worse. The templates count as one mean, and the others as another.
        original_run: The original's answers to `suites`.
        max_regression: The gate's margin in F1 points. Text like the training rows may lose a part of it.
        directory: Receives the model.

    Returns:
        The fraction.
    """
    truncate_change(trained.model, load_checkpoint(location).model, _CHANGE_RANK)
    for fraction in WEIGHT_FRACTIONS:
        candidate = load_checkpoint(location)
        interpolate_weights(candidate.model, trained.model, fraction)
        candidate.record_policy(policy)
        save_checkpoint(candidate, directory, location)
        if fraction == WEIGHT_FRACTIONS[-1]:
            break
        run = answer_suites(CheckpointReader(str(directory), source="The candidate"), suites)
        ordinary_loss, template_loss = compute_losses(original_run, run, suites)
        log.info(
            "With %.0f%% of the change, F1 differs by %+.1f on ordinary questions, and by %+.1f on CheckList",
            100 * fraction,
            -ordinary_loss,
            -template_loss,
        )
        if ordinary_loss <= _MARGIN_SHARE * max_regression and template_loss <= max_regression:
            break
    return fraction


def compute_losses(before: Run, after: Run, suites: Sequence[Suite]) -> list[float]:
    """Return the mean loss of F1 from `before` to `after` on the ordinary `suites`, and on the templates.

    One suite of a few hundred rows is too noisy to decide by itself.
    """
    results = compute_results({BEFORE: [before], AFTER: [after]}, suites)
    losses = []
    for is_template in (False, True):
        group = [result for result in results if (result.family == TEMPLATE_FAMILY) == is_template]
        old, new = ([result for result in group if result.model == model] for model in (BEFORE, AFTER))
        losses.append(difference.mean if (difference := compare_family(old, new)) else 0.0)
    return losses
