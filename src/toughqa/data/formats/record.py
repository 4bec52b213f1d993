"""The record type and the error that all format readers share."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Fields = dict[str, Any]
# Whether these column names are those of a row, and not of a title or a container.
IsHeader = Callable[[Iterable[str]], bool]


class Record(NamedTuple):
    """One row by its original column names. If `is_table_row`, its whitespace needs normalizing."""

    location: str
    fields: Fields
    is_table_row: bool = False


class FormatError(Exception):
    """A file or a value cannot be read. The caller adds the file's name."""


def format_columns(names: Iterable[object]) -> str:
    """Return up to 20 of the column `names`, quoted and comma-separated, for an error message."""
    quoted_names = [repr(str(name)[:40]) for name in names if str(name).strip()]
    return ", ".join(quoted_names[:20]) + (", ..." if quoted_names[20:] else "") or "none"


class MissingLabelsError(FormatError):
    """A record, or every record, has no answer column."""
