"""Stops training early enough for the evaluations to end within a time limit."""

import math
import time
from collections.abc import Iterable, Sequence

from toughqa.example import Example
from toughqa.models.extractive.inference import SpanFinder
from toughqa.utils.errors import InputError

_PROBE_SIZE = 24  # rows
_SAFETY_FACTOR = 1.15
_TRAINING_COST = 4  # in forward passes: the teacher's, the model's, and two for the backward pass
_OVERHEAD_SECONDS = 20  # for saving the models and writing the report


class TimeBudget:
    """The time limit counts from its creation. Without `minutes`, nothing is ever due."""

    def __init__(self, minutes: float | None) -> None:
        if minutes is not None and not minutes > 0:
            raise InputError(f"--time-limit {minutes:g}: give a number of minutes above 0")
        self.minutes, self._start_time = minutes, time.monotonic()
        self._deadline, self._seconds_per_character = math.inf, 0.0

    def reserve_evaluations(
        self, finder: SpanFinder, before: Sequence[Example], after: Sequence[Example]
    ) -> None:
        """Time `finder`, and set the deadline of training.

        Args:
            finder: Runs the model.
            before: The rows that are answered before training.
            after: The rows that are answered after it, each as often as it may be.

        Raises:
            InputError: No time would be left for training.
        """
        if self.minutes is None:
            return
        probe_start = time.monotonic()
        finder.find_spans(probe := before[:_PROBE_SIZE])
        self._seconds_per_character = (time.monotonic() - probe_start) / _count_characters(probe)
        reserved_seconds = self._estimate_seconds(after) + _OVERHEAD_SECONDS
        self._deadline = self._start_time + 60 * self.minutes - reserved_seconds
        if time.monotonic() + self._estimate_seconds(before) >= self._deadline:
            seconds = time.monotonic() - self._start_time + self._estimate_seconds(before) + reserved_seconds
            raise InputError(
                f"--time-limit {self.minutes:g}: the evaluations alone take about {math.ceil(seconds / 60)} "
                "minutes on this machine; allow more"
            )

    def count_trainable(self, rows: Sequence[Example]) -> int:
        """Return how many of `rows` a training can take before the deadline."""
        seconds = _TRAINING_COST * self._estimate_seconds(rows)
        remaining_seconds = max(self._deadline - time.monotonic(), 0)
        return len(rows) if seconds <= remaining_seconds else int(len(rows) * remaining_seconds / seconds)

    def check_deadline(self, step: int, loss: float) -> None:
        """Raise `TimeoutError` after the deadline. Training calls it with each `step` and `loss`."""
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _estimate_seconds(self, rows: Iterable[Example]) -> float:
        return _SAFETY_FACTOR * self._seconds_per_character * _count_characters(rows)


def _count_characters(rows: Iterable[Example]) -> int:
    return sum(len(row.question) + len(row.context) for row in rows)
