"""Converts between `Example` and a row with Hugging Face's SQuAD columns."""

import sys
from collections.abc import Iterable
from typing import Any

from toughqa.example import Answer, Example
from toughqa.utils.hashing import compute_fingerprint

Row = dict[str, Any]

_OPTIONAL_KEYS = ("suite", "source_id", "source_passage", "tags")


def to_row(example: Example) -> Row:
    """Return `example` as a JSON-serializable row, omitting empty optional keys."""
    row: Row = {
        "id": example.id,
        "title": example.title,
        "context": example.context,
        "question": example.question,
        "answers": {
            "text": [answer.text for answer in example.answers],
            "answer_start": [answer.start for answer in example.answers],
        },
        "kind": example.kind,
    }
    return row | {key: value for key in _OPTIONAL_KEYS if (value := getattr(example, key))}


def from_row(row: Row) -> Example:
    """Return the example for a `row` that `to_row` produced. Rows share one interned copy of a passage."""
    answers = tuple(map(Answer, row["answers"]["text"], row["answers"]["answer_start"], strict=True))
    optional = {key: row[key] for key in _OPTIONAL_KEYS if key in row}
    return Example(
        row["id"], row["question"], sys.intern(row["context"]), answers, row["kind"], row["title"], **optional
    )


def fingerprint_examples(examples: Iterable[Example]) -> str:
    """Return a hash of the content and order of `examples`."""
    return compute_fingerprint([compute_fingerprint(to_row(example)) for example in examples])
