"""Plots each model's F1 on the shifted sets against its F1 on SQuAD, with the published trend line."""

from matplotlib.figure import Figure

from toughqa.evaluation.shift.gaps import Shift
from toughqa.evaluation.shift.trend_lines import TREND_LINES
from toughqa.report.audit_result import AuditResult
from toughqa.report.plotting import FIGURE_WIDTH, GRID_COLOR, add_legend, get_series_styles
from toughqa.suites.suite import ORIGINAL


def draw_shift_figure(audit_result: AuditResult, shift: Shift) -> Figure:
    """Return a figure with one panel per suite in `shift`, using the scores in `audit_result`."""
    figure = Figure(figsize=(FIGURE_WIDTH, 1 + 1.9 * len(shift.suites)), layout="constrained")
    series_styles = get_series_styles(shift.gaps)
    panels = figure.subplots(len(shift.suites), sharex=True, sharey=True, squeeze=False)[:, 0]
    for axes, suite in zip(panels, shift.suites, strict=True):
        for model, (color, marker) in series_styles.items():
            x, y = (audit_result.get_result(model, name).f1 for name in (ORIGINAL, suite))
            axes.hlines(y.mean, x.low, x.high, color, linewidth=1)
            axes.vlines(x.mean, y.low, y.high, color, linewidth=1)
            axes.scatter(x.mean, y.mean, 22, color, marker=marker, zorder=3)
        original_f1 = audit_result.get_result(next(iter(series_styles)), ORIGINAL).f1.mean
        axes.axline(
            (original_f1, TREND_LINES[suite].predict_f1(original_f1)),
            slope=TREND_LINES[suite].slope,
            color="black",
            ls="--",
        )
        axes.set_title(suite)
        axes.grid(color=GRID_COLOR, linewidth=0.6)
    figure.supylabel("F1 on the shifted set", size=8)
    figure.supxlabel("F1 on original.\nDashed: published models, against SQuAD's hidden test set", size=8)
    add_legend(figure, series_styles, audit_result.format_label)
    return figure
