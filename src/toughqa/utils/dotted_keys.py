"""Nested settings as flat, dotted keys."""

from collections.abc import Mapping
from typing import Any


def flatten_config(settings: Mapping[str, Any], prefix: str = "") -> dict[str, object]:
    """Return the nested `settings` with dotted keys, each of which starts with `prefix`."""
    flattened: dict[str, object] = {}
    for name, value in settings.items():
        flattened |= (
            flatten_config(value, f"{prefix}{name}.")
            if isinstance(value, dict)
            else {f"{prefix}{name}": value}
        )
    return flattened
