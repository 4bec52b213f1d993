"""Header detection and row parsing for delimited text and workbooks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from toughqa.data.formats.record import FormatError, IsHeader, Record, format_columns

MAX_HEADER_ROW = 50

Cells = Sequence[object]


def find_header_index(rows: Iterable[Cells], is_header: IsHeader) -> int | None:
    """Return the index of the first of `rows` that `is_header` accepts, or `None`."""
    candidates = enumerate(islice(rows, MAX_HEADER_ROW))
    return next((index for index, cells in candidates if is_header(_list_cell_texts(cells))), None)


def create_header_error(rows: Iterable[Cells]) -> FormatError:
    """Return the error for a missing header, listing the cells of the widest of `rows`."""
    names = max(map(_list_cell_texts, rows), key=lambda row: sum(map(bool, row)), default=[])
    return FormatError(
        f"no header row has the required columns (found: {format_columns(names)}); "
        "see docs/data.md for their names, or map yours with --column FIELD=NAME"
    )


def generate_records(
    rows: Iterable[Cells],
    header_index: int,
    location_prefix: str = "",
    ends_abruptly: Callable[[], bool] = bool,
) -> Iterator[Record]:
    """Convert the rows below the header to records, skipping empty rows and repeated headers.

    Args:
        rows: All rows of the table.
        header_index: The index of the header in `rows`.
        location_prefix: The start of each record's location, such as a sheet name.
        ends_abruptly: Whether the file ends with the row that was last read, without a line end.

    Yields:
        A record for each data row.

    Raises:
        FormatError: A row has more cells than the header, or the file seems to be cut short.
    """
    numbered_rows = islice(enumerate(rows, 1), header_index, None)
    names = _list_cell_texts(next(numbered_rows)[1])
    counts: Counter[str] = Counter()
    keys = []
    for name in names:  # a repeated name gets trailing spaces, so that the resolver sees each column
        keys.append(name + " " * counts[name])
        counts[name] += 1
    min_cell_count = len(names)
    for number, cells in numbered_rows:
        if not any(texts := _list_cell_texts(cells)) or texts == names:
            continue
        if any(texts[len(names) :]):
            raise FormatError(
                f"{location_prefix}row {number}: there are more cells than columns; "
                "put cells that contain the separator in quotes"
            )
        if len(cells) < min_cell_count and ends_abruptly():  # a missing answer would mean that there is none
            raise FormatError(
                f"row {number} has {len(cells)} of {len(names)} cells and no line end, so the file may be "
                "cut short; save it again, or end that row with a line break"
            )
        min_cell_count = min(min_cell_count, len(cells))
        fields = dict(zip_longest(keys, cells[: len(keys)], fillvalue=""))
        yield Record(f"{location_prefix}row {number}", fields, is_table_row=True)


def _list_cell_texts(cells: Cells) -> list[str]:
    return [str(cell).strip().lstrip("\ufeff") for cell in cells]
