"""Selects the fastest backend that supports a model on its device."""

from transformers import PreTrainedModel

from toughqa.models.extractive.backends.base import Backend
from toughqa.models.extractive.backends.packed import is_packable
from toughqa.models.extractive.backends.packed_cpu import Bfloat16CpuBackend, PackedCpuBackend
from toughqa.models.extractive.backends.packed_cuda import PackedCudaBackend, has_flash_attention
from toughqa.models.extractive.backends.padded import PaddedBackend
from toughqa.models.extractive.hardware import has_cpu_bfloat16


def select_backend(model: PreTrainedModel, allow_16_bit: bool = True) -> type[Backend]:
    """Return the backend class for `model`. Without `allow_16_bit`, it computes in float32."""
    if not is_packable(model.config):
        return PaddedBackend
    if model.device.type == "cpu":
        return Bfloat16CpuBackend if allow_16_bit and has_cpu_bfloat16() else PackedCpuBackend
    if model.device.type == "cuda" and allow_16_bit and has_flash_attention(model):
        return PackedCudaBackend
    return PaddedBackend


def select_training_backend(model: PreTrainedModel, mixed_precision: str) -> type[Backend]:
    """Return the backend class that trains `model`. A CPU gets its `mixed_precision` from autocast."""
    return select_backend(model, allow_16_bit=mixed_precision == "bf16" and model.device.type != "cpu")
