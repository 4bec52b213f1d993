"""The data of the report's failure browser, which report.js reads."""

import gzip
import json
import shlex
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from toughqa.example import Example
from toughqa.report.edits import find_edited_ranges
from toughqa.report.excerpts import truncate_text
from toughqa.report.explanations import Explanations, colorize_tokens
from toughqa.report.failures import AnsweredExample, Failure
from toughqa.report.highlights import create_passage_excerpt, find_answer_highlights

MAX_FAILURES_PER_SUITE = 1000  # in the page, per model; failures.csv has no limit
_MAX_PASSAGE_LENGTH, _MAX_TEXT_LENGTH = 5000, 1000  # characters


class _InternTable:
    """A list without duplicates, since models share most of their failed questions."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._indices: dict[str, int] = {}

    def get_index(self, value: object) -> int:
        index = self._indices.setdefault(repr(value), len(self.values))
        if index == len(self.values):
            self.values.append(value)
        return index


def encode_browser_data(
    failure_groups: list[list[Failure]],
    explanations: Explanations | None,
    arguments: Mapping[str, Sequence[str]],
) -> str:
    """Return the browser's data as gzipped JSON in base64. Offsets count code points.

    Args:
        failure_groups: The failures per model and suite.
        explanations: Word weights for some failures, if any.
        arguments: By model label, the arguments with which `toughqa explain` loads the model.
    """
    passages, predictions, find_edits = _InternTable(), _InternTable(), cache(find_edited_ranges)

    def get_prediction_index(prediction: AnsweredExample, counterpart: Example) -> int:
        example = prediction.example
        question, other_question = (
            truncate_text(e.question, _MAX_TEXT_LENGTH) for e in (example, counterpart)
        )
        highlights = {"edit": find_edits(example.context, counterpart.context)} | find_answer_highlights(
            prediction
        )
        excerpt = create_passage_excerpt(example, highlights, _MAX_PASSAGE_LENGTH)
        return predictions.get_index(
            {
                "question": question,
                "passage": passages.get_index(excerpt.text),
                "isComplete": (question, excerpt.text) == (example.question, example.context),
                "expected": truncate_text(prediction.expected_text, _MAX_TEXT_LENGTH),
                "answer": truncate_text(prediction.predicted_text, _MAX_TEXT_LENGTH),
                "isWrong": prediction.is_wrong,
                "questionHighlights": {"edit": find_edits(question, other_question)},
                "passageHighlights": {
                    name: excerpt.map_ranges(ranges) for name, ranges in highlights.items()
                },
            }
        )

    def serialize_failure(failure: Failure) -> dict[str, Any]:
        prediction, original = failure.prediction, failure.original_prediction
        records = explanations.failures if explanations and explanations.model == failure.model else {}
        record = records.get(failure.suite, {}).get(prediction.example.id)
        return {
            "model": failure.model,
            "suite": failure.suite,
            "id": prediction.example.id,
            "isCausedByEdit": failure.is_caused_by_edit,
            "weights": colorize_tokens(record) if record else [],
            "prediction": get_prediction_index(prediction, (original or prediction).example),
            "original": get_prediction_index(original, prediction.example) if original else None,
        }

    failures = [
        serialize_failure(each) for group in failure_groups for each in group[:MAX_FAILURES_PER_SUITE]
    ]
    data = {
        "failures": sorted(failures, key=lambda entry: (not entry["weights"], not entry["isCausedByEdit"])),
        "omitted": [
            {"model": group[0].model, "suite": group[0].suite, "count": len(group) - MAX_FAILURES_PER_SUITE}
            for group in failure_groups
            if len(group) > MAX_FAILURES_PER_SUITE
        ],
        "predictions": predictions.values,
        "passages": passages.values,
        "commands": {label: shlex.join(["toughqa", "explain", *each]) for label, each in arguments.items()},
    }
    return b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)).decode()
