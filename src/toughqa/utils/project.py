"""The directory of the study that a process works for."""

import os
from pathlib import Path


def get_project_directory() -> Path:
    """Return the current directory, or the study's if this is DVC's copy for an experiment."""
    directory, root = Path.cwd(), Path(os.environ.get("DVC_ROOT", ".")).resolve()
    return root if directory.is_relative_to((root / ".dvc" / "tmp" / "exps").resolve()) else directory
