"""Runs a model over examples to find each one's best span, with the answers that float32 gives."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import batched, pairwise
from typing import Self

import numpy as np
import torch
from accelerate import PartialState
from numpy.typing import NDArray
from torch import Tensor
from transformers import PreTrainedModel

from toughqa.example import Example
from toughqa.models.extractive.backends.base import Backend
from toughqa.models.extractive.backends.selection import select_backend
from toughqa.models.extractive.backends.verification import VERIFIED_WINDOW_COUNT, create_verified_backend
from toughqa.models.extractive.checkpoint import Checkpoint
from toughqa.models.extractive.decoding import SpanScorer, decode_spans, merge_window_spans
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.span import Span
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windower, Windows

_CHUNK_SIZE = 2000  # examples


class SpanFinder:
    """Create it after the last change to the weights of `model`."""

    def __init__(self, model: PreTrainedModel, windower: Windower) -> None:
        self.model, self.windower = model, windower
        self.backend_class = select_backend(model)
        self._16_bit_backend: Backend | None = None

    @classmethod
    def from_checkpoint(cls, checkpoint: Checkpoint) -> Self:
        """Move the model of `checkpoint` to the device, and use the windows of its recorded policy."""
        windower = checkpoint.create_windower(checkpoint.recorded_policy or Policy())
        return cls(checkpoint.model.to(PartialState().device), windower)

    @property
    def is_float32(self) -> bool:
        return self.backend_class.inference_precision == "float32"

    def find_spans(self, examples: Sequence[Example], policy: Policy | None = None) -> list[Span]:
        """Find the best span of each example.

        Args:
            examples: The questions and passages.
            policy: If given, only its answers need to equal float32's, so a 16-bit backend may be used.

        Returns:
            The spans, in order.
        """
        if policy is None or self.is_float32 or not examples:
            return list(map(merge_window_spans, self._find_window_spans(self._float32_backend, examples)))
        if self._16_bit_backend is None:
            windows = self.windower.create_windows(examples[:VERIFIED_WINDOW_COUNT])
            table = WindowTable.from_windows(windows, self.model.device)
            self._16_bit_backend = create_verified_backend(
                self.backend_class, self.model, self.windower.tokenizer, table
            )
        spans = self._find_window_spans(self._16_bit_backend, examples)
        min_margin = self._16_bit_backend.min_margin
        close_indices = [
            index
            for index, window_spans in enumerate(spans)
            if compute_margin(window_spans, policy) < min_margin
        ]
        float32_spans = self._find_window_spans(self._float32_backend, [examples[i] for i in close_indices])
        for index, window_spans in zip(close_indices, float32_spans, strict=True):
            spans[index] = window_spans
        return list(map(merge_window_spans, spans))

    @torch.inference_mode()
    def compute_logits(self, windows: Windows) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Yield the index of each of `windows`, in any order, with its logits of shape (2, tokens)."""
        if not windows:
            return
        table = WindowTable.from_windows(windows, self.model.device)
        for indices in self._float32_backend.plan_batches(table, np.arange(len(windows))):
            logits = self._float32_backend.compute_logits(table, indices).cpu().numpy()
            for index, window_logits in zip(indices.tolist(), logits, strict=True):
                yield index, window_logits[: table.lengths[index]].T

    @cached_property
    def _float32_backend(self) -> Backend:
        return select_backend(self.model, allow_16_bit=False)(self.model, self.windower.tokenizer)

    def _find_window_spans(self, backend: Backend, examples: Sequence[Example]) -> list[list[Span]]:
        """Return the best span of each window of each example."""
        # A GPU scores one chunk while the next is tokenized, since nothing is read back before the last.
        chunks = map(self.windower.create_windows, batched(examples, _CHUNK_SIZE))
        scored_chunks = [(windows, _score_windows(backend, windows)) for windows in chunks]
        spans: list[list[Span]] = []
        for windows, rows in scored_chunks:
            window_spans = decode_spans(windows, rows.cpu().numpy())
            bounds = np.bincount(windows.example_indices).cumsum().tolist()
            spans += (window_spans[start:stop] for start, stop in pairwise([0, *bounds]))
        return spans


@torch.inference_mode()
def _score_windows(backend: Backend, windows: Windows) -> Tensor:
    table = WindowTable.from_windows(windows, backend.model.device)
    scorer = SpanScorer(windows, table)
    rows = torch.empty(len(windows), len(Span._fields), device=table.device)
    for batch in backend.plan_batches(table, np.arange(len(windows))):
        indices = table.copy_to_device(batch)
        rows[indices] = scorer.score_windows(backend.compute_logits(table, batch), indices)
    return rows


def compute_margin(spans: list[Span], policy: Policy) -> float:
    """Return the lead of the answer that `policy` selects from the windows' `spans`, in summed logits."""
    if not all(math.isfinite(span.score) for span in spans):  # it may be an overflow
        return 0.0
    best = merge_window_spans(spans)
    margins = [best.score - best.second_span_score, *policy.compute_margins(best)]
    if policy.verdicts and len(spans) > 1:  # the choice of the window that supports a statement
        *_, second, first = sorted(span.yes_score - span.no_score for span in spans)
        margins.append(first - second)
    return min(margins)
