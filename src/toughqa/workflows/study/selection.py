"""Sets the study in params.yaml."""

import logging
import re
from pathlib import Path
from typing import Any

from toughqa.data.file_io import read_text, write_lines
from toughqa.data.validation import parse_settings, read_yaml
from toughqa.utils.errors import InputError
from toughqa.workflows.study.params import PARAMS_FILE, read_params

log = logging.getLogger(__name__)

_STUDY_DIRECTORY = Path("conf/study")


def select_study(name: str) -> None:
    """Set the study `name` in params.yaml, with those of its `params` that differ from the last study's.

    So a list of mixtures that the user has edited survives a change of size. A replaced one stays as a
    comment.

    Raises:
        InputError: There is no such study.
    """
    if name not in (known_names := sorted(file.stem for file in _STUDY_DIRECTORY.glob("*.yaml"))):
        raise InputError(
            f"there is no {_STUDY_DIRECTORY / name}.yaml; choose from {', '.join(known_names) or 'a study'}"
        )
    text, params = read_text(PARAMS_FILE), read_params()
    defaults = _read_study_params(Path("conf/config.yaml"))
    before, after = (
        defaults | _read_study_params(_STUDY_DIRECTORY / f"{study}.yaml")
        for study in (params.get("study"), name)
    )
    changes = {key: value for key, value in after.items() if value != before.get(key)}
    for key, value in {"study": name, **changes}.items():
        is_edited = key != "study" and params.get(key) != before.get(key)
        comment = f"# For {params['study']}: {_format_yaml_line(key, params.get(key))}\n" if is_edited else ""
        match = re.search(rf"(?m)^{re.escape(key)}\s*:.*(?:\n[ \t-].*)*", text)
        start, end = match.span() if match else (0, 0)
        text = text[:start] + comment + _format_yaml_line(key, value) + "\n" * (not match) + text[end:]
        log.info("%s", _format_yaml_line(key, value))
    write_lines(PARAMS_FILE, [text])


def _read_study_params(file: Path) -> dict[str, Any]:
    settings = parse_settings(dict[str, Any], read_yaml(file), str(file)) if file.is_file() else {}
    return parse_settings(dict[str, Any], settings.get("params", {}), f"{file}, params")


def _format_yaml_line(key: str, value: object) -> str:
    return f"{key}: [{', '.join(map(str, value))}]" if isinstance(value, list) else f"{key}: {value}"
