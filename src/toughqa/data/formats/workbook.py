"""Excel workbooks, with each cell as Excel displays it."""

import io
import logging
import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from toughqa.data.file_io import read_bytes, require_size_within_limit, wrap_read_errors
from toughqa.data.formats.number_format import format_number
from toughqa.data.formats.record import FormatError, IsHeader, Record
from toughqa.data.formats.table import (
    MAX_HEADER_ROW,
    create_header_error,
    find_header_index,
    generate_records,
)

log = logging.getLogger(__name__)

_MERGED_RANGE = re.compile(r'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')


def read_workbook(path: Path, is_header: IsHeader) -> Iterator[Record]:
    """Read each visible sheet that has the required columns, and log a warning for the others.

    Args:
        path: The workbook to read.
        is_header: Tests whether names include the required columns.

    Yields:
        A record for each data row.

    Raises:
        FormatError: No sheet has a header row.
        InputError: The file is unreadable or exceeds the size limit.
    """
    with wrap_read_errors(path):
        content = io.BytesIO(read_bytes(path))
        require_size_within_limit(path, sum(member.file_size for member in ZipFile(content).infolist()))
        sheets = openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets
        tables, merged_ranges = {}, {}
        for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs record a wrong size
            tables[sheet.title] = [[_render_cell(cell) for cell in cells] for cells in sheet.iter_rows()]
            # A read-only sheet does not list its merged cells.
            with sheet._get_source() as source:  # type: ignore[attr-defined]
                merged_ranges[sheet.title] = _MERGED_RANGE.findall(source.read().decode(errors="replace"))
    header_indices = {
        name: index
        for name, rows in tables.items()
        if (index := find_header_index(rows, is_header)) is not None
    }
    if not header_indices:
        raise create_header_error(chain.from_iterable(rows[:MAX_HEADER_ROW] for rows in tables.values()))
    for name in (sheet.title for sheet in sheets if sheet.title not in header_indices):
        if name not in tables or tables[name]:
            log.warning(
                "%s: skipped the sheet %r, which %s",
                path,
                name,
                "lacks the columns" if name in tables else "is hidden",
            )
    for name, index in header_indices.items():
        width = len(tables[name][index])
        if dropped_count := sum(any(cells[width:]) for cells in tables[name][index:]):
            log.warning("%s: ignored the cells without a header in %d rows of %r", path, dropped_count, name)
        rows = [cells[:width] for cells in tables[name]]
        _fill_merged_cells(rows, merged_ranges[name], index)
        yield from generate_records(rows, index, f"sheet {name}, " if len(header_indices) > 1 else "")


def _fill_merged_cells(
    rows: list[list[str | FormatError]], ranges: list[tuple[str, str]], header_index: int
) -> None:
    """Repeat each merged cell below the header in the non-empty `rows` that it spans."""
    for corners in ranges:
        (first_row, column), (last_row, _) = map(coordinate_to_tuple, corners)
        if header_index + 1 < first_row <= len(rows) and column <= len(rows[first_row - 1]):
            for cells in filter(any, rows[first_row:last_row]):
                cells += [""] * (column - len(cells))
                cells[column - 1] = rows[first_row - 1][column - 1]


def _render_cell(cell: Any) -> str | FormatError:
    """Return the displayed text, or an error that is raised only if the cell's column is used."""
    match cell.value:
        case None:
            return ""
        case str() as text if cell.data_type == "e":
            return FormatError(f"the cell holds the error {text}; correct its formula")
        case bool() as value:
            return str(value).upper()
        case int() | float() as number:
            return format_number(number, cell.number_format) or FormatError(
                f"the number format {cell.number_format!r} is not supported; format the column as Text"
            )
        case date() | time() | timedelta():
            return FormatError(
                "Excel has turned the cell into a date; format the column as Text and retype it"
            )
        case text:
            return unescape(str(text))
