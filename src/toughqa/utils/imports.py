"""A user's own code: what is named as `python:module.function`, and installed plugins."""

import importlib
import sys
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint, fingerprint_directory, hash_file


def import_object(path: str) -> Any:
    """Import `module.name` from the current directory or the installed packages.

    Args:
        path: The dotted path, without the `python:` prefix.

    Raises:
        InputError: The module cannot be imported, or has no such attribute.
    """
    module, _, name = path.replace(":", ".").rpartition(".")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        return getattr(importlib.import_module(module), name)
    except Exception as error:  # the user's module may raise anything
        raise InputError(
            f"python:{path}: cannot be imported ({error!r}); write python:module.function"
        ) from error


def list_suite_plugins() -> list[EntryPoint]:
    """Return the entry points of the group `toughqa.suites`, by name."""
    return sorted(entry_points(group="toughqa.suites"), key=lambda entry_point: entry_point.name)


def fingerprint_module(module: str) -> str:
    """Hash the files of the top-level package of `module`, without importing it. A missing one has none."""
    spec = find_spec(module.partition(".")[0])
    if spec and spec.submodule_search_locations:
        return compute_fingerprint(
            [fingerprint_directory(Path(path)) for path in spec.submodule_search_locations]
        )
    return hash_file(Path(spec.origin)) if spec and spec.origin else ""
