"""Results as Markdown, CSV, LaTeX and flat metrics, with user-supplied text escaped."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from toughqa.data.file_io import write_lines
from toughqa.data.formats.failures import escape_formula
from toughqa.report.audit_result import AuditResult
from toughqa.report.excerpts import MAX_CELL_LENGTH, truncate_text
from toughqa.report.latex import format_latex_table
from toughqa.report.table import build_legend, build_table
from toughqa.utils.console import escape_controls

EXPORT_FILES = {"Markdown": "table.md", "CSV": "table.csv", "LaTeX": "table.tex"}
_CSV_COLUMNS = (
    *("model", "suite", "n", "exact_match", "f1", "f1_low", "f1_high", "impossible", "balanced_f1"),
    *("drop", "drop_low", "drop_high", "drop_significant", "consistency"),
    *("difference", "difference_low", "difference_high", "difference_significant", "demonstration"),
    *(
        "leaked",
        "reference_leaked",
        "missing",
        "balanced_f1_low",
        "balanced_f1_high",
        "plain_f1",
        "containment",
    ),
)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*|<>&~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[])")


def escape_markdown(text: str) -> str:
    """Return `text` on one line, with Markdown and HTML syntax escaped."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", escape_controls(" ".join(text.split())))


def format_markdown_table(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Return `rows`, of which the first is the header, as Markdown, with `notes` below."""
    header, *body = [[escape_markdown(cell) for cell in row] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([*lines, "", *map(escape_markdown, notes)]) + "\n"


def format_markdown(audit_result: AuditResult) -> str:
    """Return the score table of `audit_result` as Markdown, with its legend and caveats."""
    return format_markdown_table(build_table(audit_result), build_legend(audit_result) + audit_result.caveats)


def format_exports(audit_result: AuditResult) -> dict[str, str]:
    """Return the score table of `audit_result` in each format of `EXPORT_FILES`."""
    caption = build_legend(audit_result) + audit_result.warnings
    csv_rows = ([row.get(column) for column in _CSV_COLUMNS] for row in audit_result.rows)
    return {
        "Markdown": format_markdown(audit_result),
        "CSV": format_csv([_CSV_COLUMNS, *csv_rows]),
        "LaTeX": format_latex_table(build_table(audit_result), caption, "toughqa-scores"),
    }


def save_exports(exports: Mapping[str, str], directory: Path) -> None:
    """Write the text of each format in `exports` to its file in `directory`."""
    for name, text in exports.items():
        write_lines(directory / EXPORT_FILES[name], [text])


def format_csv(rows: Iterable[Sequence[object]]) -> str:
    """Return `rows` as CSV, with formulas escaped, long cells truncated and floats rounded."""

    def sanitize_cell(cell: object) -> object:
        if isinstance(cell, str):
            return escape_formula(truncate_text(cell, MAX_CELL_LENGTH))
        return round(cell, 3) if isinstance(cell, float) else cell

    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(sanitize_cell, row) for row in rows)
    return buffer.getvalue()


def flatten_metrics(rows: Iterable[Mapping[str, Any]]) -> dict[str, float]:
    """Return the metrics in one model's result `rows`, keyed by `<suite>/<metric>` and `0_family/<family>`.

    A family has the mean F1 of the suites that the model's policy can answer. Its prefix sorts it first.
    """
    metric_names = (
        "f1",
        "exact_match",
        "f1_low",
        "f1_high",
        "n",
        "drop",
        "balanced_f1",
        "plain_f1",
        "containment",
    )
    metrics: dict[str, float] = {}
    scores_by_family = defaultdict(list)
    for row in rows:
        names = (*metric_names, *(["missing"] if row.get("missing") else []))
        metrics |= {f"{row['suite']}/{name}": row[name] for name in names if name in row}
        if "family" in row and not row["impossible"]:
            family = re.sub(r"\W+", "_", row["family"].lower())
            scores_by_family[family].append(row.get("balanced_f1", row["f1"]))
    return metrics | {f"0_family/{family}": mean(scores) for family, scores in scores_by_family.items()}
