"""Atomic file writes, with a one-line error for a failure."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from toughqa.utils.errors import InputError


@contextmanager
def wrap_write_errors(path: Path) -> Iterator[None]:
    """Convert an `OSError` in the block to an `InputError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}); choose another path") from error


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Write a file so that it is complete or absent.

    Args:
        path: The destination. Its parent directories are created.

    Yields:
        A temporary path to write, which replaces `path` when the block succeeds.

    Raises:
        InputError: The file cannot be written.
    """
    temporary_path = path.parent / f".{path.name}.{os.getpid()}.partial"
    with wrap_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield temporary_path
            temporary_path.replace(path)
        finally:
            temporary_path.unlink(missing_ok=True)
