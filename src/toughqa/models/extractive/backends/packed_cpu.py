"""Packed rows on a CPU, which then spends no time on padding."""

import math
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, PreTrainedModel, TokenizersBackend

from toughqa.models.extractive.backends.packed import PackedBackend

_ATTENTION_NAME = "toughqa_packed_cpu"
_TOKEN_MULTIPLE = 64  # oneDNN compiles a kernel for each new length
_HAS_AMX = bool(torch.cpu.get_capabilities().get("amx_bf16"))


class PackedCpuBackend(PackedBackend):
    name = "packed"

    def __init__(self, model: PreTrainedModel, tokenizer: TokenizersBackend, training: bool = False) -> None:
        super().__init__(model, tokenizer, training)
        # New modules around the same weights, so that `model` keeps its own attention.
        self.packed_model = deepcopy(model, {id(weight): weight for weight in model.parameters()})
        self.packed_model.config._attn_implementation = _ATTENTION_NAME
        if not training:
            for name, layer in self.packed_model.base_model.named_modules():
                # ELECTRA's projection of the embeddings starts the residual stream, which stays in float32.
                if type(layer) is torch.nn.Linear and not name.startswith("embeddings"):
                    layer.forward = self.create_linear_forward(layer)  # type: ignore[method-assign, assignment]

    def create_linear_forward(self, layer: torch.nn.Linear) -> Callable[[Tensor], Tensor]:
        """Return the fastest forward function of `layer` for inference."""
        # torch's default float32 product leaves AMD's AVX-512 unused; oneDNN's is twice as fast.
        has_avx512 = torch.backends.cpu.get_cpu_capability() == "AVX512"
        return create_onednn_forward(layer) if has_avx512 else layer.forward

    def round_token_count(self, token_count: int) -> int:
        return math.ceil(token_count / _TOKEN_MULTIPLE) * _TOKEN_MULTIPLE


class Bfloat16CpuBackend(PackedCpuBackend):
    """For inference. The linear layers are rounded, but not the residual stream or the norms."""

    inference_precision = "bfloat16"
    min_margin = 0.15

    def create_linear_forward(self, layer: torch.nn.Linear) -> Callable[[Tensor], Tensor]:
        forward = super().create_linear_forward(deepcopy(layer).bfloat16())
        return lambda inputs: forward(inputs.bfloat16())


@torch.no_grad()
def create_onednn_forward(layer: torch.nn.Linear) -> Callable[[Tensor], Tensor]:
    """Return the forward function of `layer` with the operators that torch.compile would select."""
    weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight, 1024)  # the expected token count
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, weight, layer.bias, "none", [], "")


def _compute_attention(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    window_boundaries: Tensor,
    scaling: float,
    dropout: float = 0.0,
    **_: Any,
) -> tuple[Tensor, None]:
    """Float32 is faster except for inference with AMX, and the fused kernel only there and in training."""
    lengths = window_boundaries.diff().tolist()
    dtype = query.dtype if _HAS_AMX and not module.training else torch.float32
    windows = zip(*(part.to(dtype).split(lengths, 2) for part in (query, key, value)), strict=True)
    with torch.autocast("cpu", enabled=False):
        outputs = [
            scaled_dot_product_attention(q, k, v, dropout_p=dropout, scale=scaling)
            if module.training or dtype == torch.bfloat16
            else (q * scaling @ k.mT).softmax(-1) @ v
            for q, k, v in windows
        ]
    return torch.cat([output.transpose(1, 2) for output in outputs], 1).to(query.dtype), None


AttentionInterface.register(_ATTENTION_NAME, _compute_attention)
