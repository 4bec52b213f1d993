"""Reads and writes JSON, JSON Lines and examples files."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from toughqa.data.file_io import read_text, wrap_read_errors, write_lines
from toughqa.data.rows import from_row, to_row
from toughqa.example import Example
from toughqa.utils.errors import InputError

_NON_WHITESPACE = re.compile(r"\S")


def read_stored_examples(path: Path) -> list[Example]:
    """Read a file that `write_examples` wrote, without format detection or repairs.

    Args:
        path: The JSON Lines file, which may be empty.

    Returns:
        The examples in file order.

    Raises:
        InputError: The file cannot be read or parsed.
    """
    with wrap_read_errors(path), path.open("rb") as lines:
        return [from_row(json.loads(line)) for line in lines]


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    """Write examples as JSON Lines, atomically.

    Args:
        path: The output file.
        examples: The examples, one per line.

    Raises:
        InputError: The file cannot be written.
    """
    write_json_lines(path, map(to_row, examples))


def write_json_lines(path: Path, values: Iterable[object]) -> None:
    """Write a JSON Lines file atomically.

    Args:
        path: The output file.
        values: JSON-serializable values, one per line.

    Raises:
        InputError: The file cannot be written.
    """
    # ASCII escapes, since some readers split lines at the Unicode separators that passages can contain.
    write_lines(path, (json.dumps(value) + "\n" for value in values))


def read_json(path: Path) -> Any:
    """Read a file that contains exactly one JSON value.

    Args:
        path: The file to read.

    Returns:
        The parsed value.

    Raises:
        InputError: The file is unreadable, is not valid JSON, or does not contain exactly one value.
    """
    values = list(read_json_values(path))
    if len(values) != 1:
        raise InputError(f"{path}: contains {len(values)} JSON values; it should contain one")
    return values[0]


def write_json(path: Path, value: object) -> None:
    """Write an indented JSON file atomically.

    Args:
        path: The output file.
        value: The JSON-serializable content.

    Raises:
        InputError: The file cannot be written.
    """
    write_lines(path, [json.dumps(value, indent=1, ensure_ascii=False), "\n"])


def read_json_values(path: Path) -> Iterator[Any]:
    """Parse the consecutive values of a JSON or JSON Lines file.

    Args:
        path: The file to read.

    Yields:
        Each top-level value.

    Raises:
        InputError: The file is unreadable or is not valid JSON.
    """
    text, decoder, position = read_text(path), json.JSONDecoder(), 0
    while start := _NON_WHITESPACE.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}); fix it") from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{path}: a value is too deeply nested or too long; fix it") from error
        yield value
