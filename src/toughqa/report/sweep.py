"""A sweep's report: mean and standard deviation of F1 over seeds, and F1 against training size."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, stdev
from typing import Self

from matplotlib.figure import Figure

from toughqa.data.file_io import write_lines
from toughqa.data.json_files import write_json
from toughqa.report.exports import format_csv, format_markdown_table, save_exports
from toughqa.report.latex import format_latex_table
from toughqa.report.page import render_template
from toughqa.report.plotting import FIGURE_WIDTH, GRID_COLOR, add_legend, get_series_styles, render_svg
from toughqa.report.table import BETTER_MARKER, WORSE_MARKER
from toughqa.scoring.intervals import apply_holm_correction, compute_paired_t_test
from toughqa.suites.suite import ORIGINAL, ROBUST_TUNING, TUNING
from toughqa.utils.errors import InputError

TUNING_PART_SETTING = "tuning part"
_TUNING_SUITES = (ROBUST_TUNING, TUNING)
_UNRANKED_NOTE = "The rows are grouped by tuning part. Those scores do not compare, so none is the best."
_NOTES = (
    "Mean F1 ± the standard deviation over seeds.",
    "Brackets hold the difference from the first row over their shared seeds, and a paired t-test's p-value.",
    f"{BETTER_MARKER} {WORSE_MARKER} The difference survives Holm's correction over all pairs of rows.",
)


@dataclass(frozen=True)
class JobGroup:
    """Jobs that differ only in their seed. `f1` is keyed by seed and then by suite."""

    settings: Mapping[str, object]
    examples: int
    f1: dict[int, dict[str, float]]

    def list_f1_scores(self, suite: str) -> list[float]:
        """Return the F1 on `suite` of each seed that was evaluated on it."""
        return [scores[suite] for scores in self.f1.values() if suite in scores]

    def is_comparable(self, other: Self, suite: str) -> bool:
        """Return whether `suite` has the same rows here as in `other`. A mixture may have its own tuning."""
        tuning_parts = {group.settings.get(TUNING_PART_SETTING) for group in (self, other)}
        return suite not in _TUNING_SUITES or len(tuning_parts) == 1


@dataclass
class SweepPoint:
    """One group's F1 on one suite. `spread` is the standard deviation over seeds, or `None` for one seed.

    `difference` is from the first group, over the seeds that both have. It needs two of them.
    """

    settings: str
    examples: int
    suite: str
    seeds: int
    f1: float
    spread: float | None
    difference: float | None = None
    p_value: float | None = None
    significant: bool = False

    def __str__(self) -> str:
        spread = "" if self.spread is None else f" ± {self.spread:.1f}"
        if self.difference is None:
            return f"{self.f1:.1f}{spread}"
        marker = (BETTER_MARKER if self.difference > 0 else WORSE_MARKER) if self.significant else ""
        return f"{self.f1:.1f}{spread} ({self.difference:+z.1f}, p = {self.p_value:.2g}) {marker}".strip()


def save_sweep(groups: Sequence[JobGroup], suites: Sequence[str], output_directory: Path) -> None:
    """Write sweep.json, sweep.html and the exports of its table.

    Args:
        groups: The sweep's jobs, grouped by settings.
        suites: The suites to show, of which the first ranks the groups; if empty, the tuning suites and
            `original`.
        output_directory: The directory to write to.

    Raises:
        InputError: If no job was evaluated on one of `suites`.
    """
    available_suites = {suite for group in groups for scores in group.f1.values() for suite in scores}
    if unknown_suites := set(suites) - available_suites:
        choices = ", ".join(sorted(available_suites))
        raise InputError(f"the sweep has no suite named {min(unknown_suites)!r}; choose from {choices}")
    selected_suites = list(dict.fromkeys(suites)) or [
        suite for suite in (*_TUNING_SUITES, ORIGINAL) if suite in available_suites
    ]
    ranked_groups = sorted(groups, key=lambda group: -mean(group.list_f1_scores(selected_suites[0]) or [0]))
    is_ranked = all(group.is_comparable(groups[0], selected_suites[0]) for group in groups)
    if not is_ranked:
        ranked_groups.sort(key=lambda group: str(group.settings[TUNING_PART_SETTING]))
    notes = _NOTES if is_ranked else (*_NOTES, _UNRANKED_NOTE)
    labels = _format_group_labels(ranked_groups)
    grid = [
        [_summarize_group(group, ranked_groups[0], label, suite) for suite in selected_suites]
        for label, group in zip(labels, ranked_groups, strict=True)
    ]
    points = [point for row in grid for point in row if point]
    _mark_significant_points(points, len(groups))
    rows = [["settings", "examples", "seeds", *selected_suites]] + [
        [label, f"{group.examples:,}", str(len(group.f1)), *(str(point or "") for point in row)]
        for label, group, row in zip(labels, ranked_groups, grid, strict=True)
    ]
    exports = {
        "Markdown": format_markdown_table(rows, notes),
        "CSV": format_csv([list(vars(points[0])), *(list(vars(point).values()) for point in points)]),
        "LaTeX": format_latex_table(rows, notes, "toughqa-sweep"),
    }
    figures = [
        (f"{suite} against training size", render_svg(partial(_draw_learning_curves, points, suite)))
        for suite in (selected_suites if len({group.examples for group in groups}) > 1 else [])
    ]
    ranking_points = [point for point in points if point.suite == selected_suites[0]]
    decision = _describe_decision(ranking_points) if is_ranked else [_UNRANKED_NOTE]
    write_json(output_directory / "sweep.json", [vars(point) for point in points])
    save_exports(exports, output_directory)
    page = render_template(
        "sweep.html",
        title="Sweep",
        decision=decision,
        rows=rows,
        notes=notes,
        figures=figures,
        exports=exports,
    )
    write_lines(output_directory / "sweep.html", [page])


def _mark_significant_points(points: Sequence[SweepPoint], group_count: int) -> None:
    """The data chose the first row, so the correction counts every pair of groups, not only its own."""
    tested = [point for point in points if point.p_value is not None]
    p_values = [point.p_value or 0 for point in tested]
    p_values += [1.0] * math.ceil(len(tested) * (group_count / 2 - 1))
    for point, significant in zip(tested, apply_holm_correction(p_values), strict=False):
        point.significant = significant


def _describe_decision(points: Sequence[SweepPoint]) -> list[str]:
    """`points` are those of the suite that ranks the groups, the best first."""
    best, *others = points
    sentences = [f"The best on {best.suite} is {best.settings}, with {best.examples:,} examples: {best} F1."]
    if others and all(point.significant for point in others):
        sentences.append("It is ahead of every other setting, beyond the chance of seeds.")
    elif any(point.p_value is not None for point in others):
        count = sum(not point.significant for point in others)
        sentences.append(f"There is no clear winner: {count} of the {len(others)} others could be as good.")
    elif others:
        sentences.append("The others share fewer than two seeds with it, so the ranking is not tested.")
    if best.suite not in _TUNING_SUITES:
        sentences.append("Choose by a tuning score: a test score that guides a choice is no longer a test.")
    return sentences


def _format_group_labels(groups: Sequence[JobGroup]) -> list[str]:
    """Label each group with its mixture and the settings that vary (`parts.*` within that mixture)."""
    labels = []
    for group in groups:
        mixture = group.settings["mixture"]
        same_mixture_groups = [other for other in groups if other.settings["mixture"] == mixture]
        differing_settings = (
            f"{key}={value}"
            for key, value in group.settings.items()
            if key != "mixture"
            and any(
                other.settings.get(key) != value
                for other in (same_mixture_groups if key.startswith("parts.") else groups)
            )
        )
        labels.append(" ".join([str(mixture), *differing_settings]))
    return labels


def _summarize_group(group: JobGroup, best: JobGroup, label: str, suite: str) -> SweepPoint | None:
    if not (scores := group.list_f1_scores(suite)):
        return None
    point = SweepPoint(
        label, group.examples, suite, len(scores), mean(scores), stdev(scores) if scores[1:] else None
    )
    differences = [
        f1[suite] - best.f1[seed][suite]
        for seed, f1 in group.f1.items()
        if suite in f1 and suite in best.f1.get(seed, {})
    ]
    if group is not best and differences[1:] and group.is_comparable(best, suite):
        point.difference, point.p_value = mean(differences), compute_paired_t_test(differences)
    return point


def _draw_learning_curves(points: Sequence[SweepPoint], suite: str) -> Figure:
    series_styles = get_series_styles(dict.fromkeys(point.settings for point in points))
    figure = Figure(figsize=(FIGURE_WIDTH, 2.8 + 0.18 * len(series_styles)), layout="constrained")
    axes = figure.subplots()
    for label, (color, marker) in series_styles.items():
        coordinates = [
            (p.examples, p.f1, p.spread or 0) for p in points if (p.settings, p.suite) == (label, suite)
        ]
        if coordinates:
            sizes, scores, spreads = zip(*sorted(coordinates), strict=True)
            axes.errorbar(sizes, scores, spreads, color=color, marker=marker, markersize=4)
    axes.set(xlabel="training examples", ylabel="F1 ± its standard deviation")
    axes.grid(color=GRID_COLOR, linewidth=0.6)
    add_legend(figure, series_styles)
    return figure
