"""params.yaml: the keys that shape the pipeline, and any others, which override settings in conf/."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from toughqa.data.validation import parse_settings, read_yaml
from toughqa.utils.errors import InputError

PARAMS_FILE = Path("params.yaml")
PIPELINE_KEYS = frozenset({"study", "mixtures", "seeds", "reference", "launcher"})


def read_params() -> dict[str, Any]:
    """Return the content of params.yaml, or raise `InputError`."""
    return parse_settings(dict[str, Any], read_yaml(PARAMS_FILE), str(PARAMS_FILE))


def read_list_param(name: str) -> list[str]:
    """Return the list `name` of params.yaml, or raise `InputError`."""
    return parse_settings(list[str], read_params().get(name), f"{PARAMS_FILE}, {name}")


def require_known_reference(reference: object, mixtures: Sequence[str]) -> None:
    """Raise `InputError` unless `reference` is one of `mixtures`."""
    if reference not in mixtures:
        raise InputError(
            f"{PARAMS_FILE}, reference: {reference!r} is not in mixtures; choose from {', '.join(mixtures)}"
        )
