"""Stable hashes, for ids, provenance and cache keys."""

import hashlib
import json
import sys
from functools import cache
from pathlib import Path


def compute_fingerprint(*values: object) -> str:
    """Return a short hash of the JSON `values`, the same on every machine and in every run."""
    return hashlib.blake2b(json.dumps(values, sort_keys=True).encode(), digest_size=10).hexdigest()


@cache
def fingerprint_code(*paths: str) -> str:
    """Hash source and data files of toughqa, so that results of other code are never reused.

    Args:
        paths: Directories or files relative to the package, such as `models/extractive`.

    Raises:
        FileNotFoundError: A path does not exist, so its hash would never change.
    """
    resolved = [Path(__file__).parents[1] / path for path in paths]
    return compute_fingerprint([hash_file(p) if p.is_file() else fingerprint_directory(p) for p in resolved])


@cache
def fingerprint_libraries(*distributions: str) -> str:
    """Hash the versions of Python and of the installed `distributions`, without importing them."""
    from importlib.metadata import version  # slow to import

    return compute_fingerprint(sys.version_info[:2], [version(name) for name in distributions])


def fingerprint_directory(directory: Path) -> str:
    """Hash the names and contents of the files under `directory`, or raise `FileNotFoundError`."""
    if not directory.is_dir():
        raise FileNotFoundError(f"{directory} is not a directory")
    files = (path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return compute_fingerprint({file.relative_to(directory).as_posix(): hash_file(file) for file in files})


def hash_file(path: Path) -> str:
    """Return the SHA-256 of the file at `path`."""
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
