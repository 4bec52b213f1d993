"""Failures as the rows of failures.csv."""

import json
from collections.abc import Iterator
from itertools import chain, compress

from toughqa.example import NOT_IN_PASSAGE
from toughqa.report.edits import find_edited_ranges
from toughqa.report.excerpts import MAX_CELL_LENGTH
from toughqa.report.failures import Failure
from toughqa.report.highlights import create_passage_excerpt, find_answer_highlights

_CSV_COLUMNS = (
    *("model", "suite", "id", "question", "expected", "predicted", "original_question", "original_predicted"),
    *("context", "kind", "answers", "source_passage", "excerpt"),
)
_LABEL_COLUMNS = ("expected", "kind", "answers")


def generate_failure_rows(failure_groups: list[list[Failure]], is_unlabeled: bool) -> Iterator[list[object]]:
    """Yield the header of failures.csv, and then one row per failure in `failure_groups`.

    The columns from `context` on make the file readable as a dataset. A passage longer than
    `MAX_CELL_LENGTH` is replaced by an excerpt. If `is_unlabeled`, the label columns are omitted, since they
    would pass the model's own answers for labels.
    """
    is_written = [not (is_unlabeled and name in _LABEL_COLUMNS) for name in _CSV_COLUMNS]
    yield list(compress(_CSV_COLUMNS, is_written))
    for failure in chain.from_iterable(failure_groups):
        prediction, original = failure.prediction, failure.original_prediction
        example = prediction.example
        highlights = {}
        if len(example.context) > MAX_CELL_LENGTH:
            edits = find_edited_ranges(example.context, (original or prediction).example.context)
            highlights = {"edit": edits} | find_answer_highlights(prediction)
        excerpt = create_passage_excerpt(example, highlights, MAX_CELL_LENGTH)
        answer_ranges = [
            excerpt.map_ranges([(answer.start, answer.end)]) if answer in example.located_answers else []
            for answer in example.answers
        ]
        answers = {
            "text": [answer.text for answer in example.answers],
            "answer_start": [ranges[0][0] if ranges else NOT_IN_PASSAGE for ranges in answer_ranges],
        }
        cells = [
            *(failure.model, failure.suite, example.id, example.question),
            *(prediction.expected_text, prediction.predicted_text),
            *((original.example.question, original.predicted_text) if original else ("", "")),
            *(excerpt.text, example.kind, json.dumps(answers, ensure_ascii=False), example.passage_id),
            excerpt.text != example.context,
        ]
        yield list(compress(cells, is_written))
