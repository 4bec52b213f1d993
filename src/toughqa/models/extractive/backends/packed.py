"""What the packed backends share: windows end to end in one row, with attention inside each window."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from transformers import PreTrainedConfig, PreTrainedModel

from toughqa.models.extractive.backends.base import Backend, run_model
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.window_table import WindowTable

_ROBERTA_TYPES = {"roberta", "xlm-roberta"}  # their position ids start after pad_token_id
_PACKABLE_TYPES = {*_ROBERTA_TYPES, "bert", "distilbert", "electra"}  # only attention mixes their tokens


def is_packable(config: PreTrainedConfig) -> bool:
    """Return whether a model with `config` gives the same logits for windows packed in one row."""
    return config.model_type in _PACKABLE_TYPES and not getattr(config, "is_decoder", False)


class PackedBackend(Backend):
    """A subclass sets `packed_model`, whose attention takes `window_boundaries` and `max_window_length`.

    A row is a sequence of slots: its windows, filler windows up to a rounded token count, and then empty
    slots up to a multiple of `slot_multiple`. The rounding limits the number of distinct shapes.
    """

    slot_multiple: ClassVar[int] = 1
    packed_model: PreTrainedModel

    @abstractmethod
    def round_token_count(self, token_count: int) -> int:
        """Return the length of a row that holds `token_count` tokens."""

    def disable_dropout(self) -> None:
        self.packed_model.eval()

    def plan_batches(self, table: WindowTable, indices: Indices) -> Iterator[Indices]:
        start = token_count = 0
        for end, length in enumerate(table.lengths[indices].tolist(), 1):
            token_count += length
            if token_count >= self.max_tokens or end == len(indices):
                yield indices[start:end]
                start, token_count = end, 0

    def compute_logits(self, table: WindowTable, indices: Indices) -> Tensor:
        slots, token_count = self.plan_slots(table, indices)
        return self.compute_slot_logits(table, table.copy_to_device(slots), token_count)[: len(indices)]

    def plan_slots(self, table: WindowTable, indices: Indices) -> tuple[Indices, int]:
        """Lay out the windows of `table` at `indices` in one row.

        A filler window is a prefix of the longest window, so that each of its outputs is defined.

        Returns:
            Three rows with each slot's window index, length and is-not-filler flag; and the token count.
        """
        lengths = table.lengths[indices]
        token_count = self.round_token_count(int(lengths.sum()))
        filler_lengths = np.diff([*range(lengths.sum(), token_count, table.max_length), token_count])
        used_count = len(indices) + len(filler_lengths)
        slots = np.zeros((3, math.ceil(used_count / self.slot_multiple) * self.slot_multiple), np.int64)
        slots[0] = table.longest_index
        slots[:, : len(indices)] = indices, lengths, np.ones_like(indices)
        slots[1, len(indices) : used_count] = filler_lengths
        return slots, token_count

    def compute_slot_logits(self, table: WindowTable, slots: Tensor, token_count: int) -> Tensor:
        """Like `compute_logits`, for each of `slots`. No value is read back, so a graph can capture it."""
        config, (indices, lengths, _) = self.model.config, slots
        boundaries = torch.nn.functional.pad(lengths.cumsum(0), (1, 0))
        row_positions = torch.arange(token_count, device=table.device)
        slot_indices = torch.searchsorted(boundaries, row_positions, right=True) - 1
        positions = row_positions - boundaries[slot_indices]
        sources = (table.offsets[indices[slot_indices]] + positions)[None]
        first_position = config.pad_token_id + 1 if config.model_type in _ROBERTA_TYPES else 0
        inputs = {
            "input_ids": table.token_ids[sources].long(),
            "position_ids": positions[None] + first_position,
            "window_boundaries": boundaries.int(),
            "max_window_length": table.max_length,
        }
        if "token_type_ids" in self.tokenizer.model_input_names and getattr(config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = table.type_ids[sources].long()
        row_logits = run_model(self.packed_model, inputs)[0]
        logits = row_logits.new_full((len(lengths) * table.max_length, 2), -math.inf)
        logits = logits.index_copy(0, slot_indices * table.max_length + positions, row_logits)
        return logits.view(len(lengths), table.max_length, 2)
