"""The entry point of training: from a checkpoint, examples and a recipe to weights and a policy."""

from collections.abc import Sequence
from dataclasses import replace

from toughqa.example import YES_NO_KINDS, Example
from toughqa.models.extractive.checkpoint import Checkpoint
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.probe import detect_policy
from toughqa.models.extractive.span import Span
from toughqa.training.anchor_tags import is_anchored
from toughqa.training.anchors import Teacher
from toughqa.training.loop import StepCallback, run_training_loop
from toughqa.training.recipe import Recipe
from toughqa.training.state import TrainingState
from toughqa.training.threshold import fit_threshold
from toughqa.utils.errors import InputError


def train(
    checkpoint: Checkpoint,
    examples: Sequence[Example],
    recipe: Recipe,
    *,
    tuning: Sequence[Example] = (),
    seed: int = 0,
    state: TrainingState | None = None,
    on_step: StepCallback = lambda step, loss: None,
    teacher: Checkpoint | None = None,
) -> None:
    """Fine-tune `checkpoint` in place, and record its decoding policy.

    The policy keeps every kind of answer that the checkpoint gave, and gains those in `examples`.

    Args:
        checkpoint: An encoder or a trained model. It keeps each setting that `recipe` leaves `None`.
        examples: The training rows. Without any, the weights stay unchanged.
        recipe: The hyperparameters.
        tuning: Rows on which the abstention threshold is fitted, if `examples` has unanswerable ones.
        seed: Decides the order of the rows and the dropout masks.
        state: Where the progress is saved, and resumed from.
        on_step: Called with each step's number and loss.
        teacher: Its outputs are the targets of the anchored rows. It must have the same tokenizer.
            It is asked before the first step, so it may be `checkpoint` itself.

    Raises:
        InputError: A first threshold is needed, and `tuning` lacks answerable or unanswerable rows.
        RecipeError: The loss diverged, or no answer fits a window.
    """

    def find_spans(rows: Sequence[Example], policy: Policy) -> list[Span]:
        return SpanFinder(checkpoint.model, checkpoint.create_windower(policy)).find_spans(rows)

    kinds = {example.kind for example in examples if not is_anchored(example)}
    policy = detect_policy(checkpoint, lambda rows: find_spans(rows, Policy()))
    policy = replace(
        policy,
        window=policy.window if recipe.window is None else recipe.window,
        overlap=policy.overlap if recipe.overlap is None else recipe.overlap,
        verdicts=policy.verdicts or bool(kinds & YES_NO_KINDS),
    )
    can_fit_threshold = {"span", "none"} <= {example.kind for example in tuning}
    if "none" in kinds and not can_fit_threshold and policy.abstain_threshold is None:
        raise InputError(
            "the tuning part needs answerable and unanswerable rows to fit a threshold; add both"
        )
    if recipe.dropout is not None:
        checkpoint.set_dropout(recipe.dropout)
    if examples:
        windower = checkpoint.create_windower(policy)
        anchor = Teacher(teacher.model, abstains="none" in policy.kinds) if teacher else None
        state = state or TrainingState()
        run_training_loop(checkpoint, windower, examples, recipe, seed, state, on_step, anchor)
    if "none" in kinds and can_fit_threshold:
        threshold = fit_threshold(tuning, find_spans(tuning, policy), policy.verdicts)
        policy = replace(policy, abstain_threshold=threshold)
    checkpoint.record_policy(policy)
