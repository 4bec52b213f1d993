"""The thresholds that let an audit fail a CI build. docs/audit.md gives the decision rules."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from toughqa.evaluation.suite_result import SuiteResult
from toughqa.example import Example, count_passages
from toughqa.scoring.intervals import ALPHA, Estimate, widen_interval
from toughqa.scoring.summary import Difference
from toughqa.suites.suite import ORIGINAL
from toughqa.utils.errors import InputError

MIN_WORKING_F1 = 10  # an untrained answer head scores about 7
_MAX_MISSING_FRACTION = 0.05
_MAX_MISSING_FRACTION_PER_SUITE = 0.2
_MIN_MISSING_COUNT_PER_SUITE = 3  # below this count, the per-suite limit does not apply
_MAX_EXTRAPOLATION = 1000  # beyond it, the estimate is on the threshold

Status = Literal["passed", "undecided", "failed"]


@dataclass(frozen=True)
class Gates:
    """Thresholds in F1 points. The `baseline` model is the reference for regressions, and is not gated.

    With `refuses_unclear_loss`, a regression on `original` that is estimated above the threshold fails even
    if it could be chance.
    """

    min_f1_by_suite: Mapping[str, float] = field(default_factory=dict)
    max_drop: float | None = None
    max_regression: float | None = None
    baseline: str | None = None
    refuses_unclear_loss: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.min_f1_by_suite, Mapping):
            raise InputError(f"fail_under is {self.min_f1_by_suite!r}; give the minimum F1 by suite name")
        thresholds = {"--max-drop": self.max_drop, "--max-regression": self.max_regression}
        thresholds |= {f"--fail-under {suite}": f1 for suite, f1 in self.min_f1_by_suite.items()}
        for option, value in thresholds.items():
            if value is not None and not 0 <= value <= 100:
                raise InputError(f"{option}: {value:g} is out of range; expected F1 points from 0 to 100")
        if self.max_regression is not None and self.baseline is None:
            raise InputError("--max-regression needs a model to compare with; add --baseline MODEL")

    def __bool__(self) -> bool:
        return bool(self.min_f1_by_suite) or self.max_drop is not None or self.max_regression is not None


@dataclass(frozen=True)
class Check:
    """The outcome of one gate. `suite` is empty for a check of the whole run."""

    model: str
    suite: str
    gate: Literal["fail_under", "max_drop", "max_regression", "answers", "replies"]
    status: Status
    message: str

    def __str__(self) -> str:
        return f"{self.status}: {self.model}{f' on {self.suite}' if self.suite else ''}: {self.message}"


class _ThresholdComparison(NamedTuple):
    """An estimate and its threshold. `test` is the paired difference behind it, if there is one."""

    result: SuiteResult
    gate: Literal["fail_under", "max_drop", "max_regression"]
    measure: str
    value: Estimate
    threshold: float
    question_count: int
    passage_count: int
    test: Difference | None = None


def check_gates(gates: Gates, results_by_model: Mapping[str, Sequence[SuiteResult]]) -> list[Check]:
    """Check each model's results. Too many missing replies fail a run even if no threshold is set.

    Args:
        gates: The thresholds.
        results_by_model: Each model's results, including those on `original`.

    Returns:
        The checks, grouped by model.
    """
    checks: list[Check] = []
    for model, results in results_by_model.items():
        checks += _check_missing_replies(model, results)
        if gates and model != gates.baseline:
            checks += _check_degenerate_model(
                gates, next(result for result in results if result.suite == ORIGINAL)
            )
            checks += _check_thresholds(gates, model, results)
    return checks


def summarize_checks(checks: Sequence[Check]) -> str:
    """Return one line that counts `checks` by status."""
    statuses = [check.status for check in checks]
    counts = [f"{statuses.count(status)} {status}" for status in ("failed", "undecided", "passed")]
    hint = " An undecided check does not fail the run; more questions can decide it."
    return f"Checks: {', '.join(counts)}.{hint if 'undecided' in statuses else ''}"


def _check_missing_replies(model: str, results: Sequence[SuiteResult]) -> Iterator[Check]:
    # The total is that of the score table: `inputs` would count a source once for each of its suites.
    missing_count = sum(result.summary.missing for result in results)
    row_count = sum(result.summary.n for result in results)
    excesses = [
        f"{missing:,} of {total:,} questions of {result.suite}"
        for result in results
        for missing, total in (
            (result.summary.missing, result.summary.n),
            (result.unanswered_inputs, result.inputs),
        )
        if missing >= _MIN_MISSING_COUNT_PER_SUITE and missing > _MAX_MISSING_FRACTION_PER_SUITE * total
    ]
    if missing_count > _MAX_MISSING_FRACTION * row_count:
        excesses.insert(0, f"{missing_count:,} of {row_count:,} questions")
    if excesses:
        message = f"{excesses[0]} got no usable reply, too many for a verdict"
        yield Check(model, "", "replies", "failed", message)


def _check_degenerate_model(gates: Gates, original_result: SuiteResult) -> Iterator[Check]:
    """Fail a model that scores at chance level, which no drop or regression threshold would detect."""
    f1_by_kind = original_result.f1_by_kind
    min_f1 = min(gates.min_f1_by_suite.get(ORIGINAL) or 100, MIN_WORKING_F1)
    if "span" in f1_by_kind or len(f1_by_kind) == 1:
        f1 = f1_by_kind.get("span", original_result.f1.mean)
        is_degenerate = f1 < min_f1
        message = f"{f1:.1f} F1 where there is an answer to give is under {min_f1:g}"
    else:
        is_degenerate = sum(f1_by_kind.values()) <= 100
        message = "its F1 is no better than a constant answer's"
    if is_degenerate:
        yield Check(
            original_result.model, ORIGINAL, "answers", "failed", f"{message}, so it cannot pass any gate"
        )


def _check_thresholds(gates: Gates, model: str, results: Sequence[SuiteResult]) -> Iterator[Check]:
    for suite in sorted(gates.min_f1_by_suite.keys() - {result.suite for result in results}):
        yield Check(
            model, suite, "fail_under", "failed", "no question suits it, so its F1 could not be checked"
        )
    if gates.max_drop is not None and not any(result.drop for result in results):
        yield Check(model, "", "max_drop", "undecided", "no suite has changed questions that it can answer")
    comparisons = [comparison for result in results for comparison in _generate_comparisons(gates, result)]
    # `original` gets half of `ALPHA`, so that its statistical power does not depend on the number of suites.
    group_keys = [comparison.result.suite == ORIGINAL for comparison in comparisons]
    for comparison, group_key in zip(comparisons, group_keys, strict=True):
        alpha = ALPHA / len(set(group_keys)) / group_keys.count(group_key)
        is_strict = gates.refuses_unclear_loss and group_key and comparison.gate == "max_regression"
        yield _evaluate_comparison(comparison, alpha, is_strict)


def _generate_comparisons(gates: Gates, result: SuiteResult) -> Iterator[_ThresholdComparison]:
    summary, drop, difference = result.summary, result.drop, result.difference
    if (min_f1 := gates.min_f1_by_suite.get(result.suite)) is not None:
        counts = summary.n - summary.missing, summary.passages
        yield _ThresholdComparison(result, "fail_under", "F1", result.f1, min_f1, *counts)
    if gates.max_drop is not None and drop and result.edit_scores:
        value = Estimate(drop.mean, drop.low, drop.high)
        counts = _count_questions_and_passages(result.edit_scores[0].examples)
        yield _ThresholdComparison(result, "max_drop", "drop", value, gates.max_drop, *counts, drop)
    if gates.max_regression is not None and difference and result.compared_examples:
        measure, value = f"regression from {gates.baseline}", _negate_estimate(difference)
        counts = _count_questions_and_passages(result.compared_examples)
        yield _ThresholdComparison(
            result, "max_regression", measure, value, gates.max_regression, *counts, difference
        )


def _count_questions_and_passages(examples: Sequence[Example]) -> tuple[int, int]:
    return len(examples), count_passages(examples)


def _negate_estimate(value: Estimate | Difference) -> Estimate:
    """Negate `value` by subtraction, which avoids printing -0.0."""
    return Estimate(0 - value.mean, 0 - value.high, 0 - value.low)


def _evaluate_comparison(comparison: _ThresholdComparison, alpha: float, is_strict: bool) -> Check:
    """Fail if the report's interval, widened to level `alpha`, lies entirely beyond the threshold.

    If `is_strict`, an estimate beyond the threshold is enough.
    """
    result, gate, measure, value, threshold, question_count, passage_count, test = comparison
    is_significant = test is None or test.significant or test.p_value / 2 <= alpha
    is_minimum = gate == "fail_under"
    loss, max_loss = (_negate_estimate(value), -threshold) if is_minimum else (value, threshold)
    # A degenerate model's interval is not widened, so that it also fails on small samples.
    is_degenerate = result.f1.mean < MIN_WORKING_F1
    status: Status = "passed" if loss.high <= max_loss else "undecided"
    if is_significant and (loss if is_degenerate else widen_interval(loss, alpha)).low > max_loss:
        status = "failed"
    failing_relation, passing_relation = ("under", "at least") if is_minimum else ("over", "at most")
    message_by_status = {
        "failed": f"is {failing_relation} {threshold:g}",
        "passed": f"is {passing_relation} {threshold:g}",
        "undecided": f"may be {failing_relation} {threshold:g}: "
        f"too few questions ({question_count:,}) to decide"
        + _describe_passages_needed(passage_count, widen_interval(loss, alpha), loss, max_loss),
    }
    message = message_by_status[status]
    if is_strict and status == "undecided" and loss.mean > max_loss:
        status, message = "failed", f"{message_by_status['failed']}, which fails even if it could be chance"
    return Check(result.model, result.suite, gate, status, f"the {measure}, {value}, {message}")


def _describe_passages_needed(passage_count: int, widened: Estimate, loss: Estimate, max_loss: float) -> str:
    """Assume that the mean of `loss` stays, and its interval narrows with the root of `passage_count`."""
    half_width = loss.high - loss.mean if loss.mean <= max_loss else loss.mean - widened.low
    ratio = half_width / max(abs(max_loss - loss.mean), 1e-9)
    if not 1 < ratio < _MAX_EXTRAPOLATION:
        return ""
    count = passage_count * ratio**2
    step = 10 ** max(int(math.log10(count)) - 1, 0)
    return f"; about {math.ceil(count / step) * step:,} passages would, where it has {passage_count:,}"
