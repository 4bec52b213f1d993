"""Flattens the nested layouts of public QA datasets and other tools to one dictionary per row."""

from collections.abc import Iterator
from typing import Any

from toughqa.data.formats import label_studio
from toughqa.data.formats.data_frame import read_oriented_table
from toughqa.data.formats.record import Fields, IsHeader

_WRAPPER_KEYS = ("data", "examples", "questions", "records", "rows")


def flatten_rows(value: Any, is_header: IsHeader) -> Iterator[Fields]:
    """Flatten a JSON value of any supported layout.

    Args:
        value: A whole file, an article, a passage or one question.
        is_header: Tests whether names include the required columns.

    Yields:
        The fields of each row.
    """
    if isinstance(value, list):
        for item in value:
            yield from flatten_rows(item, is_header)
    elif label_studio.is_task(value):
        yield from label_studio.flatten_task(value)
    elif "paragraphs" in value and not is_header(value):
        for paragraph in value["paragraphs"]:
            yield from flatten_rows({"title": value.get("title"), **paragraph}, is_header)
    elif "qas" in value:
        passage = {name: part for name, part in value.items() if name not in ("qas", "id")}
        yield from (passage | _convert_mrqa_answers(question) for question in value["qas"])
    elif "perturbed_questions" in value:
        yield from _flatten_contrast_set(value)
    elif (rows := read_oriented_table(value, is_header)) is not None:
        yield from rows
    elif not is_header(value) and (
        keys := [k for k in _WRAPPER_KEYS if isinstance(value.get(k), list | dict)]
    ):
        yield from flatten_rows(value[keys[0]], is_header)
    elif value.keys() != {"header"}:  # MRQA's first line
        yield _convert_mrqa_answers(value)


def _flatten_contrast_set(passage: Fields) -> Iterator[Fields]:
    """Flatten a passage of BoolQ's contrast set, skipping its header entry and blank questions."""
    for perturbation in passage["perturbed_questions"]:
        if perturbation["perturbed_q"].strip() and passage["paragraph"] != "Paragraph":
            kind = {"TRUE": "yes", "FALSE": "no"}.get(perturbation["answer"], perturbation["answer"])
            row = {"context": passage["paragraph"], "question": perturbation["perturbed_q"], "kind": kind}
            yield {"title": passage.get("title"), **row}


def _convert_mrqa_answers(question: Fields) -> Fields:
    if not isinstance(question.get("detected_answers"), list):
        return question
    starts = {detected["text"]: detected["char_spans"][0][0] for detected in question["detected_answers"]}
    answers = [
        {"text": text, "answer_start": starts.get(text)}
        for text in dict.fromkeys([*starts, *question["answers"]])
    ]
    return question | {"id": question["qid"], "answers": answers}
