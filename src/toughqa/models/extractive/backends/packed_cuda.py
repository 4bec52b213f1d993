"""Packed rows on an NVIDIA GPU: a 16-bit copy of the model, flash attention, and CUDA graphs for training."""

import math
from collections.abc import Hashable
from copy import deepcopy
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import AttentionInterface, PreTrainedModel, TokenizersBackend

from toughqa.models.extractive.backends.base import LossFunction
from toughqa.models.extractive.backends.packed import PackedBackend
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.window_table import WindowTable

_ATTENTION_NAME = "toughqa_packed_cuda"


class _CapturedPass(NamedTuple):
    """A replay of `graph` reads `slots` and writes `loss`."""

    graph: torch.cuda.CUDAGraph
    slots: Tensor
    loss: Tensor


def has_flash_attention(model: PreTrainedModel) -> bool:
    """Whether torch's flash attention kernel supports the device and the head size of `model`."""
    head_size = model.config.hidden_size // model.config.num_attention_heads
    return (
        torch.version.cuda is not None
        and torch.backends.cuda.is_flash_attention_available()
        and torch.cuda.get_device_capability(model.device) >= (8, 0)
        and head_size % 8 == 0
        and head_size <= 128
    )


class PackedCudaBackend(PackedBackend):
    """`model` keeps the float32 weights that the optimizer updates. Inference uses float16's finer mantissa.

    A 16-bit copy needs about half the kernels and memory traffic of autocast.
    """

    name = "packed"
    inference_precision = "float16"
    slot_multiple = 16

    def __init__(self, model: PreTrainedModel, tokenizer: TokenizersBackend, training: bool = False) -> None:
        super().__init__(model, tokenizer, training)
        self.max_tokens = 32768 if training else 65536
        self.packed_model = deepcopy(model).to(torch.bfloat16 if training else torch.float16)
        self.packed_model.config._attn_implementation = _ATTENTION_NAME
        if training:
            self._weight_copies: list[Tensor] = [
                weight for weight in self.packed_model.parameters() if weight.requires_grad
            ]
            sizes = [weight.numel() for weight in self.trained_weights]
            self._gradients = torch.zeros(sum(sizes), device=model.device)
            for weight, gradient in zip(self.trained_weights, self._gradients.split(sizes), strict=True):
                weight.grad = gradient.view_as(weight)
            self._scale = torch.zeros((), device=model.device)
            self._passes: dict[Hashable, _CapturedPass] = {}
            self._stream, self._memory_pool = torch.cuda.Stream(), torch.cuda.graph_pool_handle()

    def round_token_count(self, token_count: int) -> int:
        """Round up by at most an eighth, so that a training needs few graphs."""
        multiple = max(2 ** token_count.bit_length() // 16, 256)
        return math.ceil(token_count / multiple) * multiple

    def zero_gradients(self) -> None:
        self._gradients.zero_()

    def accumulate_gradients(
        self, table: WindowTable, indices: Indices, compute_losses: LossFunction, scale: float
    ) -> Tensor:
        slots, token_count = self.plan_slots(table, indices)
        key = table, compute_losses, slots.shape, token_count
        if key not in self._passes:
            self._passes[key] = self._capture(table, table.copy_to_device(slots), token_count, compute_losses)
        captured = self._passes[key]
        captured.slots.copy_(table.copy_to_device(slots))
        self._scale.fill_(scale)
        captured.graph.replay()
        return captured.loss.clone()  # the graphs share their memory

    def _capture(
        self, table: WindowTable, slots: Tensor, token_count: int, compute_losses: LossFunction
    ) -> _CapturedPass:
        def compute_gradients() -> tuple[Tensor, Tensor]:
            with torch.no_grad():
                torch._foreach_copy_(self._weight_copies, self.trained_weights)
            indices, _, is_window = slots
            losses = compute_losses(self.compute_slot_logits(table, slots, token_count), indices)
            loss = losses.where(is_window.bool(), 0).sum() * self._scale
            gradients = torch.autograd.grad(loss, self._weight_copies, materialize_grads=True)
            return loss.detach(), torch.cat([gradient.flatten() for gradient in gradients])

        graph = torch.cuda.CUDAGraph()
        # The warm-up initializes what a capture may not. It must not advance the dropout's random state.
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.random.fork_rng([table.device]), torch.cuda.stream(self._stream):
            compute_gradients()
        # NCCL's watchdog thread makes CUDA calls of its own during a capture.
        with torch.cuda.graph(graph, self._memory_pool, self._stream, capture_error_mode="thread_local"):
            loss, gradients = compute_gradients()
            self._gradients.add_(gradients)
        return _CapturedPass(graph, slots, loss)


def _compute_attention(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    window_boundaries: Tensor,
    max_window_length: int,
    scaling: float,
    dropout: float = 0.0,
    **_: Any,
) -> tuple[Tensor, None]:
    """Calls the operator behind `torch.nn.attention.varlen`, since that function has no dropout."""
    output, *_ = torch.ops.aten._flash_attention_forward(
        *(part.squeeze(0).transpose(0, 1) for part in (query, key, value)),
        cum_seq_q=window_boundaries,
        cum_seq_k=window_boundaries,
        max_q=max_window_length,
        max_k=max_window_length,
        dropout_p=dropout,
        is_causal=False,
        return_debug_mask=False,
        scale=scaling,
    )
    return output.unsqueeze(0), None


AttentionInterface.register(_ATTENTION_NAME, _compute_attention)
