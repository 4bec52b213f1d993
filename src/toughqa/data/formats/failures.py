"""The placeholders and formula escapes of toughqa's failures.csv."""

import re

from toughqa.data.formats.record import Fields

NO_ANSWER, NO_REPLY, ANSWER_SEPARATOR = "(no answer)", "(no reply)", " | "

_FAILURE_COLUMNS = {"model", "suite", "predicted", "original_question"}
_FORMULA_START = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def escape_formula(text: str) -> str:
    """Return `text` with a leading apostrophe if a spreadsheet would evaluate it as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def is_failure_row(fields: Fields) -> bool:
    """Return whether `fields` has the columns of failures.csv."""
    return fields.keys() >= _FAILURE_COLUMNS


def restore_failure_row(fields: Fields) -> Fields:
    """Return `fields` without escapes and placeholders, and without `predicted` if it is `NO_REPLY`."""
    row = {
        name: value[1:]
        if isinstance(value, str) and value[:1] == "'" and _FORMULA_START.match(value)
        else value
        for name, value in fields.items()
    }
    if "expected" in row and "answers" not in row:  # the files of format version 1
        row["answers"] = [] if row["expected"] == NO_ANSWER else str(row["expected"]).split(ANSWER_SEPARATOR)
    predicted = row.pop("predicted")
    return row if predicted == NO_REPLY else row | {"predicted": "" if predicted == NO_ANSWER else predicted}
