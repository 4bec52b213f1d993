"""Device and precision reporting."""

import os

import pytest
import torch

from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive import hardware
from toughqa.training.recipe import Recipe

from support import read_sample_examples, train_encoder

DEVICE_NAME = (
    torch.cuda.get_device_name()
    if torch.cuda.is_available()
    else hardware.get_accelerator().device.type.upper()
)


def test_prediction_and_training_log_device_and_precision(checkpoint, caplog):
    caplog.set_level("INFO", "toughqa")
    runtime = CheckpointReader(checkpoint, abstain=False).card.runtime
    cpu_precision = "bfloat16" if hardware.has_cpu_bfloat16() else "float32"
    assert runtime == f"{DEVICE_NAME} in {'float16' if torch.cuda.is_available() else cpu_precision}"
    assert f"runs on {runtime}" in caplog.text
    train_encoder(
        checkpoint, Recipe(1, 4, 1e-3, 0.0, 0.0, 0.0, False, 0.0, 64, 16), read_sample_examples()[:2], [], 0
    )
    precision = "float32" if hardware.get_accelerator().mixed_precision == "no" else "bfloat16"
    assert f"Training on {DEVICE_NAME} in {precision}" in caplog.text


@pytest.mark.parametrize(
    ("script", "visible_devices", "expects_warning"),
    [
        ("echo GPU 0: A100", "0", True),
        ("echo GPU 0: A100", "", False),
        ("echo No devices; exit 6", "0", False),
    ],
)
def test_gpu_unusable_by_torch_logs_warning(
    tmp_path, monkeypatch, caplog, script, visible_devices, expects_warning
):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible_devices)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    hardware._warn_about_unusable_gpu.cache_clear()
    hardware.describe_hardware(torch.device("cpu"), "float32")
    assert ("a GPU that torch cannot use" in caplog.text) == expects_warning
