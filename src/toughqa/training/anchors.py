"""Rows whose target is a teacher's output distribution, so that training keeps what the teacher does."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import smooth_l1_loss
from tqdm import tqdm
from transformers import PreTrainedModel, TokenizersBackend

from toughqa.example import Example
from toughqa.models.extractive.backends.selection import select_backend
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.targets import Targets
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windows
from toughqa.training.anchor_tags import HIDDEN_TEXT_TAG, LABEL_TAG, is_anchored

_TEMPERATURE = 2.0  # at 1, a confident teacher would say nothing about its other candidates
_LABEL_WEIGHT = 0.5  # in a row whose label counts
_NULL_WEIGHT = 0.5  # of the change in the log odds of no answer


class Teacher(NamedTuple):
    """If it `abstains`, a label only selects among the spans, and the other anchors keep its null score."""

    model: PreTrainedModel
    abstains: bool = False


class Anchor(NamedTuple):
    """An anchored window. The teacher reads the tokens at `visible_positions`."""

    visible_positions: Indices
    null_position: int
    uses_label: bool
    has_answer: bool


def describe_anchors(targets: Targets, examples: Sequence[Example]) -> list[Anchor | None]:
    """Return the anchor of each window in `targets`, or `None` if its one of `examples` is not anchored."""
    windows, anchors = targets.windows, list[Anchor | None]()
    columns = windows.example_indices.tolist(), windows.null_positions.tolist(), targets.has_answer.tolist()
    for index, (example_index, null_position, has_answer) in enumerate(zip(*columns, strict=True)):
        if is_anchored(example := examples[example_index]):
            positions = _find_visible_positions(windows, index, example)
            anchors.append(Anchor(positions, null_position, LABEL_TAG in example.tags, has_answer))
        else:
            anchors.append(None)
    return anchors


class Anchors:
    """`probabilities` has the teacher's start and end probability for each token of `table`.

    `anchors` has an entry for each window of `table`.
    """

    @torch.no_grad()
    def __init__(
        self,
        teacher: Teacher,
        tokenizer: TokenizersBackend,
        table: WindowTable,
        anchors: Sequence[Anchor | None],
    ) -> None:
        label_weights, offsets = np.ones(len(table.lengths), np.float32), table.offsets.tolist()
        positions = []
        hidden_nulls, kept_nulls = np.full((2, len(table.lengths)), -1)  # token positions, by window
        for index, anchor in enumerate(anchors):
            if anchor:
                label_weights[index] = _LABEL_WEIGHT if anchor.uses_label else 0
                if teacher.abstains:
                    nulls = hidden_nulls if anchor.uses_label and anchor.has_answer else kept_nulls
                    nulls[index] = anchor.null_position
                positions.append(offsets[index] + anchor.visible_positions)
        self._table, self._label_weights = table, table.copy_to_device(label_weights)
        self._hidden_nulls, self._kept_nulls = map(table.copy_to_device, (hidden_nulls, kept_nulls))
        self.probabilities = torch.zeros(len(table.token_ids), 2, device=table.device)
        visible = np.concatenate(positions)
        token_ids, type_ids = (ids.cpu().numpy()[visible] for ids in (table.token_ids, table.type_ids))
        teacher_table = WindowTable(token_ids, type_ids, np.array(list(map(len, positions))), table.device)
        model = teacher.model.to(table.device)
        backend = select_backend(model, allow_16_bit=False)(model, tokenizer)
        batches = list(backend.plan_batches(teacher_table, np.arange(len(positions))))
        for batch in tqdm(batches, "Asking the teacher", unit="batch", delay=2, mininterval=2):
            logits = backend.compute_logits(teacher_table, batch)
            destinations = table.copy_to_device(np.concatenate([positions[index] for index in batch]))
            self.probabilities[destinations] = (logits / _TEMPERATURE).softmax(1)[logits[..., 0].isfinite()]

    def hide_null_scores(self, logits: Tensor, indices: Tensor) -> Tensor:
        """Return `logits` without the null score of those windows in `indices` that must not lower it."""
        return logits.masked_fill(_mask_positions(self._hidden_nulls[indices], logits), -math.inf)

    def mix_losses(self, label_losses: Tensor, logits: Tensor, indices: Tensor) -> Tensor:
        """Mix `label_losses` with the divergence of `logits` from the teacher, for windows `indices`."""
        is_token = logits.isfinite()
        targets = self._table.gather_rows(self.probabilities, indices, logits.shape[1]) * is_token
        log_probabilities = (logits / _TEMPERATURE).log_softmax(1).where(is_token, 0)
        losses = (targets.xlogy(targets) - targets * log_probabilities).sum(1).mean(1) * _TEMPERATURE**2
        # The divergence hardly changes with a null score that is far from the threshold.
        is_null = _mask_positions(self._kept_nulls[indices], logits)
        odds = _compute_log_odds(log_probabilities.exp() * is_token, is_null)
        errors = smooth_l1_loss(odds, _compute_log_odds(targets, is_null), reduction="none")
        losses = losses + _NULL_WEIGHT * (errors * is_null.any(1)).mean(1)
        weights = self._label_weights[indices]
        return weights * label_losses + (1 - weights) * losses


def _mask_positions(positions: Tensor, logits: Tensor) -> Tensor:
    """Return a mask for `logits` that selects each window's token in `positions`, or none for -1."""
    return (torch.arange(logits.shape[1], device=logits.device) == positions[:, None])[..., None]


def _compute_log_odds(probabilities: Tensor, is_selected: Tensor) -> Tensor:
    """Return the log odds of the tokens in `is_selected`, for the start and the end, in units of logits."""
    selected, others = ((probabilities * mask).sum(1) for mask in (is_selected, ~is_selected))
    return _TEMPERATURE * ((selected + 1e-9).log() - (others + 1e-9).log())


def _find_visible_positions(windows: Windows, index: int, example: Example) -> Indices:
    """Return the positions of the window at `index`, without those of the hidden text of `example`."""
    positions, text = np.arange(windows.lengths[index]), example.tags[HIDDEN_TEXT_TAG]
    if not text or (start := example.context.find(text)) < 0:
        return positions
    first_token = windows.passage_starts[index]
    starts, ends = windows.tokens.offsets[first_token : first_token + windows.passage_lengths[index]].T
    hidden_tokens = np.flatnonzero((ends > start) & (starts < start + len(text)))
    return np.delete(positions, windows.passage_positions[index] + hidden_tokens)
