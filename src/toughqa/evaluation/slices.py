"""The groups of questions by which a suite's score is split."""

import re
from collections import defaultdict
from collections.abc import Sequence

from toughqa.example import Example
from toughqa.suites.suite import ORIGINAL

ANSWER_TYPES = ("date", "number", "name", "short phrase", "long phrase")
_MAX_GROUPS = 12  # a tag with more values than this is a measure, not a group
_QUESTION_WORD = re.compile(r"\b(how (?:many|much)|how|what|when|where|which|who|why)(?:m|se)?\b")
_DATE = re.compile(
    r"\b(1\d{3}|20\d\d)s?\b(?!,\d)|\bcentury\b|"
    r"\b(January|February|March|April|May|June|July|August|September|October|November|December)\b"
)
_NUMBER = re.compile(r"\d|(?i:\b(one|two|three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand)\b)")
_LENGTH_LABELS = ((100, "1 to 100 words"), (200, "101 to 200 words"), (400, "201 to 400 words"))


def group_by_slice(examples: Sequence[Example], suite: str) -> dict[str, dict[str, list[int]]]:
    """Group rows by kind and tags, and those of `original` by their features too.

    Args:
        examples: The rows.
        suite: The name of their suite.

    Returns:
        The rows' indices, by dimension and then by value. A dimension with one value, or too many, is
        omitted.
    """
    indices: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, example in enumerate(examples):
        labels = {
            "kind": example.kind,
            **example.tags,
            **(_label_features(example) if suite == ORIGINAL else {}),
        }
        for dimension, value in labels.items():
            indices[dimension][value].append(index)
    return {
        dimension: dict(sorted(groups.items()))
        for dimension, groups in indices.items()
        if 1 < len(groups) <= _MAX_GROUPS
    }


def _label_features(example: Example) -> dict[str, str]:
    question_word, length = _QUESTION_WORD.search(example.question.lower()), len(example.context.split())
    features = {
        "question word": question_word[1] if question_word else "other",
        "passage length": next(
            (label for max_length, label in _LENGTH_LABELS if length <= max_length), "over 400 words"
        ),
    }
    for answer in example.located_answers[:1]:
        features["answer type"] = classify_answer(answer.text)
        features["answer position"] = (
            f"{('1st', '2nd', '3rd')[3 * answer.start // len(example.context)]} third"
        )
    return features


def classify_answer(text: str) -> str:
    """Return which of `ANSWER_TYPES` the answer `text` is."""
    words = text.split()
    if len(words) > 5:
        return "long phrase"
    if _DATE.search(text):
        return "date"
    if _NUMBER.search(text):
        return "number"
    return "name" if words[-1][0].isupper() else "short phrase"
