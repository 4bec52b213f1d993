"""From a checkpoint to its repaired copy, with the train and tune splits alone."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from toughqa.data.passage_split import PassageSplit
from toughqa.data.splits import sample_examples
from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import answer_suites
from toughqa.example import Example
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.policy import Policy
from toughqa.suites.generator import Generator
from toughqa.suites.optional.competing_facts import ADDED_FACT_GENERATOR
from toughqa.suites.selection import build_generated_suites, select_generators
from toughqa.suites.suite import DEFAULT_LIMIT, ORIGINAL_CARD, Suite
from toughqa.suites.templates.loading import CHECKLIST_GENERATORS
from toughqa.training.recipe import Recipe
from toughqa.utils.errors import InputError
from toughqa.workflows.hardening.everyday import EVERYDAY_CARD, load_everyday_split
from toughqa.workflows.hardening.remedies import select_remedies
from toughqa.workflows.hardening.rounds import RoundTrainer
from toughqa.workflows.hardening.rows import RowSampler
from toughqa.workflows.hardening.selection import (
    MIN_WEAKNESS_DROP,
    WEIGHT_FRACTIONS,
    find_weaknesses,
    select_weights,
)
from toughqa.workflows.hardening.time_budget import TimeBudget

log = logging.getLogger(__name__)

RECIPE = Recipe(
    epochs=1,
    batch_size=24,
    learning_rate=1.2e-4,
    warmup_share=0.1,
    weight_decay=0.0,
    dropout=0.0,
    freeze_word_embeddings=True,
    cropped_share=0.0,  # the rows are cropped before they are edited
    trained="upper_half",
    save_seconds=60,
)
_MAX_ROWS, _MAX_ROWS_PER_QUESTION = 4800, 8
_SUITE_SIZE = 40  # rows in a suite of whole passages


@dataclass(frozen=True)
class RepairSettings:
    """`remedies` and `row_count` are `None` where the data decides them."""

    remedies: list[str] | None
    row_count: int | None
    learning_rate: float
    max_regression: float
    seed: int

    @classmethod
    def from_options(
        cls,
        remedies: Sequence[str] | None,
        row_count: int | None,
        learning_rate: float | None,
        max_regression: float,
        seed: int,
    ) -> Self:
        """Fill in the default `learning_rate`, and raise `InputError` for a value that is out of range."""
        for option, value in (("--rows", row_count), ("--learning-rate", learning_rate)):
            if value is not None and not value > 0:
                raise InputError(f"{option} {value:g}: give a number above 0")
        names = [remedies] if isinstance(remedies, str) else list(dict.fromkeys(remedies or []))
        # As floats, since 2 and 2.0 have different hashes.
        rate, margin = float(learning_rate or RECIPE.learning_rate), float(max_regression)
        return cls(names or None, row_count, rate, margin, seed)


class Repair(NamedTuple):
    """What was trained, and what was selected. A remedy that the user named may have no measured drop."""

    drop_by_remedy: dict[str, float | None]
    row_count: int
    is_complete: bool
    weight_fraction: float


def build_test_suites(split: PassageSplit, settings: RepairSettings, policy: Policy) -> list[Suite]:
    """Return the test questions of `split`, with every suite of an audit and of the remedies in `settings`.

    A suite that `policy` cannot answer at all is left out, since both models would score 0 on it.
    """
    remedies = [*select_remedies(None), *select_remedies(settings.remedies or [])]
    # A repair can gain by rejecting every inserted sentence, which only this suite shows clearly.
    candidates = (*select_generators(None), *remedies, ADDED_FACT_GENERATOR)
    generators = {generator.name: generator for generator in candidates}.values()
    edits = sorted((each for each in generators if each.expectation != "new"), key=lambda each: each.family)
    templates = [each for each in generators if each.expectation == "new"]
    suites = build_generated_suites(edits, split.test, _SUITE_SIZE, settings.seed)
    suites += _build_template_suites(templates, split.test, DEFAULT_LIMIT, settings.seed)
    answerable = [suite for suite in suites if any(row.kind in policy.kinds for row in suite.examples)]
    return [Suite(ORIGINAL_CARD, split.test), Suite(EVERYDAY_CARD, load_everyday_split().test), *answerable]


def repair_model(
    reader: CheckpointReader,
    location: str,
    split: PassageSplit,
    settings: RepairSettings,
    test_suites: Sequence[Suite],
    budget: TimeBudget,
    directory: Path,
) -> Repair:
    """Audit a checkpoint on the tune split, train against its weaknesses, and select the weights.

    Args:
        reader: Answers with the checkpoint.
        location: Its directory or hub name.
        split: The rows. The test split is not read.
        settings: The user's options.
        test_suites: Only their size is used, to reserve time for them.
        budget: The time limit.
        directory: Receives the model. The training's state is kept beside it.

    Returns:
        What was done.

    Raises:
        InputError: There is no weakness with a remedy, no row to edit, or the time limit is too short.
    """
    seed = settings.seed
    # An answer that is not in the passage has no target, and would be trained as "no answer".
    train = [row for row in split.train if row.kind != "span" or row.located_answers]
    if not any(row.located_answers for row in train):
        raise InputError("no training question has an answer that is in its passage, so none can be edited")
    audited = select_remedies(settings.remedies)
    audit_suites = build_generated_suites(audited, split.tune, _SUITE_SIZE, seed)
    protected_suites = [
        Suite(ORIGINAL_CARD, split.tune),
        Suite(EVERYDAY_CARD, load_everyday_split().tune),
        *_build_template_suites(CHECKLIST_GENERATORS, split.tune, _SUITE_SIZE, seed),
    ]
    budget.reserve_evaluations(
        reader.load_model(),
        before=_list_inputs([*protected_suites, *audit_suites]),
        after=_list_inputs(protected_suites) * (len(WEIGHT_FRACTIONS) - 1) + _list_inputs(test_suites) * 2,
    )
    log.info("Auditing on %s tuning questions", f"{len(split.tune):,}")
    original_run = answer_suites(reader, [*protected_suites, *audit_suites])
    drops = find_weaknesses(compute_results({"": [original_run]}, audit_suites))
    remedies = [each.with_pool(train) for each in select_remedies(settings.remedies or list(drops))]
    if not remedies:
        raise InputError(
            f"no suite with a remedy costs the model {MIN_WEAKNESS_DROP:g} F1 on the {len(split.tune):,} "
            "tuning questions, and most need English; name one with --remedy to train all the same"
        )
    for remedy in remedies:
        if settings.remedies and not remedy.generate_from_sources(train, seed, limit=1).rows:
            reason = "; it needs English" if remedy.needs_english else ""
            raise InputError(f"--remedy {remedy.name}: it edits none of the training questions{reason}")
    log.info("Training against %s", ", ".join(remedy.name for remedy in remedies))

    sampler = RowSampler(sample_examples(train, _MAX_ROWS * 4, seed), remedies, reader.policy)
    recipe = replace(RECIPE, learning_rate=settings.learning_rate)
    trainer = RoundTrainer(
        location, load_checkpoint(location), sampler, recipe, seed, directory.parent, budget
    )
    trained, row_count, is_complete = trainer.train_rounds(
        settings.row_count or min(_MAX_ROWS, _MAX_ROWS_PER_QUESTION * len(train))
    )
    fraction = select_weights(
        location, reader.policy, trained, protected_suites, original_run, settings.max_regression, directory
    )
    return Repair(
        {remedy.name: drops.get(remedy.name) for remedy in remedies}, row_count, is_complete, fraction
    )


def _build_template_suites(
    generators: Sequence[Generator], pool: Sequence[Example], size: int, seed: int
) -> list[Suite]:
    """A question only seeds one filled template, so a small `pool` is padded to give `size` rows."""
    # The ids are the seeds, so they must differ between the splits.
    padding = [replace(pool[n % len(pool)], id=f"{pool[0].id}/padding-{n}") for n in range(len(pool), size)]
    return build_generated_suites(generators, [*pool, *padding], size, seed)


def _list_inputs(suites: Sequence[Suite]) -> list[Example]:
    return list({row.id: row for suite in suites for row in suite.inputs}.values())
