"""A decoded span with its scores. It needs no torch, so that cached answers load quickly."""

import math
from typing import NamedTuple


class Span(NamedTuple):
    """The best span's character offsets, with the summed logits of it and of each other answer."""

    start: int
    end: int
    score: float
    null_score: float
    yes_score: float = -math.inf
    no_score: float = -math.inf
    second_span_score: float = -math.inf
    probability: float = 0.0  # of the best span's start and end, within its window

    @property
    def null_margin(self) -> float:
        """By how much the score of no answer exceeds that of the span."""
        return self.null_score - self.score
