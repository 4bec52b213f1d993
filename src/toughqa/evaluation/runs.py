"""One reader's answers to a list of suites."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toughqa.data.schemas import Schema
from toughqa.models.reader import Reader, ReaderCard
from toughqa.suites.suite import Suite


@dataclass(frozen=True)
class Run:
    """`answers` and their `starts` are keyed by suite, then by id. A missing reply has no entry."""

    card: ReaderCard
    answers: Mapping[str, Mapping[str, str]]
    starts: Mapping[str, Mapping[str, int]]


RUN_SCHEMA = Schema("predictions.json", Run)


def answer_suites(reader: Reader, suites: Sequence[Suite]) -> Run:
    """Return the answers of `reader` to every input of `suites`, from one call."""
    inputs = [(suite.card.name, example) for suite in suites for example in suite.inputs]
    answers: dict[str, dict[str, str]] = {suite.card.name: {} for suite in suites}
    starts: dict[str, dict[str, int]] = {suite.card.name: {} for suite in suites}
    for (suite, example), prediction in zip(
        inputs, reader.answer_questions([e for _, e in inputs]), strict=True
    ):
        if prediction.text is not None:
            answers[suite][example.id] = prediction.text
        if prediction.start is not None:
            starts[suite][example.id] = prediction.start
    return Run(reader.card, answers, starts)
