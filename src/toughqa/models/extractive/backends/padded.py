"""The backend for any architecture and device: batches of windows of similar length, padded on the right."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from toughqa.example import Example
from toughqa.models.extractive.backends.base import Backend, run_model
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windower

_PROBE = Example("probe", "Who built it?", "Ana built the old bridge in the spring.")


class PaddedBackend(Backend):
    name = "padded"

    def plan_batches(self, table: WindowTable, indices: Indices) -> Iterator[Indices]:
        remaining = indices[np.argsort(-table.lengths[indices], kind="stable")]
        while len(remaining):
            width = table.lengths[remaining[0]]
            batch = remaining[: max(self.max_tokens // width, 1)]
            if table.lengths[batch[-1]] < width and not self._ignores_padding:
                batch = batch[table.lengths[batch] == width]
            yield batch
            remaining = remaining[len(batch) :]

    def compute_logits(self, table: WindowTable, indices: Indices) -> Tensor:
        inputs = self.create_inputs(table, indices)
        return run_model(self.model, inputs).masked_fill(inputs["attention_mask"][..., None] == 0, -math.inf)

    def create_inputs(self, table: WindowTable, indices: Indices) -> dict[str, Tensor]:
        """Return the model's keyword arguments for the windows at `indices`."""
        width, rows = int(table.lengths[indices].max()), table.copy_to_device(indices)
        mask = table.copy_to_device(np.arange(width) < table.lengths[indices, None])
        token_ids = table.gather_rows(table.token_ids, rows, width)
        inputs = {
            "input_ids": token_ids.where(mask, self.tokenizer.pad_token_id or 0),
            "attention_mask": mask,
        }
        if "token_type_ids" in self.tokenizer.model_input_names:
            inputs["token_type_ids"] = table.gather_rows(table.type_ids, rows, width) * mask
        return {name: values.long() for name, values in inputs.items()}

    @cached_property
    def _ignores_padding(self) -> bool:
        """Whether padding leaves the logits unchanged. Convolutions and pooling, as in ConvBERT, read it."""
        windower = Windower(self.tokenizer, size=64, overlap=0)
        windows = windower.create_windows([_PROBE, replace(_PROBE, context=_PROBE.context * 3)])
        table = WindowTable.from_windows(windows, self.model.device)
        was_training = self.model.training
        self.model.eval()
        with torch.no_grad(), torch.autocast(table.device.type, enabled=False):
            unpadded, padded = (self.compute_logits(table, np.arange(count))[0] for count in (1, 2))
        self.model.train(was_training)
        return bool((padded[: len(unpadded)] - unpadded).abs().max() <= 1e-4 * unpadded.abs().max())
