"""Everything that a training reads, tokenized before its first step and kept on the device."""

import hashlib
import math
from collections.abc import Sequence
from itertools import batched
from random import Random

import numpy as np
import torch
from torch import Tensor

from toughqa.example import Example
from toughqa.models.extractive.ranges import Indices, compute_starts
from toughqa.models.extractive.targets import create_targets
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windower
from toughqa.training.anchors import Anchors, Teacher, describe_anchors
from toughqa.training.crops import crop_passage
from toughqa.training.recipe import Recipe, RecipeError

_CHUNK_SIZE = 10_000  # examples whose offsets are in memory at once


class TrainingSet:
    """`batches` has, for each step, each example's first window index in `table` and its window count."""

    def __init__(
        self,
        windower: Windower,
        examples: Sequence[Example],
        recipe: Recipe,
        seed: int,
        device: torch.device,
        teacher: Teacher | None = None,
    ) -> None:
        batches = _sample_batches(len(examples), recipe, seed)
        rows = _sort_rows_by_passage(examples, np.concatenate(batches))
        columns, anchors = [], []
        for chunk in batched(rows.tolist(), _CHUNK_SIZE):
            inputs = [crop_passage(examples[~row]) if row < 0 else examples[row] for row in chunk]
            targets = create_targets(windower, inputs)
            windows = targets.windows
            positions = np.stack([targets.first_positions, targets.last_positions], 1)
            counts = np.bincount(windows.example_indices, minlength=len(inputs))
            columns.append((*windows.join_tokens(), windows.lengths, positions, counts))
            anchors += describe_anchors(targets, inputs) if teacher else []
        token_ids, type_ids, lengths, positions, counts = map(np.concatenate, zip(*columns, strict=True))
        if not len(lengths):
            raise RecipeError("no training example has an answer that fits a window; raise training.window")
        self.table = WindowTable(token_ids, type_ids, lengths, device)
        ranges = np.zeros((2 * len(examples), 2), np.int64)
        ranges[rows] = np.stack([compute_starts(counts), counts], 1)
        self.batches = [ranges[batch] for batch in batches]
        self._positions = self.table.copy_to_device(positions[:, :, None])
        self._anchors = (
            Anchors(teacher, windower.tokenizer, self.table, anchors) if teacher and any(anchors) else None
        )

    def compute_losses(self, logits: Tensor, indices: Tensor) -> Tensor:
        """Return the cross-entropy of `logits` for each window in `indices`, averaged over start and end."""
        logits = self._anchors.hide_null_scores(logits, indices) if self._anchors else logits
        positions = torch.arange(logits.shape[1], device=logits.device)[:, None]
        first, last = self._positions[indices].unbind(1)
        target_logits = logits.where((first <= positions) & (positions <= last), -math.inf)
        losses = (logits.logsumexp(1) - target_logits.logsumexp(1)).mean(1)
        return self._anchors.mix_losses(losses, logits, indices) if self._anchors else losses

    def compute_fingerprint(self) -> str:
        """Hash the token ids, the targets and the order of the batches."""
        digest = hashlib.sha256(self.table.lengths)
        for tensor in (self.table.token_ids, self.table.type_ids, self._positions):
            digest.update(tensor.cpu().numpy())
        if self._anchors:
            digest.update(self._anchors.probabilities.cpu().numpy())
        digest.update(np.concatenate(self.batches))
        return digest.hexdigest()


def _sample_batches(example_count: int, recipe: Recipe, seed: int) -> list[Indices]:
    """Return the rows of each step. A row is an example's index, or `~index` if its passage is cropped."""
    rng, cropped_steps = Random(seed), recipe.cropped_share * recipe.count_steps(example_count)
    epochs = (np.array(rng.sample(range(example_count), example_count)) for _ in range(recipe.epochs))
    starts = range(0, example_count, recipe.batch_size)
    batches = (order[start : start + recipe.batch_size] for order in epochs for start in starts)
    return [~batch if step <= cropped_steps else batch for step, batch in enumerate(batches, 1)]


def _sort_rows_by_passage(examples: Sequence[Example], rows: Indices) -> Indices:
    """Return the distinct `rows`. Those with the same passage share a chunk, and so its tokenization."""
    indices: dict[str, int] = {}
    passages = np.array([indices.setdefault(example.context, len(indices)) for example in examples])
    rows = np.unique(rows)
    return rows[np.argsort(passages[np.maximum(rows, ~rows)], kind="stable")]
