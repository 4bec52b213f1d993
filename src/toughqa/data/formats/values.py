"""Parses booleans, offsets and lists from native values or from text."""

import ast
import json
import math
import re
from contextlib import suppress
from typing import Any

from toughqa.data.formats.record import FormatError

# With the words that Excel writes in German, French, Spanish, Italian, Portuguese and Dutch.
TRUE_WORDS = frozenset({"true", "yes", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"})
FALSE_WORDS = frozenset({"false", "no", "falsch", "faux", "falso", "onwaar"})
_MISSING_WORDS = frozenset({"", "nan", "none", "null", "na", "n/a", "<na>", "-"})
_LITERAL_START = re.compile(r"\s*(?:\[\s*(?:['\"{\[\]]|-?\d[\d\s.,-]*\]\s*$)|\{\s*['\"}])")
_QUOTED = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(\s+(?=['"]))?|(?<=[\d}])(\s+)(?=[-\d{])""")
_NUMPY_ARRAY = re.compile(r"(?s)\barray\((\[.*?\])(,\s*dtype=[^)]+)?\)")
_EXPONENT_FORM = re.compile(r"\d(?:\.\d+)?[Ee]\+?0?\d")
_OFFSET = re.compile(r"(-?\d{1,9}|\d{1,3}(?:[,.' \u00a0]\d{3})+)(?:[.,]0{1,2})?")


def is_blank(value: object) -> bool:
    """Return whether `value` is `None`, NaN, empty or whitespace."""
    return not format_scalar(value).strip()


def format_scalar(value: object) -> str:
    """Return `value` as text, without the `.0` that table libraries add to integers in sparse columns."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)


def parse_boolean(value: object, column: str) -> bool | None:
    """Parse a boolean, a 0 or 1, or a word such as "true" or "falsch".

    Args:
        value: The cell's value.
        column: The column to name in the error message.

    Returns:
        The boolean, or `None` for a missing value.

    Raises:
        FormatError: `value` is not a recognized boolean.
    """
    if value is None or isinstance(value, bool):
        return value
    word = format_scalar(value).strip().casefold().removesuffix(".0")
    if word in _MISSING_WORDS:
        return None
    if word in TRUE_WORDS or word in ("1", "t", "y", "x"):
        return True
    if word in FALSE_WORDS or word in ("0", "f", "n"):
        return False
    raise FormatError(f"{column!r} is {value!r:.40}; write true or false")


def parse_offsets(value: Any) -> list[int | None]:
    """Parse answer offsets.

    Args:
        value: One offset or a list of offsets, as numbers or text.

    Returns:
        A flat list, with `None` for each missing or negative offset.

    Raises:
        FormatError: An offset is not a number.
    """
    if value is None or type(value) is int:  # fast path, without conversion to text
        return [value if value is not None and value >= 0 else None]
    if isinstance(value := parse_literal(value), list):
        return [offset for item in value for offset in parse_offsets(item)]
    if (text := format_scalar(value).strip()).casefold() in _MISSING_WORDS:
        return [None]
    if _EXPONENT_FORM.fullmatch(text):
        return [round(float(text))]
    if not (match := _OFFSET.fullmatch(text)):
        raise FormatError(
            f"the answer's offset is {value!r:.40}; write a number of characters, or leave it empty"
        )
    return [None if text.startswith("-") else int(re.sub(r"\D", "", match[1]))]


def _is_literal(value: object) -> bool:
    return isinstance(value, str) and bool(_LITERAL_START.match(value))


def parse_literal(value: Any) -> Any:
    """Parse a list or dictionary that is written in JSON, Python or NumPy syntax.

    Args:
        value: The cell's value.

    Returns:
        The parsed list or dictionary, or `value` itself if it is not such a literal.

    Raises:
        FormatError: `value` starts like a literal but cannot be parsed.
    """
    if hasattr(value, "tolist"):
        return value.tolist()
    if not _is_literal(value):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(value)
    try:
        # NumPy puts no commas between items, and Python would join two texts into one.
        list_text = _NUMPY_ARRAY.sub(r"\1", value.strip())
        return ast.literal_eval(
            _QUOTED.sub(lambda match: match[0] + "," * bool(match[2] or match[3]), list_text)
        )
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        raise FormatError(
            f"the list {value!r:.60} cannot be read; give each answer a column or a row"
        ) from error
