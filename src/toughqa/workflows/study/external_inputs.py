"""Fingerprints of the inputs that DVC cannot watch, since they are outside the study's directory."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from toughqa.models.checkpoint_files import fingerprint_checkpoint_files
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code
from toughqa.utils.imports import fingerprint_module, list_suite_plugins
from toughqa.utils.project import get_project_directory

_PACKAGE = Path(__file__).resolve().parents[2]
_NAME_SETTING = re.compile(r"""\bname["']?:\s*["']?([^\n"',}#]+)""")


def fingerprint_package() -> str | None:
    """Hash the installed package and its plugins. In its own checkout, the stages list its files instead."""
    is_checkout = _PACKAGE.is_relative_to(get_project_directory() / "src")
    fingerprints = [] if is_checkout else [fingerprint_code(".")]
    fingerprints += [fingerprint_module(plugin.module) for plugin in list_suite_plugins()]
    return compute_fingerprint(fingerprints) if fingerprints else None


def fingerprint_mirror() -> str | None:
    """Hash the metadata of the files in TOUGHQA_MIRROR, or return `None` if it is unset."""
    mirror = os.environ.get("TOUGHQA_MIRROR")
    return _fingerprint_metadata(Path(mirror).expanduser().glob("*/*")) if mirror else None


def fingerprint_linked_data() -> str | None:
    """Hash the metadata of the files behind directory links in data/, which DVC does not follow."""
    links = [path for path in Path("data").rglob("*") if path.is_symlink() and path.is_dir()]
    paths = (path for link in links for path in link.rglob("*") if "__pycache__" not in path.parts)
    return _fingerprint_metadata(paths) if links else None


def fingerprint_local_encoders(settings_text: str) -> list[str]:
    """Hash each checkpoint directory that is a `name` in `settings_text`, without composing the settings."""
    names = {name.strip() for name in _NAME_SETTING.findall(settings_text)}
    return [fingerprint_checkpoint_files(n) for n in sorted(names) if Path(n, "config.json").is_file()]


def fingerprint_model(name: str) -> str:
    """Return a value that changes with the model `name`, in any form that `wrong_by` accepts.

    Raises:
        InputError: The hub has no such model.
    """
    match name.partition(":")[0]:
        case "runs":  # a run's checkpoint never changes
            return name
        case "python":  # a function can read anything, so it always counts as changed
            return uuid4().hex
        case "openai":  # requests cost money, so only another name or server counts as a change
            return compute_fingerprint(name, os.environ.get("OPENAI_BASE_URL"))

    from toughqa.models.loading import resolve_checkpoint_location  # slow to import

    return fingerprint_checkpoint_files(resolve_checkpoint_location(name))


def _fingerprint_metadata(paths: Iterable[Path]) -> str:
    """Large files are not read. The change time reveals a copy that keeps the modification time."""
    statuses = {str(path.resolve()): path.stat() for path in paths if path.is_file()}
    return compute_fingerprint(
        {path: (s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in statuses.items()}
    )
