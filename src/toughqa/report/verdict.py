"""Summarizes each model's results in prose: weaknesses, remedies and a comparison with the reference."""

from dataclasses import dataclass
from statistics import mean

from toughqa.evaluation.suite_result import SuiteResult
from toughqa.report.audit_result import AuditResult
from toughqa.report.wording import format_truncated_list
from toughqa.suites.suite import ORIGINAL, SuiteCard

_MAX_WEAKNESSES = 3


@dataclass(frozen=True)
class Weakness:
    """A suite on which F1 drops. `evidence` states the drop, and `remedy` recommends training data."""

    suite: str
    description: str
    evidence: str
    remedy: str


@dataclass(frozen=True)
class Verdict:
    """The text of one model's entry in the report's Weaknesses section."""

    model: str
    summary: str
    comparison: str
    weaknesses: list[Weakness]
    remarks: list[str]


def build_verdicts(audit_result: AuditResult) -> list[Verdict]:
    """Return one verdict per trained model in `audit_result`."""
    return [
        _build_verdict(audit_result, model)
        for model in audit_result.models
        if model not in audit_result.untrained_models
    ]


def _build_verdict(audit_result: AuditResult, model: str) -> Verdict:
    original = audit_result.get_result(model, ORIGINAL)
    f1, answered_count = original.f1, original.summary.n - original.summary.missing
    summary = (
        f"Scores {f1.mean:.1f} F1 ({f1.low:.1f} to {f1.high:.1f}) on {answered_count:,} unchanged questions. "
        f"It {original.policy}."
    )
    if original.has_impossible_rows:
        summary += f" That policy cannot answer {original.impossible_rows:,} of them."
    weaknesses = _find_weaknesses(audit_result, model)
    if not weaknesses and any(suite.sources for suite in audit_result.suites):
        summary += " With this many questions, no drop stands out from chance."
    return Verdict(
        model,
        summary,
        compare_with_reference(audit_result, model),
        weaknesses,
        _build_remarks(audit_result, model),
    )


def _find_weaknesses(audit_result: AuditResult, model: str) -> list[Weakness]:
    """Return the top drops, one per family: significant ones first, then by descending lower bound."""
    results = [(suite.card, audit_result.get_result(model, suite.card.name)) for suite in audit_result.suites]
    drops = [(result.drop, card, result) for card, result in results if result.drop and result.drop.low > 0]
    weakness_by_family: dict[str, Weakness] = {}
    for drop, card, result in sorted(drops, key=lambda entry: (not entry[0].significant, -entry[0].low)):
        original_f1 = result.original_f1 or 0.0
        evidence = (
            f"F1 falls from {original_f1:.1f} to {max(original_f1 - drop.mean, 0):.1f} on {result.pairs:,} "
            f"questions: a drop of {drop.mean:.1f} points (95% interval {drop.low:.1f} to {drop.high:.1f}). "
            + ("That is beyond chance." if drop.significant else "Among so many suites, it could be chance.")
        )
        weakness = Weakness(
            card.name, card.description, evidence, _recommend_remedy(audit_result, card, result)
        )
        weakness_by_family.setdefault(card.summary_family, weakness)
    return list(weakness_by_family.values())[:_MAX_WEAKNESSES]


def compare_with_reference(audit_result: AuditResult, model: str) -> str:
    """Describe the suites on which a model is significantly better or worse than the reference model.

    Args:
        audit_result: The scores.
        model: The model's name.

    Returns:
        One sentence, or an empty string for the reference model and for untrained models.
    """
    if model == audit_result.reference or model in audit_result.untrained_models:
        return ""
    differences = sorted(
        (result.difference.mean, f"{result.suite} ({result.difference.mean:+.0f})")
        for result in audit_result.results_by_model[model]
        if result.difference
        and result.difference.significant
        and _is_fair_comparison(result, audit_result.get_result(audit_result.reference, result.suite))
    )
    better = (
        format_truncated_list([text for difference, text in reversed(differences) if difference > 0])
        or "no suite"
    )
    worse = format_truncated_list([text for difference, text in differences if difference < 0]) or "no suite"
    return (
        f"Beyond chance, {model} is better than {audit_result.reference} on {better}; it is worse on {worse}."
    )


def _build_remarks(audit_result: AuditResult, model: str) -> list[str]:
    results = audit_result.results_by_model[model]
    scorable_results = sorted(
        (result for result in results if not result.has_impossible_rows), key=lambda result: result.f1.mean
    )
    original_f1_low = audit_result.get_result(model, ORIGINAL).f1.low
    items_by_label = {
        "Low scores on suites that have no originals to compare with": [
            f"{result.suite} ({result.f1.mean:.0f} F1)"
            for result in scorable_results
            if not result.drop and result.f1.high < original_f1_low
        ],
        "Not judged, since its policy cannot give the answers": [
            result.suite for result in results if result.has_impossible_rows and not result.drop
        ],
        "Questions without a usable reply": [
            f"{result.summary.missing} in {result.suite}" for result in results if result.summary.missing
        ],
    }
    return [f"{label}: {format_truncated_list(items)}." for label, items in items_by_label.items() if items]


def _is_fair_comparison(result: SuiteResult, reference_result: SuiteResult) -> bool:
    """Return whether the difference is due neither to the decoding policies nor to a constant answer."""
    higher, lower = sorted((result, reference_result), key=lambda candidate: -candidate.f1.mean)
    if result.has_impossible_rows or reference_result.has_impossible_rows:
        return result.impossible_rows == reference_result.impossible_rows
    return not result.balanced_f1 or higher.headline_f1.mean > lower.headline_f1.high


def _recommend_remedy(audit_result: AuditResult, card: SuiteCard, result: SuiteResult) -> str:
    """Recommend a model only if it measures better on this suite and no worse on `original`."""
    original = audit_result.get_result(result.model, ORIGINAL)
    candidates = [
        model
        for model in audit_result.models
        if model not in (*audit_result.leaked_models, *audit_result.untrained_models)
        and audit_result.get_result(model, card.name).headline_f1.low > result.headline_f1.high
        and audit_result.get_result(model, ORIGINAL).f1.high > original.f1.low
    ]
    if not candidates:
        training_data = (
            f"the rows of `toughqa augment --method {card.name}`" if card.coverage else "rows of this kind"
        )
        return (
            f"No remedy is measured in this report. To test one, train with {training_data} added, "
            "and audit the new model with this one as `--baseline`."
        )
    # Average over related suites, because a model can overfit to one attack and fail on its variants.
    related_suites = [
        suite.card.name for suite in audit_result.suites if suite.card.summary_family == card.summary_family
    ]
    best_model = max(
        candidates,
        key=lambda model: mean(
            audit_result.get_result(model, name).headline_f1.mean for name in related_suites
        ),
    )
    regressed_suites = [
        current.suite
        for current in audit_result.results_by_model[result.model]
        if not current.has_impossible_rows
        and audit_result.get_result(best_model, current.suite).headline_f1.high < current.headline_f1.low
    ]
    regression_note = (
        f" It is worse on {format_truncated_list(regressed_suites)}." if regressed_suites else ""
    )
    f1 = audit_result.get_result(best_model, card.name).f1.mean
    return f"Try what {best_model} was trained on: it scores {f1:.1f} here.{regression_note}"
