"""Shared matplotlib styles and SVG rendering. Models differ in marker as well as in color."""

import io
from collections.abc import Callable, Container, Iterable
from itertools import cycle

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

FIGURE_WIDTH = 4.3  # inches: a phone's screen, or a little more than a paper's column
GRID_COLOR = "#d5d9de"
_COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")  # Okabe-Ito palette
_UNTRAINED_COLOR = "#808080"
_MARKERS = "os^DvPX*"
_RC_PARAMS = {"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "toughqa", "text.parse_math": False}


def get_series_styles(
    models: Iterable[str], untrained_models: Container[str] = ()
) -> dict[str, tuple[str, str]]:
    """Return a deterministic (color, marker) for each of `models`; `untrained_models` are gray."""
    colors = cycle(_COLORS)
    return {
        model: (_UNTRAINED_COLOR if model in untrained_models else next(colors), marker)
        for model, marker in zip(models, cycle(_MARKERS))
    }


def add_legend(
    figure: Figure, series_styles: dict[str, tuple[str, str]], format_label: Callable[[str], str] = str
) -> None:
    """Add a legend above `figure`, with one entry per key of `series_styles`, named by `format_label`."""
    labels = list(map(format_label, series_styles))
    handles = [
        Line2D([], [], color=color, marker=marker, markersize=5) for color, marker in series_styles.values()
    ]
    column_count = max(1, 58 // (8 + max(map(len, labels))))
    figure.legend(handles, labels, loc="outside upper center", ncols=column_count, frameon=False)


def render_svg(draw_figure: Callable[[], Figure]) -> str:
    """Return the figure that `draw_figure` creates as reproducible SVG text."""
    buffer = io.StringIO()
    with matplotlib.rc_context(_RC_PARAMS):  # type: ignore[arg-type]
        draw_figure().savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()
