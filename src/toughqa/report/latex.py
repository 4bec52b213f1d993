"""A table as LaTeX for a paper. It needs the packages booktabs and graphicx."""

import re
from collections.abc import Sequence

from toughqa.report.table import BETTER_MARKER, IMPOSSIBLE_MARKER, WORSE_MARKER

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}", "±": r"$\pm$"}
    | {BETTER_MARKER: r"$\uparrow$", WORSE_MARKER: r"$\downarrow$", IMPOSSIBLE_MARKER: r"$\dagger$"}
)
_ESTIMATE = re.compile(r"(-?[\d.]+) \[(-?[\d.]+), (-?[\d.]+)\]")
# Each box shrinks the table only if it is too large: first to the text's height, then to its width.
_OPEN_BOXES = (
    r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
    r"\resizebox*{!}{\ifdim\totalheight>.8\textheight.8\textheight\else\totalheight\fi}{%",
)


def format_latex_table(rows: Sequence[Sequence[str]], notes: Sequence[str], label: str) -> str:
    """Return `rows`, of which the first is the header, with `notes` as the caption and `tab:`label`."""
    header, *body = [" & ".join(map(_format_cell, row)) + r" \\" for row in rows]
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs,graphicx}",
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{' '.join(' '.join(notes).split()).translate(_ESCAPES)}}}",
            rf"\label{{tab:{label}}}",
            *_OPEN_BOXES,
            rf"\begin{{tabular}}{{lr{'l' * (len(rows[0]) - 2)}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}}}",
            r"\end{table}",
            "",
        ]
    )


def _format_cell(text: str) -> str:
    """An interval's bounds become a subscript and a superscript, which takes half the width."""
    if match := _ESTIMATE.match(text):
        mean, low, high = match.groups()
        return f"${mean}_{{{low}}}^{{{high}}}$" + text[match.end() :].translate(_ESCAPES)
    return " ".join(text.split()).translate(_ESCAPES)
