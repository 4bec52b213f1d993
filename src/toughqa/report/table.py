"""The suite-by-model score table as plain text cells, shared by all output formats."""

from toughqa.evaluation.suite_result import SuiteResult
from toughqa.report.audit_result import AuditResult
from toughqa.report.hardening import AFTER
from toughqa.scoring.intervals import Estimate

BETTER_MARKER, WORSE_MARKER, IMPOSSIBLE_MARKER, QUESTION_RESAMPLING_MARKER = "▲", "▼", "†", "*"
CHANGE_COLUMNS = ("paired change", "trained on")


def format_markers(result: SuiteResult) -> str:
    """Return the markers of `result` for a significant difference, impossible rows and missing replies."""
    difference = result.difference
    sign = (
        (BETTER_MARKER if difference.mean > 0 else WORSE_MARKER)
        if difference and difference.significant
        else ""
    )
    missing = f" ({result.summary.missing:,} missing)" if result.summary.missing else ""
    return (sign + (IMPOSSIBLE_MARKER if result.has_impossible_rows else "") + missing).strip()


def format_row_count(result: SuiteResult) -> str:
    """Return the row count of `result`, marked if its interval was resampled by question."""
    return f"{result.summary.n:,}" + (
        QUESTION_RESAMPLING_MARKER if result.summary.resampled == "questions" else ""
    )


def build_table(audit_result: AuditResult) -> list[list[str]]:
    """Return a header row, and then one row per suite in `audit_result`."""
    rows = [["suite", "n", *map(audit_result.format_label, audit_result.models)]]
    for suite in audit_result.suites:
        results = [audit_result.get_result(model, suite.card.name) for model in audit_result.models]
        cells = [_format_score_cell(result) for result in results]
        rows.append([suite.card.name, format_row_count(results[0]), *cells])
    if not audit_result.hardening:
        return rows
    changes = [describe_change(audit_result, suite.card.name) for suite in audit_result.suites]
    return [[*row, *cells] for row, cells in zip(rows, [CHANGE_COLUMNS, *changes], strict=True)]


def describe_change(audit_result: AuditResult, suite: str) -> tuple[str, str]:
    """Return the cells of `CHANGE_COLUMNS` for `suite` in the hardening of `audit_result`."""
    difference = audit_result.get_result(AFTER, suite).difference
    return (
        str(Estimate(difference.mean, difference.low, difference.high)) if difference else "",
        "yes" if suite in audit_result.trained_suites else "no",
    )


def _format_score_cell(result: SuiteResult) -> str:
    balanced = (
        f"(b {result.balanced_f1.mean:.0f})" if result.balanced_f1 and not result.has_impossible_rows else ""
    )
    return " ".join(
        filter(None, [str(result.f1), format_markers(result), balanced, format_free_text(result)])
    )


def format_free_text(result: SuiteResult) -> str:
    """Return the other measures of `result`, if it was scored as free text."""
    if not (result.containment and result.plain_f1):
        return ""
    exact_match = result.summary.exact_match
    return (
        f"(contains {result.containment.mean:.0f}, plain {result.plain_f1.mean:.0f}, exact {exact_match:.0f})"
    )


def build_legend(audit_result: AuditResult) -> list[str]:
    """Return one line for each notation that the table of `audit_result` uses."""
    lines = ["F1 with its 95% interval, resampled by source passage."]
    if audit_result.is_free_text:
        lines.append(
            "A reply that contains the answer counts as 100 F1. Beside it: the percentage that contain it, "
            "the plain F1, and exact match."
        )
    if len(audit_result.models) > 1:
        lines.append(
            f"{BETTER_MARKER} {WORSE_MARKER} Better or worse than {audit_result.reference}, "
            "after Holm's correction."
        )
    if any(result.has_impossible_rows for result in audit_result.results):
        lines.append(
            f"{IMPOSSIBLE_MARKER} The model's decoding policy cannot give some or all of the right answers."
        )
    if any(result.balanced_f1 for result in audit_result.results):
        lines.append(
            "(b) Balanced: each kind of label weighs the same, so a constant answer gets 50 at most."
        )
    if any(result.summary.resampled == "questions" for result in audit_result.results):
        lines.append(
            f"{QUESTION_RESAMPLING_MARKER} Too few passages: resampled by question, "
            "so it holds for these passages only."
        )
    return lines
