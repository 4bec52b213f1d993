"""Reads a list of passages, from a native list or from its text in a table's cell."""

import re

from toughqa.data.formats.columns import is_plural_name
from toughqa.data.formats.record import FormatError
from toughqa.data.formats.values import parse_literal
from toughqa.example import PASSAGE_SEPARATOR

# Lists that `parse_literal` takes for text: `[None, 'a']`, `[1, 'a']`, `[Document(...)]`.
_NON_TEXT_LIST_START = re.compile(r"""(?i)\s*\[\s*(?:(?:none|null|nan)\s*[,\]]|[\d.]+,\s*['"]|\w+\(\w+=)""")


def join_passages(value: object, column: str) -> object:
    """Join a list of passages into one context.

    Args:
        value: The context's value.
        column: Its column name. Under a singular name, text that looks like a list is one passage.

    Returns:
        The joined passages, or `value` itself if it is a scalar.

    Raises:
        FormatError: The list cannot be parsed, or has an item that is not a string.
    """
    if isinstance(value, str) and not is_plural_name(column):
        return value
    message = f"column {column!r} is not text: {value!r:.60}; write a string, or a complete list of strings"
    try:
        items = parse_literal(value)
    except FormatError as error:
        raise FormatError(message) from error
    if isinstance(items, list | tuple) and all(isinstance(item, str) for item in items):
        return PASSAGE_SEPARATOR.join(items)
    if isinstance(items, list | tuple | dict | set) or (
        isinstance(items, str) and _NON_TEXT_LIST_START.match(items)
    ):
        raise FormatError(message)
    return value
