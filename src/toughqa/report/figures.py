"""The report's SVG figures: F1 with intervals for groups of suites, and the distribution shift."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from toughqa.report.attacks import draw_budget_curves
from toughqa.report.audit_result import AuditResult
from toughqa.report.plotting import FIGURE_WIDTH, GRID_COLOR, add_legend, get_series_styles, render_svg
from toughqa.report.shift_figure import draw_shift_figure

_SIMILARITY_LEVELS = ("minimal", "low", "moderate", "high")
_TITLE_AND_SUITE_PATTERNS_BY_FIGURE = {
    "distractors": (
        "Distractor similarity",
        [
            *("original", *(f"distractor_{level}" for level in _SIMILARITY_LEVELS)),
            *("curated_original", *(f"curated_distractor_{level}" for level in _SIMILARITY_LEVELS)),
        ],
    ),
    "checklist": (
        "CheckList categories",
        [
            "*negation",
            "*named_entity",
            "imperative",
            "*numerical",
            "*_statements",
            "true_false*",
            "checklist_*",
        ],
    ),
    "rewrites": (
        "Validation, paraphrase and contrast",
        ["original", "paraphrase", "contrast", "curated_original", "curated_paraphrase", "curated_contrast"],
    ),
    "all": ("All sets", ["*"]),
}
FIGURE_NAMES = ("attack", *_TITLE_AND_SUITE_PATTERNS_BY_FIGURE, "shift")


@dataclass(frozen=True)
class RenderedFigure:
    """A figure as SVG text. `name` is its file name without the extension."""

    name: str
    title: str
    svg: str


def draw_figures(audit_result: AuditResult) -> Iterator[RenderedFigure]:
    """Yield each figure for which `audit_result` has data."""
    if audit_result.attacks:
        yield RenderedFigure(
            "attack", "F1 under attack", render_svg(partial(draw_budget_curves, audit_result))
        )
    all_suite_names = [suite.card.name for suite in audit_result.suites]
    for name, (title, patterns) in _TITLE_AND_SUITE_PATTERNS_BY_FIGURE.items():
        suite_names = list(
            dict.fromkeys(
                suite for pattern in patterns for suite in all_suite_names if fnmatchcase(suite, pattern)
            )
        )
        if name == "all" or any(not suite.endswith("original") for suite in suite_names):
            yield RenderedFigure(
                name, title, render_svg(partial(_draw_f1_intervals, audit_result, suite_names))
            )
    if audit_result.shift:
        yield RenderedFigure(
            "shift",
            "Distribution shift",
            render_svg(partial(draw_shift_figure, audit_result, audit_result.shift)),
        )


def _draw_f1_intervals(audit_result: AuditResult, suite_names: list[str]) -> Figure:
    model_count = len(audit_result.models)
    figure = Figure(
        figsize=(FIGURE_WIDTH, 1.0 + 0.1 * model_count + len(suite_names) * (0.14 + 0.075 * model_count)),
        layout="constrained",
    )
    axes, series_styles = (
        figure.subplots(),
        get_series_styles(audit_result.models, audit_result.untrained_models),
    )
    for model_index, (model, (color, marker)) in enumerate(series_styles.items()):
        results = [audit_result.get_result(model, suite) for suite in suite_names]
        mean, low, high = np.array([result.f1 for result in results]).T
        y = np.arange(len(suite_names)) + 0.8 * ((model_index + 0.5) / model_count - 0.5)
        axes.hlines(y, low, high, color, linewidth=1.2)
        fill_colors = ["white" if result.has_impossible_rows else color for result in results]
        axes.scatter(mean, y, 22, fill_colors, marker=marker, edgecolors=color, zorder=3, clip_on=False)
    for row in range(0, len(suite_names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f1f3f5", linewidth=0, zorder=0)
    axes.set_yticks(range(len(suite_names)), suite_names)
    axes.set(xlim=(0, 100), ylim=(len(suite_names) - 0.5, -0.5))
    figure.supxlabel("F1 with 95% interval; hollow where the policy cannot give the answers", size=8)
    axes.tick_params(length=0, labeltop=len(suite_names) > 12)
    axes.grid(axis="x", color=GRID_COLOR, linewidth=0.6)
    axes.spines[:].set_visible(False)
    add_legend(figure, series_styles, audit_result.format_label)
    return figure
