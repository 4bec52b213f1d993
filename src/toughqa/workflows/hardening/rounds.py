"""Continues training in rounds, each on new rows that the model of the round before finds hard."""

import logging
import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from toughqa.example import Example
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import Checkpoint, load_checkpoint
from toughqa.models.reader import Prediction
from toughqa.scoring.metrics import score_answer
from toughqa.training.recipe import Recipe
from toughqa.training.state import TrainingState
from toughqa.training.train import train
from toughqa.utils.errors import InputError
from toughqa.workflows.hardening.model_files import save_checkpoint
from toughqa.workflows.hardening.rows import RowSampler
from toughqa.workflows.hardening.time_budget import TimeBudget

log = logging.getLogger(__name__)

ROUND_COUNT = 3
_CANDIDATES_PER_ROW = 2


@dataclass(frozen=True)
class RoundTrainer:
    """Trains copies of the checkpoint at `location`, and keeps the last finished round in `directory`."""

    location: str
    original: Checkpoint
    sampler: RowSampler
    recipe: Recipe
    seed: int
    directory: Path
    budget: TimeBudget

    def train_rounds(self, row_count: int) -> tuple[Checkpoint, int, bool]:
        """Train on `row_count` rows in all, from where a killed run stopped.

        Returns:
            The model, the number of rows that it saw, and whether it finished before the deadline.

        Raises:
            InputError: The deadline comes before the first step.
        """
        rows_per_round = math.ceil(row_count / ROUND_COUNT)
        finished_count = max((n for n in range(ROUND_COUNT + 1) if self._get_path(n).is_dir()), default=0)
        if finished_count:
            log.info("Resuming after round %d", finished_count)
        checkpoint = load_checkpoint(str(self._get_path(finished_count)) if finished_count else self.location)
        # One draw for all rounds, so that no anchor repeats while others are unused.
        anchors = self.sampler.draw_anchors(ROUND_COUNT * rows_per_round, str(self.seed))
        for number in range(finished_count + 1, ROUND_COUNT + 1):
            rows = anchors[number - 1 :: ROUND_COUNT]
            rows += self._draw_repairs(number, rows_per_round - len(rows))
            is_shortened = (trainable_count := self.budget.count_trainable(rows)) < len(rows)
            rows = Random(self.seed).sample(rows, trainable_count) if is_shortened else rows
            log.info("Round %d of %d: %s rows", number, ROUND_COUNT, f"{len(rows):,}")
            state = TrainingState(self.directory / f"round-{number}.pt")
            try:
                train(
                    checkpoint,
                    rows,
                    self.recipe,
                    seed=self.seed + number,
                    state=state,
                    on_step=self.budget.check_deadline,
                    teacher=self.original,
                )
            except TimeoutError:
                is_shortened = True
            if is_shortened:
                seen_count = min(len(state.losses) * self.recipe.batch_size, len(rows))
                if number == 1 and not seen_count:
                    raise InputError("--time-limit: no time is left for training; allow more")
                return checkpoint, (number - 1) * rows_per_round + seen_count, False
            save_checkpoint(checkpoint, self._get_path(number), self.location)
            shutil.rmtree(self._get_path(number - 1), ignore_errors=True)
            (self.directory / f"round-{number}.pt").unlink(missing_ok=True)
        return checkpoint, ROUND_COUNT * rows_per_round, True

    def _get_path(self, round_number: int) -> Path:
        return self.directory / f"round-{round_number}"

    def _draw_repairs(self, round_number: int, repair_count: int) -> list[Example]:
        """The first round needs no mining, since the model still fails on many rows."""
        seed = f"{self.seed}/{round_number}"
        if round_number == 1:
            return self.sampler.draw_repairs(repair_count, seed)
        candidates = self.sampler.draw_repairs(_CANDIDATES_PER_ROW * repair_count, seed)
        # When time is short, training has the better use for it.
        if self.budget.count_trainable(candidates) < len(candidates):
            return candidates[:repair_count]
        log.info("Finding the hardest of %s new rows", f"{len(candidates):,}")
        reader = CheckpointReader(str(self._get_path(round_number - 1)), source="The model so far")
        predictions = reader.answer_questions(candidates)
        return select_hardest(candidates, predictions, repair_count)


def select_hardest(rows: Sequence[Example], predictions: Sequence[Prediction], count: int) -> list[Example]:
    """Return `count` of `rows`: those whose `predictions` fail, and then the least confident ones."""
    confidences = [
        0.0 if score_answer(row, prediction.text).is_failure else prediction.probability or 1.0
        for row, prediction in zip(rows, predictions, strict=True)
    ]
    return [rows[index] for index in sorted(range(len(rows)), key=confidences.__getitem__)[:count]]
