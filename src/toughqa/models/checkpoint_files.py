"""Identifies a checkpoint's files without loading them, and so without importing torch."""

import json
from contextlib import suppress
from pathlib import Path

from toughqa.utils.errors import wrap_load_errors
from toughqa.utils.hashing import compute_fingerprint, hash_file

_TRAINER_STATE_SUFFIXES = (".pt", ".pth")  # large, and never read for inference
_GENERATIVE_SUFFIXES = ("ForCausalLM", "ForConditionalGeneration", "LMHeadModel")


def fingerprint_checkpoint_files(name: str) -> str:
    """Hash the files of the directory `name`, or the hub name with its current commit.

    Raises:
        InputError: There is no such directory or hub model, or a file cannot be read.
    """
    with wrap_load_errors(name):
        if (directory := Path(name)).is_dir():
            files = (
                p for p in directory.iterdir() if p.is_file() and p.suffix not in _TRAINER_STATE_SUFFIXES
            )
            return compute_fingerprint({file.name: hash_file(file) for file in files})
        return compute_fingerprint(name, _find_config(name).parent.name)


def is_generative(name: str) -> bool:
    """Return whether the directory or hub model `name` is a language model that generates text."""
    # A checkpoint that cannot be read is not; loading it as an extractive one reports why.
    with suppress(Exception):
        config = json.loads(_find_config(name).read_bytes())
        return any(architecture.endswith(_GENERATIVE_SUFFIXES) for architecture in config["architectures"])
    return False


def _find_config(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name, "config.json")

    from huggingface_hub import hf_hub_download  # slow to import

    return Path(hf_hub_download(name, "config.json"))
