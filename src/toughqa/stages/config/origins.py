"""Finds the file from which Hydra took a setting, for error messages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hydra.core.global_hydra import GlobalHydra
from hydra.types import RunMode

from toughqa.data.validation import read_yaml
from toughqa.workflows.study.params import PARAMS_FILE, read_params


def find_origin(key_path: Sequence[str | int], overrides: Sequence[str]) -> str:
    """Return the file that sets `key_path` or should, or the command line if `overrides` set it."""
    params = read_params()
    keys = [override.partition("=")[0].lstrip("+~").split(".") for override in overrides]
    depths = {str(path): _count_matching_keys(content, key_path) for path, content in _read_files(overrides)}
    depths[str(PARAMS_FILE)] = _count_matching_keys(params, key_path)
    for key in keys:
        if len(key) > max(1, _count_matching_keys(params, key)) and key == list(
            map(str, key_path[: len(key)])
        ):
            return "the command line"
    if not any(depths.values()):
        return next((name for name in depths if Path(name).parent.name == "study"), "conf/config.yaml")
    # A missing key belongs in the first file with its parent, which later files only amend.
    is_present = len(key_path) in depths.values()
    return max(reversed(depths) if is_present else depths, key=depths.__getitem__)


def _read_files(overrides: Sequence[str]) -> Iterator[tuple[Path, Any]]:
    """Yield each composed file in the order of merging, with its content under its package's keys."""
    loader = GlobalHydra.instance().config_loader()
    for default in loader.compute_defaults_list("config", list(overrides), RunMode.RUN).defaults:
        if (path := Path("conf", f"{default.config_path}.yaml")).is_file():
            content = read_yaml(path)
            for key in reversed(default.package.split(".") if default.package else []):
                content = {key: content}
            yield path, content


def _count_matching_keys(content: Any, key_path: Sequence[str | int]) -> int:
    for depth, key in enumerate(key_path):
        try:
            content = content[key]
        except LookupError, TypeError:
            return depth
    return len(key_path)
