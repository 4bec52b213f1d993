"""From start and end logits to a span of the passage."""

import math
import unicodedata
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.span import Span
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windows

MAX_ANSWER_TOKENS = 30


class SpanScorer:
    """Finds each window's best span on the device that holds its logits."""

    def __init__(self, windows: Windows, table: WindowTable) -> None:
        # The appended value is that of every position outside the passage.
        self._is_visible = table.copy_to_device(np.append(windows.tokens.mark_visible(), False))
        self._question_position = windows.question_position
        columns = windows.null_positions, windows.passage_positions, windows.passage_lengths
        self._layouts = table.copy_to_device(np.stack([*columns, _compute_index_shifts(windows)]))

    def score_windows(self, logits: Tensor, indices: Tensor) -> Tensor:
        """Find the best span of each window in a batch.

        Args:
            logits: Of shape (windows, tokens, 2).
            indices: Each window's index in the table.

        Returns:
            A row of `Span`'s fields for each window, with token positions as the bounds.
        """
        positions = torch.arange(logits.shape[1], device=logits.device)
        null, first, passage_length, index_shift = self._layouts[:, indices, None]
        is_passage = (first <= positions) & (positions < first + passage_length)
        is_candidate = self._is_visible[(positions + index_shift).where(is_passage, -1)]
        starts, ends = logits.where(is_candidate[..., None], -math.inf).unbind(2)
        ends = torch.nn.functional.pad(ends, (0, MAX_ANSWER_TOKENS - 1), value=-math.inf)
        scores = (starts[..., None] + ends.unfold(1, MAX_ANSWER_TOKENS, 1)).flatten(1)
        best_score, best = scores.max(1)
        second_score = scores.scatter_(1, best[:, None], -math.inf).amax(1)
        first_token = best // MAX_ANSWER_TOKENS

        masks = (
            positions == null,
            positions == first - 1,
            (self._question_position <= positions) & (positions < first - 1),
        )
        others = [logits.where(mask[..., None], -math.inf).logsumexp(1).sum(1) for mask in masks]
        probability = (best_score - logits.logsumexp(1).sum(1)).exp()
        bounds = first_token, first_token + best % MAX_ANSWER_TOKENS
        return torch.stack(
            [*(bound.float() for bound in bounds), best_score, *others, second_score, probability], 1
        )


def decode_spans(windows: Windows, rows: NDArray[np.float32]) -> list[Span]:
    """Convert the `rows` from `SpanScorer.score_windows` on `windows` to spans in characters."""
    tokens, bounds = windows.tokens, np.zeros((len(windows), 2), np.int64)
    has_span = np.isfinite(rows[:, 2])  # a blank passage has none
    token_indices = rows[has_span, :2].astype(np.int64) + _compute_index_shifts(windows)[has_span, None]
    bounds[has_span] = tokens.offsets[token_indices, [0, 1]]
    return [
        Span(*(_trim_span_bounds(tokens.texts[index], start, end) if end else (0, 0)), *scores)
        for index, (start, end), scores in zip(
            windows.passage_indices.tolist(), bounds.tolist(), rows[:, 2:].tolist(), strict=True
        )
    ]


def merge_window_spans(spans: Sequence[Span]) -> Span:
    """Return one span for a passage, from the `spans` of its windows.

    Most windows hold no answer, so the lowest null score is used. One window is enough to support a
    statement, so the yes and no scores are those of the window that favors yes most.
    """
    if len(spans) == 1:
        return spans[0]
    best, second, *_ = sorted(spans, key=lambda span: -span.score)
    most_affirmative = max(spans, key=lambda span: span.yes_score - span.no_score)
    return best._replace(
        null_score=min(span.null_score for span in spans),
        yes_score=most_affirmative.yes_score,
        no_score=most_affirmative.no_score,
        second_span_score=max(best.second_span_score, second.score),
    )


def _compute_index_shifts(windows: Windows) -> Indices:
    """Return what turns a position in each window's passage into an index in `windows.tokens`."""
    return windows.passage_starts - windows.passage_positions


def _trim_span_bounds(context: str, start: int, end: int) -> tuple[int, int]:
    """Exclude the space that some tokens begin with, and include accents that tokenizers drop."""
    while context[start].isspace():
        start += 1
    while end < len(context) and unicodedata.category(context[end]).startswith("M"):
        end += 1
    return start, start + len(context[start:end].rstrip())
