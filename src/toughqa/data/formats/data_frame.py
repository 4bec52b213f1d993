"""A pandas DataFrame, in memory or in any orientation of `to_json`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from toughqa.data.formats.record import Fields, IsHeader

# The lowest-precedence id names, so that an id column overrides them.
INDEX_COLUMN, ROW_NUMBER_COLUMN = "uid", "data frame row"


def read_data_frame(frame: Any) -> Iterator[Fields]:
    """Return the rows of the DataFrame `frame`, with `None` for missing values."""
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    is_numbering = frame.index.name is None and frame.index.dtype.kind == "i"
    return _add_index_column(list(frame.index), rows, is_numbering)


def read_oriented_table(value: Mapping[str, Any], is_header: IsHeader) -> Iterator[Fields] | None:
    """Read a table in pandas' `columns`, `index` or `split` orientation, or as a dictionary of lists.

    Args:
        value: A parsed JSON object.
        is_header: Tests whether names include the required columns.

    Returns:
        The rows, or `None` if `value` is not such a table.

    Raises:
        ValueError: The columns differ in length.
    """
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and "data" in value:
        rows = [dict(zip(value["columns"], cells, strict=True)) for cells in value["data"]]
        index = value.get("index", range(len(rows)))
        return _add_index_column(index, rows, all(isinstance(key, int) for key in index))
    if parts and all(isinstance(part, dict) for part in parts):
        if is_header(value):
            rows = [{name: value[name][key] for name in value} for key in parts[0]]
            return _add_index_column(parts[0], rows, all(str(key).isdigit() for key in parts[0]))
        if is_header(parts[0]):
            return _add_index_column(value, parts, is_numbering=False)
    if is_header(value) and all(map(_is_column, parts)):
        parts = [part.tolist() if hasattr(part, "tolist") else part for part in parts]
        return (dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True))
    return None


def _is_column(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", None) == 1  # an array or a Series


def _add_index_column(index: Iterable[object], rows: list[Fields], is_numbering: bool) -> Iterator[Fields]:
    """Add `index` to `rows`, unless it is the default one. Filtering that leaves one that `is_numbering`."""
    keys = list(map(str, index))
    if keys == list(map(str, range(len(keys)))):
        return iter(rows)
    column = ROW_NUMBER_COLUMN if is_numbering else INDEX_COLUMN
    return ({column: key} | row for key, row in zip(keys, rows, strict=True))
