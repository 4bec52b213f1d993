"""Selects a file's format by its suffix."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from toughqa.data.file_io import read_text
from toughqa.data.formats.delimited import read_delimited
from toughqa.data.formats.nested import flatten_rows
from toughqa.data.formats.record import FormatError, IsHeader, Record
from toughqa.data.json_files import read_json_values

_DELIMITED_SUFFIXES, _WORKBOOK_SUFFIXES = (".csv", ".tsv", ".tab", ".txt"), (".xlsx", ".xlsm")
_UNSUPPORTED_SUFFIXES = (".xls", ".ods", ".numbers", ".zip")


def read_records(path: Path, is_header: IsHeader) -> Iterator[Record]:
    """Read a file with the reader for its suffix. Slow libraries are imported lazily.

    Args:
        path: A file, which is read as JSON if its suffix is unknown, or a `save_to_disk` directory.
        is_header: Tests whether names include the required columns.

    Yields:
        A record for each row.

    Raises:
        FormatError: The format is unsupported, or the layout is invalid.
        InputError: The file cannot be read.
    """
    match "/" if path.is_dir() else _get_suffix(path):
        case suffix if suffix in _DELIMITED_SUFFIXES:
            yield from read_delimited(read_text(path), is_header)
        case suffix if suffix in _WORKBOOK_SUFFIXES:
            from toughqa.data.formats.workbook import read_workbook

            yield from read_workbook(path, is_header)
        case suffix if suffix in _UNSUPPORTED_SUFFIXES:
            raise FormatError("this format is not read; save the questions as .xlsx or .csv")
        case ".parquet" | ".arrow" | "/" as suffix:
            from toughqa.data.formats import arrow

            readers = {
                ".parquet": arrow.read_parquet,
                ".arrow": arrow.read_arrow,
                "/": arrow.read_saved_dataset,
            }
            yield from create_records(readers[suffix](path), is_header)
        case _:
            yield from create_records(read_json_values(path), is_header)


def is_json(path: Path) -> bool:
    """Return whether the file `path` is read as JSON or JSON Lines."""
    table_suffixes = (*_DELIMITED_SUFFIXES, *_WORKBOOK_SUFFIXES, ".parquet", ".arrow")
    return _get_suffix(path) not in (*table_suffixes, *_UNSUPPORTED_SUFFIXES)


def _get_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def create_records(values: Iterable[Any], is_header: IsHeader) -> Iterator[Record]:
    """Flatten JSON-like values to numbered records.

    Args:
        values: Rows, or containers of rows.
        is_header: Tests whether names include the required columns.

    Yields:
        A record for each row.

    Raises:
        FormatError: A value has an unknown layout or lacks a field.
    """
    row_count = 0
    for number, value in enumerate(values, 1):
        try:
            for fields in flatten_rows(value, is_header):
                row_count += 1
                yield Record(f"question {row_count}", fields)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            problem = f"the field {error} is missing" if isinstance(error, KeyError) else "unknown layout"
            raise FormatError(f"record {number}: {problem}; see docs/data.md for the layouts") from error
