"""An audit of questions without answers, in which the model's own answers stand in for the labels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from toughqa.data.answer_search import locate_answer
from toughqa.data.formats.failures import NO_REPLY
from toughqa.data.rows import Row
from toughqa.data.sources import read_data
from toughqa.example import NOT_IN_PASSAGE, Answer, Example
from toughqa.models.reader import Reader
from toughqa.suites.generator import Generator
from toughqa.utils.errors import InputError, UnlabeledDataError


class SelfLabels(NamedTuple):
    """The `labeled` questions, those `unanswered` for a missing reply, and `notes` that count the rest."""

    labeled: list[Example]
    unanswered: list[Example]
    notes: list[str]


def read_questions(
    data: str | Path | Iterable[Row], columns: Mapping[str, str] | None, needs_labels: bool
) -> tuple[list[Example], bool]:
    """Read `data` with `columns`, and say whether it lacks answers. That is an error if it `needs_labels`."""
    data = list(data) if isinstance(data, Iterator) else data  # it may be read twice
    try:
        return read_data(data, columns=columns), False
    except UnlabeledDataError as error:
        if needs_labels:
            raise InputError(
                f"{error}. Gates, --baseline and several models need labels: without them each model is "
                "scored against its own answers, so one that is always wrong would pass"
            ) from error
    return read_data(data, labeled=False, columns=columns), True


def select_invariant_generators(generators: Sequence[Generator]) -> list[Generator]:
    """Return those `generators` whose edits should not change any answer."""
    return [generator for generator in generators if generator.expectation == "stays"]


def label_with_answers(reader: Reader, examples: Sequence[Example]) -> SelfLabels:
    """Label each question that `reader` answers from the passage with that answer.

    Args:
        reader: The model.
        examples: The unlabeled questions.

    Returns:
        The labeled questions, and an account of all others.

    Raises:
        InputError: No question gets a label.
    """
    rows, unanswered, abstention_count = [], [], 0
    for example, prediction in zip(examples, reader.answer_questions(examples), strict=True):
        start = NOT_IN_PASSAGE if prediction.start is None else prediction.start
        if prediction.text is None:
            unanswered.append(example.with_answers(Answer(NO_REPLY, NOT_IN_PASSAGE)))
        elif prediction.text:
            rows.append(example.with_answers(locate_answer(prediction.text, example.context, start)))
        else:
            abstention_count += 1
    if not (located_rows := [row for row in rows if row.located_answers]):
        raise InputError(
            "the data has no answers, and no reply of the model is a piece of its passage, so no edit can "
            "keep it; add answers, or name their column with --column answer=NAME"
        )
    count_by_reason = {
        "the model abstained": abstention_count,
        "the reply is not a piece of the passage": len(rows) - len(located_rows),
    }
    notes = [
        f"{count:,} of the {len(examples):,} questions asked are left out, since {reason}."
        for reason, count in count_by_reason.items()
        if count
    ]
    return SelfLabels(located_rows, unanswered, notes)
