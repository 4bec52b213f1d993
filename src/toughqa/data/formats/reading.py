"""Reads examples from a path or from rows in memory."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from toughqa.data.formats.columns import EXAMPLE_PATTERNS, ColumnResolver
from toughqa.data.formats.conversion import convert_records
from toughqa.data.formats.data_frame import read_data_frame
from toughqa.data.formats.record import FormatError, IsHeader, MissingLabelsError, Record
from toughqa.data.formats.selection import create_records, read_records
from toughqa.example import Example
from toughqa.utils.errors import InputError, UnlabeledDataError

Columns = Mapping[str, str] | None
RecordReader = Callable[[IsHeader], Iterable[Record]]


def read_examples(path: Path, labeled: bool = True, columns: Columns = None) -> list[Example]:
    """Read examples from a file or a saved dataset.

    Args:
        path: A file in any supported format, or a `save_to_disk` directory.
        labeled: Whether to require and read answers.
        columns: Column names by field, overriding the detected ones.

    Returns:
        The examples, with unique ids.

    Raises:
        InputError: The data cannot be read or converted.
    """
    return build_examples(lambda is_header: read_records(path, is_header), str(path), labeled, columns)


def convert_rows(rows: Any, origin: str, labeled: bool = True, columns: Columns = None) -> list[Example]:
    """Convert in-memory rows to examples.

    Args:
        rows: A pandas DataFrame, a dictionary of columns, or an iterable of dictionaries.
        origin: The name of the data in messages.
        labeled: Whether to require and read answers.
        columns: Column names by field, overriding the detected ones.

    Returns:
        The examples, with unique ids.

    Raises:
        InputError: `rows` is a `DatasetDict`, or cannot be converted.
    """
    if hasattr(rows, "notna"):
        rows = read_data_frame(rows)
    elif isinstance(rows, Mapping):
        if any(hasattr(split, "features") for split in rows.values()):
            raise InputError(f"{origin}: holds the splits {', '.join(rows)}; give one of them")
        rows = [rows]
    return build_examples(lambda is_header: create_records(rows, is_header), origin, labeled, columns)


def build_examples(
    record_reader: RecordReader, origin: str, labeled: bool = True, columns: Columns = None
) -> list[Example]:
    """Convert the records of a reader to examples.

    Args:
        record_reader: Takes a header predicate, and returns the records.
        origin: The name of the data in messages.
        labeled: Whether to require and read answers.
        columns: Column names by field, overriding the detected ones.

    Returns:
        The examples, with unique ids.

    Raises:
        InputError: A record is invalid, or `columns` names a missing column.
    """
    resolver = ColumnResolver(EXAMPLE_PATTERNS, columns)
    try:
        records = record_reader(lambda names: resolver.has_fields(names, "question", "context"))
        examples = convert_records(records, resolver, origin, labeled)
    except FormatError as error:
        is_unlabeled = isinstance(error, MissingLabelsError) and "answer" not in (columns or {})
        raise (UnlabeledDataError if is_unlabeled else InputError)(f"{origin}: {error}") from error
    if labeled and resolver.unmatched_overrides:  # without labels, one mapping serves two files
        field, name = min(resolver.unmatched_overrides.items())
        raise InputError(f"{origin}: no column is named {name!r}; check --column {field}=NAME")
    return examples
