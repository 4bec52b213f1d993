"""Saves a changed model with the other files of the checkpoint that it came from."""

import shutil
from pathlib import Path

from transformers.utils.hub import cached_file

from toughqa.models.extractive.checkpoint import Checkpoint
from toughqa.utils.atomic_writes import wrap_write_errors

# They hold or describe the original's weights, so a copy would be stale.
_STALE_PATTERNS = (
    *("*.safetensors", "*.bin", "*.pt", "*.pth", "*.h5", "*.msgpack", "*.onnx", "*.onnx_data", "*.ot"),
    *(
        "*.gguf",
        "*.tflite",
        "*.index.json",
        "config.json",
        "training.json",
        "MLmodel",
        "registered_model_meta",
    ),
)


def save_checkpoint(checkpoint: Checkpoint, directory: Path, original_location: str) -> None:
    """Write `checkpoint` to `directory` atomically, with the other top-level files of `original_location`."""
    source = Path(str(cached_file(original_location, "config.json", local_files_only=True))).parent
    partial_directory = directory.with_name(f"{directory.name}.partial")
    shutil.rmtree(partial_directory, ignore_errors=True)
    checkpoint.save(partial_directory)
    with wrap_write_errors(directory):
        for file in source.iterdir():
            if file.is_file() and not any(map(file.match, _STALE_PATTERNS)):
                shutil.copyfile(file, partial_directory / file.name)
        shutil.rmtree(directory, ignore_errors=True)
        partial_directory.rename(directory)
