"""The device, the precision and the processes that a training runs on."""

import ctypes
import logging
import os
import platform
import shutil
import subprocess
from functools import cache

import torch
from accelerate import Accelerator

log = logging.getLogger(__name__)

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@cache
def get_accelerator() -> Accelerator:
    """Return the accelerator, in 16 bits where the hardware has them or as accelerate's variable says."""
    return Accelerator(
        mixed_precision=os.environ.get("ACCELERATE_MIXED_PRECISION") or _select_fastest_precision()
    )


def describe_training_hardware() -> str:
    """Return the device, the precision and the process count of training, as text."""
    accelerator = get_accelerator()
    precision = {"bf16": "bfloat16", "fp16": "float16", "no": "float32"}.get(accelerator.mixed_precision)
    processes = f", in {accelerator.num_processes} processes" if accelerator.num_processes > 1 else ""
    return describe_hardware(accelerator.device, precision or accelerator.mixed_precision) + processes


def describe_hardware(device: torch.device, precision: str) -> str:
    """Return `device` and `precision` as text. On a CPU, warn if the machine has an unusable GPU."""
    if device.type == "cpu":
        _warn_about_unusable_gpu()
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()
    return f"{name} in {precision}"


@cache
def _warn_about_unusable_gpu() -> None:
    is_hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    if is_hidden or torch.cuda.is_available() or not (command := shutil.which("nvidia-smi")):
        return
    listing = subprocess.run([command, "--list-gpus"], capture_output=True, text=True, check=False)
    if listing.returncode == 0 and listing.stdout.startswith("GPU"):
        build = f"is built for CUDA {torch.version.cuda}" if torch.version.cuda else "is built without CUDA"
        log.warning(
            "This machine has a GPU that torch cannot use, so the CPU is used. torch %s %s; "
            "install a build that matches the driver, which nvidia-smi shows.",
            *(torch.__version__, build),
        )


def configure_allocator() -> None:
    """Make glibc keep freed blocks, since each layer would otherwise pay for page faults."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)  # the most that every version allows
        mallopt(_M_TRIM_THRESHOLD, 1 << 30)


def has_cpu_bfloat16() -> bool:
    """Return whether the CPU has instructions for bfloat16 products."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _select_fastest_precision() -> str:
    if torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if has_cpu_bfloat16() else "no"
