"""Validates YAML files and parsed values against dataclasses, with one-line error messages."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

from toughqa.data.yaml_document import QUOTING_HINT, YamlDocument
from toughqa.utils.errors import InputError

KeyPath = tuple[str | int, ...]
NonEmptyText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
type NonEmptyTuple[T] = Annotated[tuple[T, ...], Field(min_length=1)]

_UNKNOWN_KEY_ERROR = "unexpected_keyword_argument"
_MAPPING_PROBLEM = "this should be a group of 'key: value' settings; correct it"
# By pydantic error type.
_PROBLEMS = {
    _UNKNOWN_KEY_ERROR: "no such setting; correct or remove it",
    "dataclass_type": _MAPPING_PROBLEM,
    "tuple_type": "this should be a list; correct it",
}
_YAML_PROBLEMS = _PROBLEMS | {
    _UNKNOWN_KEY_ERROR: "no such setting; use {valid_keys}",
    "dict_type": _MAPPING_PROBLEM,
    "string_type": f"text is expected here; {QUOTING_HINT}",
    "string_too_short": "a value is empty; fill it in or remove it",
    "too_short": "the list is empty; give one entry or more",
}


class SettingError(Exception):
    """The setting at `key_path` is invalid. `problem` states the cause and the fix."""

    def __init__(self, key_path: KeyPath, problem: str) -> None:
        super().__init__(f"{'.'.join(map(str, key_path))}: {problem}" if key_path else problem)
        self.key_path, self.problem = key_path, problem

    def create_input_error(self, origin: str, prefix: KeyPath = ()) -> InputError:
        """Convert this error to an `InputError`.

        Args:
            origin: The file or other source of the setting.
            prefix: The key path from the root of `origin` to the validated value.

        Returns:
            An error that names `origin` and the dotted key, with list entries numbered from 1.
        """
        key = ".".join(str(step + 1 if isinstance(step, int) else step) for step in (*prefix, *self.key_path))
        return InputError(f"{origin}, at {key or 'the top'}: {self.problem}")


def read_yaml(path: Path) -> Any:
    """Read a YAML file without validating it.

    Args:
        path: The file to read.

    Returns:
        The content, in which every scalar except `null` is a string, or `None` for an empty file.

    Raises:
        InputError: The file is unreadable, is invalid YAML, repeats a key, or is nested too deeply.
    """
    return YamlDocument.from_file(path).content


@contextmanager
def open_yaml_settings[T](kind: type[T], path: Path, parse_null: bool = True) -> Iterator[T]:
    """Read and validate a YAML file, and add the file and line to any `SettingError` of the `with` block.

    Args:
        kind: The type of the content, usually a dataclass.
        path: The file to read.
        parse_null: Whether an unquoted `null` is `None` instead of a string.

    Yields:
        The content as a `kind`.

    Raises:
        InputError: The file is unreadable, empty or invalid, or the block raises `SettingError`.
    """
    document = YamlDocument.from_file(path, parse_null)
    if document.root is None:
        raise InputError(f"{path}: the file is empty; add its settings ({_format_valid_keys(kind, ())})")
    try:
        yield _validate_with_messages(kind, document.content, _YAML_PROBLEMS)
    except SettingError as error:
        line, key_path = document.locate_key(error.key_path)
        raise SettingError(key_path, error.problem).create_input_error(f"{path}, line {line}") from error


def parse_settings[T](kind: type[T], value: object, origin: str) -> T:
    """Validate a parsed value from a known source.

    Args:
        kind: The type to convert to.
        value: The parsed YAML or JSON.
        origin: The name of the source in the error message.

    Returns:
        `value` as a `kind`.

    Raises:
        InputError: `value` does not match `kind`.
    """
    try:
        return validate_value(kind, value)
    except SettingError as error:
        raise error.create_input_error(origin) from error


def validate_value[T](kind: type[T], value: object) -> T:
    """Validate a parsed value.

    Args:
        kind: The type to convert to.
        value: The parsed YAML or JSON.

    Returns:
        `value` as a `kind`.

    Raises:
        SettingError: `value` does not match `kind`. An unknown key is reported before a missing one.
    """
    return _validate_with_messages(kind, value, _PROBLEMS)


def _validate_with_messages[T](kind: type[T], value: object, problems: Mapping[str, str]) -> T:
    try:
        return TypeAdapter(kind).validate_python(value, extra="forbid")
    except ValidationError as error:
        details = min(error.errors(), key=lambda details: details["type"] != _UNKNOWN_KEY_ERROR)
        key_path = details["loc"]
        if details["type"] == "missing" or (value is None and not key_path):
            problem = "the setting is missing; add it"
        elif details["type"] in problems:
            problem = problems[details["type"]]
            if "{valid_keys}" in problem:
                problem = problem.format(valid_keys=_format_valid_keys(kind, key_path))
        else:
            problem = f"{details['msg'].removeprefix('Value error, ')}; correct it"
        raise SettingError(key_path, problem) from error


def _format_valid_keys(annotation: object, key_path: KeyPath) -> str:
    """Join the field names of the innermost dataclass on `key_path`."""
    field_types = _get_field_types(annotation)
    for step in key_path:
        field_types = _get_field_types(field_types.get(str(step))) or field_types
    return ", ".join(field_types)


def _get_field_types(annotation: object) -> dict[str, Any]:
    """Return the type hints of the dataclass that `annotation` is or contains, if any."""
    if is_dataclass(annotation):
        return get_type_hints(annotation)
    return next(filter(None, map(_get_field_types, get_args(annotation))), {})
