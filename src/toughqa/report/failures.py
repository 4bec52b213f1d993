"""Each model's wrong answers, paired with its answers to the original examples."""

from dataclasses import dataclass

from toughqa.data.formats.failures import ANSWER_SEPARATOR, NO_ANSWER, NO_REPLY
from toughqa.evaluation.runs import Run
from toughqa.example import Example
from toughqa.report.audit_result import AuditResult
from toughqa.scoring.free_text import select_scorer
from toughqa.scoring.metrics import Scorer, score_answer
from toughqa.suites.suite import Suite

_LABEL_BY_KIND = {"none": NO_ANSWER, "yes": "yes", "no": "no"}


@dataclass(frozen=True)
class AnsweredExample:
    """An example with a model's `answer` (`None` without a usable reply) and its `start` offset, if known."""

    example: Example
    answer: str | None
    start: int | None
    is_wrong: bool

    @property
    def expected_text(self) -> str:
        """The gold answers as display text."""
        return _LABEL_BY_KIND.get(self.example.kind) or ANSWER_SEPARATOR.join(
            dict.fromkeys(answer.text for answer in self.example.answers)
        )

    @property
    def predicted_text(self) -> str:
        """The model's answer as display text."""
        return NO_REPLY if self.answer is None else self.answer or NO_ANSWER


@dataclass(frozen=True)
class Failure:
    """A wrong answer. `original_prediction` is `None` unless the example was derived from another."""

    model: str
    suite: str
    prediction: AnsweredExample
    original_prediction: AnsweredExample | None

    @property
    def is_caused_by_edit(self) -> bool:
        """Whether the model was correct before the edit, and gave a wrong answer after it."""
        return (
            self.original_prediction is not None
            and not self.original_prediction.is_wrong
            and self.prediction.answer is not None
        )


def collect_failures(audit_result: AuditResult) -> list[list[Failure]]:
    """Return one list of failures per trained model (first seed only) and suite in `audit_result`."""
    run_by_label = {
        audit_result.format_label(model): runs[0]
        for model, runs in audit_result.models.items()
        if model not in audit_result.untrained_models
    }
    return [
        find_suite_failures(label, run, suite, select_scorer(audit_result.is_free_text))
        for label, run in run_by_label.items()
        for suite in audit_result.suites
    ]


def find_suite_failures(model: str, run: Run, suite: Suite, scorer: Scorer = score_answer) -> list[Failure]:
    """Find the missing replies, and the wrong answers that the decoding policy could have got right.

    Args:
        model: The model's label in the report.
        run: The model's answers.
        suite: The suite to search.
        scorer: Decides whether an answer is a failure.

    Returns:
        The failures, with those caused by an edit first.
    """
    name = suite.card.name

    def get_answered_example(example: Example) -> AnsweredExample:
        answer = run.answers[name].get(example.id)
        return AnsweredExample(
            example, answer, run.starts[name].get(example.id), scorer(example, answer).is_failure
        )

    failures = [
        Failure(model, name, prediction, None if source is row else get_answered_example(source))
        for source, row in suite.list_source_pairs()
        if (prediction := get_answered_example(row)).is_wrong
        and (row.kind in run.card.kinds or prediction.answer is None)
    ]
    return sorted(failures, key=lambda failure: not failure.is_caused_by_edit)
