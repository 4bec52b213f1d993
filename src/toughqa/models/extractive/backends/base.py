"""The interface through which training and inference reach the encoder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any, ClassVar

import torch
from torch import Tensor
from transformers import PreTrainedModel, TokenizersBackend

from toughqa.models.extractive.hardware import get_accelerator
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.window_table import WindowTable

# From a batch's logits and its window indices to the loss of each window.
LossFunction = Callable[[Tensor, Tensor], Tensor]

_FLOAT32_TYPES = {"fnet"}  # a GPU has no Fourier transform in bfloat16


class Backend(ABC):
    """Runs `model` on its device. Create a backend for inference after the last change to the weights."""

    name: ClassVar[str]
    inference_precision: ClassVar[str] = "float32"
    # A 16-bit answer that wins by less than this sum of logits is computed again in float32.
    min_margin: ClassVar[float] = 0.1

    def __init__(self, model: PreTrainedModel, tokenizer: TokenizersBackend, training: bool = False) -> None:
        self.model, self.tokenizer = model.train(training), tokenizer
        self.trained_weights: list[Tensor] = [weight for weight in model.parameters() if weight.requires_grad]
        # A CPU is fastest while the activations fit in its cache.
        self.max_tokens = 2048 if model.device.type == "cpu" else 16384

    @abstractmethod
    def plan_batches(self, table: WindowTable, indices: Indices) -> Iterator[Indices]:
        """Split the `indices` of windows in `table` into forward passes of about `max_tokens` tokens."""

    @abstractmethod
    def compute_logits(self, table: WindowTable, indices: Indices) -> Tensor:
        """Run the model on the windows of `table` at `indices`.

        Returns:
            Float32 logits of shape (windows, tokens, 2), start then end, padded with -inf.
        """

    def disable_dropout(self) -> None:
        """Switch the model to evaluation mode."""
        self.model.eval()

    def zero_gradients(self) -> None:
        """Reset the gradients of `trained_weights`."""
        for weight in self.trained_weights:
            weight.grad = None

    def accumulate_gradients(
        self, table: WindowTable, indices: Indices, compute_losses: LossFunction, scale: float
    ) -> Tensor:
        """Run one forward and backward pass, and add the gradients to `trained_weights`.

        Args:
            table: The tokenized windows.
            indices: The windows of this pass.
            compute_losses: Gives each window's loss.
            scale: The factor of the summed loss.

        Returns:
            The scaled loss, on the device.
        """
        needs_float32 = self.model.config.model_type in _FLOAT32_TYPES
        with nullcontext() if needs_float32 else get_accelerator().autocast():
            logits = self.compute_logits(table, indices)
        loss = compute_losses(logits, table.copy_to_device(indices)).sum() * scale
        get_accelerator().backward(loss)
        return loss.detach()


def run_model(model: PreTrainedModel, inputs: dict[str, Any]) -> Tensor:
    """Call `model` with `inputs`, and return its float32 start and end logits stacked on the last axis."""
    output = model(**inputs)
    return torch.stack([output.start_logits, output.end_logits], dim=-1).float()
