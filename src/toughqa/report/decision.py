"""The sentences that open a report: which model is best at what, and what it gives up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from toughqa.evaluation.families import compare_family
from toughqa.report.attacks import describe_attacks
from toughqa.report.audit_result import AuditResult
from toughqa.report.hardening import AFTER
from toughqa.report.overview import FamilyRow, Overview
from toughqa.report.wording import format_truncated_list
from toughqa.scoring.intervals import ALPHA
from toughqa.suites.suite import ORIGINAL, UNCHANGED_FAMILY

_MAX_LEADERS = 3


def describe_decision(audit_result: AuditResult, overview: Overview) -> list[str]:
    """Return a headline and the sentences that support it, for `audit_result` and its `overview`."""
    if audit_result.hardening:
        return list(_describe_hardening(audit_result, overview))
    attacks = describe_attacks(audit_result)
    describe = _describe_comparison if overview.is_comparison else _describe_one_model
    sentences = list(describe(audit_result, overview))
    return attacks + sentences[1:] if attacks and len(overview.rows) == 2 else sentences + attacks


def _describe_one_model(audit_result: AuditResult, overview: Overview) -> Iterator[str]:
    (model,) = overview.models
    if audit_result.is_unlabeled:
        shares = [(result.changed, result.suite) for result in audit_result.results if result.changed]
        for share, suite in sorted(shares, reverse=True)[:_MAX_LEADERS]:
            yield f"Under {suite}, {share} percent of its answers change."
    elif losses := _format_changes(overview.rows, model, -1):
        yield f"It is weak against {losses}."
    elif any(row.changes for row in overview.rows):
        yield "With this many questions, no weakness stands out from chance."
    if not audit_result.is_unlabeled:
        original = audit_result.get_result(model, ORIGINAL)
        yield f"{audit_result.format_label(model)} scores {original.f1} F1 on the unchanged questions."


def _describe_hardening(audit_result: AuditResult, overview: Overview) -> Iterator[str]:
    failed = [check for check in audit_result.checks if check.status == "failed"]
    yield "The gate refused the hardened model." if failed else "The hardened model passed the gate."
    yield from (f"On {check.suite}, {check.message}." for check in failed[:2])
    gains, losses = (_format_changes(overview.rows, AFTER, sign) or "no family" for sign in (1, -1))
    yield f"Beyond chance, it gains on {gains}, and loses on {losses}."
    for check in audit_result.checks:
        if check.suite == ORIGINAL and check.status != "failed":
            yield f"On the unchanged questions, {check.message}."


def _describe_comparison(audit_result: AuditResult, overview: Overview) -> Iterator[str]:
    """A model leads a family if it has the largest gain there, and that gain is beyond chance."""
    reference, *others = overview.models
    eligible = [model for model in others if model not in audit_result.leaked_models]
    best_by_family = {row.name: _find_best_model(row, reference, eligible) for row in overview.rows}
    rows_by_leader: dict[str, list[FamilyRow]] = defaultdict(list)
    for row in overview.rows:
        if (best := best_by_family[row.name]) != reference and row.changes[best].significant:
            rows_by_leader[best].append(row)
    leaders = sorted(rows_by_leader, key=lambda m: -sum(row.changes[m].mean for row in rows_by_leader[m]))
    costs = {model: list(_list_costs(overview, model, best_by_family)) for model in leaders}
    unanswered = {
        model: [row.name for row in overview.rows if row.is_measured and row.get_f1(model) is None]
        for model in leaders
    }
    if not leaders:
        yield f"No model is clearly better than {reference}."
    elif winner := next((model for model in leaders if not (costs[model] or unanswered[model])), None):
        yield f"Use {winner}: it is ahead of {reference}, and clearly behind no model."
    else:
        yield "No model is best at everything."
    for model in leaders[:_MAX_LEADERS]:
        cost = format_truncated_list([text for _, text in sorted(costs[model], reverse=True)])
        sentences = [f"{model} is best on {_format_changes(rows_by_leader[model], model, 1)}."]
        sentences += [f"It gives up {cost}."] if cost else []
        sentences += [f"It cannot answer {', '.join(unanswered[model])}."] if unanswered[model] else []
        yield " ".join(sentences if sentences[1:] else [*sentences, "It gives up nothing beyond chance."])
    for model in eligible if not leaders else []:
        if losses := _format_changes(overview.rows, model, -1):
            yield f"{model} is worse on {losses}."


def _find_best_model(row: FamilyRow, reference: str, models: Iterable[str]) -> str:
    gains = {reference: 0.0} | {model: row.changes[model].mean for model in models if model in row.changes}
    return max(gains, key=gains.__getitem__)


def _list_costs(
    overview: Overview, model: str, best_by_family: dict[str, str]
) -> Iterator[tuple[float, str]]:
    """Yield each family in which `model` is behind the best one, after correcting for that selection too."""
    test_count = len(overview.rows) * (len(overview.models) - 1)
    for row in overview.rows:
        best = best_by_family[row.name]
        gap = None if best == model else compare_family(row.results[best], row.results[model])
        is_marked_loss = (
            model in row.changes and row.changes[model].significant and row.changes[model].mean < 0
        )
        if gap and gap.mean > 0 and (is_marked_loss or gap.p_value * test_count <= ALPHA):
            yield gap.mean, f"{_format_family(row)} ({gap.mean:.0f} behind {best})"


def _format_changes(rows: Iterable[FamilyRow], model: str, sign: int) -> str:
    """List the significant changes of `model` that have `sign`: the unchanged questions, then by size."""
    changes = [
        (row.name == UNCHANGED_FAMILY, sign * change.mean, f"{_format_family(row)} ({change.mean:+.0f} F1)")
        for row in rows
        if (change := row.changes.get(model)) and change.significant and sign * change.mean > 0
    ]
    return format_truncated_list([text for *_, text in sorted(changes, reverse=True)])


def _format_family(row: FamilyRow) -> str:
    return f"the {row.name.lower()}" if row.name == UNCHANGED_FAMILY else row.name
