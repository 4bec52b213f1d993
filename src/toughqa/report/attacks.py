"""An attack's summary as a sentence, a figure and the content of attack.json and attacks.jsonl."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from matplotlib.figure import Figure

from toughqa.data.rows import Row, to_row
from toughqa.evaluation.attacks import AttackSummary
from toughqa.report.audit_result import AuditResult
from toughqa.report.plotting import FIGURE_WIDTH, GRID_COLOR, add_legend, get_series_styles
from toughqa.scoring.intervals import Estimate


def describe_attacks(audit_result: AuditResult) -> list[str]:
    """Return `describe_attack` for each attacked model of `audit_result`."""
    return [describe_attack(*item, audit_result.is_unlabeled) for item in audit_result.attacks.items()]


def describe_attack(model: str, summary: AttackSummary, is_unlabeled: bool) -> str:
    """Return the sentences on `summary` for `model`. If `is_unlabeled`, no answer is called correct."""
    if summary.success_rate:
        verb, noun = ("changed", "answers") if is_unlabeled else ("broke", "correct answers")
        text = (
            f"Within {summary.curve[-1].budget} queries each, the attack {verb} {summary.broken:,} of "
            f"{model}'s {summary.correct:,} {noun}: {summary.success_rate} percent."
        )
    elif summary.queries:
        text = f"{model} replied to no edit, so the attack has no success rate."
    else:
        text = f"{model} answered no question correctly, so there was nothing to attack."
    if summary.queries_per_success:
        text += f" A success took {summary.queries_per_success} queries."
    if summary.not_editable:
        text += (
            f" {summary.not_editable:,} could not be edited, since they have no span or are not in English."
        )
    if summary.unanswered_queries:
        text += f" {summary.unanswered_queries:,} of the {summary.queries:,} queries got no usable reply."
    if summary.unanswered:
        text += f" {summary.unanswered:,} questions are left out for missing replies."
    return text


def generate_attack_rows(audit_result: AuditResult) -> Iterator[Row]:
    """Yield the rows of attacks.jsonl for `audit_result`. Those of unlabeled data have no label column."""
    for example in audit_result.successful_attacks:
        row = to_row(example)
        if audit_result.is_unlabeled:
            del row["answers"], row["kind"]
            row["original_prediction"] = example.answers[0].text
        yield row


def serialize_attack(value: object) -> object:
    """Convert `value`, a summary or a part of one, to JSON. An estimate has `mean`, `low` and `high`."""
    if isinstance(value, Estimate):
        return value._asdict()
    if isinstance(value, list):
        return list(map(serialize_attack, value))
    return (
        {key: serialize_attack(item) for key, item in vars(value).items()} if is_dataclass(value) else value
    )


def draw_budget_curves(audit_result: AuditResult) -> Figure:
    """Draw the F1 of each attacked model of `audit_result` against the query budget."""
    figure = Figure(figsize=(FIGURE_WIDTH, 3), layout="constrained")
    axes, series_styles = figure.subplots(), get_series_styles(audit_result.models)
    for model, (color, marker) in series_styles.items():
        curve = audit_result.attacks[model].curve
        positions = range(len(curve))
        axes.plot(positions, [point.f1.mean for point in curve], color=color, marker=marker, markersize=4)
        lows, highs = [point.f1.low for point in curve], [point.f1.high for point in curve]
        axes.fill_between(positions, lows, highs, color=color, alpha=0.15, linewidth=0)
        axes.set_xticks(positions, [str(point.budget) for point in curve])
    axes.set(ylim=(0, 100), xlabel="Queries for each question", ylabel="F1 with 95% interval")
    axes.grid(axis="y", color=GRID_COLOR, linewidth=0.6)
    axes.spines[:].set_visible(False)
    add_legend(figure, series_styles, audit_result.format_label)
    return figure
