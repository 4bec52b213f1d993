"""The token ids of many windows, concatenated on one device, so that a batch is only a list of indices."""

from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from toughqa.models.extractive.ranges import Indices, compute_starts
from toughqa.models.extractive.windows import Windows


class WindowTable:
    """Window `i` has `lengths[i]` tokens from `offsets[i]` on. Batch planning reads `lengths` on the host."""

    def __init__(
        self, token_ids: NDArray[np.int32], type_ids: NDArray[np.int8], lengths: Indices, device: torch.device
    ) -> None:
        self.device, self.lengths = device, lengths
        self.longest_index = int(lengths.argmax())
        self.max_length = int(lengths.max())
        self.offsets = self.copy_to_device(compute_starts(lengths))
        self.token_ids, self.type_ids = self.copy_to_device(token_ids), self.copy_to_device(type_ids)

    @classmethod
    def from_windows(cls, windows: Windows, device: torch.device) -> Self:
        """Return the table of `windows` on `device`."""
        return cls(*windows.join_tokens(), windows.lengths, device)

    def gather_rows(self, values: Tensor, indices: Tensor, width: int) -> Tensor:
        """Return `width` of the per-token `values` for each window in `indices`.

        The values past a window's length are arbitrary.
        """
        positions = self.offsets[indices, None] + torch.arange(width, device=self.device)
        return values[positions.clamp(max=len(values) - 1)]

    def copy_to_device(self, array: NDArray[np.generic]) -> Tensor:
        """Return `array` on the device. CUDA copies from pinned memory, so the host does not wait."""
        tensor = torch.from_numpy(array)
        if self.device.type == "cuda":
            return tensor.pin_memory().to(self.device, non_blocking=True)
        return tensor.to(self.device)
