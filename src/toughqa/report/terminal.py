"""Prints score tables and explanations to the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from toughqa.explain.analysis import Analysis, Record
from toughqa.report.attacks import describe_attacks
from toughqa.report.audit_result import AuditResult
from toughqa.report.explanations import colorize_tokens, format_measure_rows
from toughqa.report.table import build_legend, build_table
from toughqa.report.verdict import compare_with_reference
from toughqa.utils.console import escape_controls

_POSITIVE_RGB, _NEGATIVE_RGB = (86, 180, 233), (230, 159, 0)


def print_score_table(audit_result: AuditResult) -> None:
    """Print the score table of `audit_result`, with its legend, caveats and model comparisons."""
    _print_rows(build_table(audit_result))
    comparisons = filter(None, (compare_with_reference(audit_result, model) for model in audit_result.models))
    attacks = describe_attacks(audit_result)
    print(
        escape_controls(
            "\n".join([*build_legend(audit_result), *audit_result.caveats, *comparisons, *attacks])
        )
    )


def print_analyses(analyses: Sequence[Analysis]) -> None:
    """Print the measures and the first 20 cues of each of `analyses`."""
    for analysis in analyses:
        print(analysis.title)
        _print_rows(format_measure_rows(analysis))
        if cue_rows := [
            [cue["ngram"], cue["label"], str(cue["n"]), f"{cue['rate']:.0%}"] for cue in analysis.cues[:20]
        ]:
            _print_rows([["n-gram", "label", "n", "rate"], *cue_rows])


def print_explanation(record: Record) -> None:
    """Print the explanation in `record`, with words colored by weight."""
    console = _create_console()
    for key in ("answer", "reduced_question", "lambda_max", "completeness_error"):
        if key in record:
            value = f"{record[key]:.3g}" if isinstance(record[key], float) else record[key] or "(none)"
            console.print(escape_controls(f"{key.replace('_', ' ')}: {value}"))
    if swaps := record.get("swaps"):
        _print_rows([list(swaps[0]), *(list(swap.values()) for swap in swaps)])
    if words := record.get("words"):
        for segments in colorize_tokens(record):
            console.print(
                Text.assemble(
                    *((escape_controls(text), _format_weight_style(weight)) for text, weight in segments)
                )
            )
        top_words = sorted(words, key=lambda word: -abs(word["weight"]))[:8]
        _print_rows(
            [
                ["word", "in", "weight"],
                *([word["word"], word["part"], f"{word['weight']:+.3f}"] for word in top_words),
            ]
        )


def _print_rows(rows: list[list[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for name in rows[0]:
        table.add_column(escape_controls(name), overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(escape_controls, row))
    _create_console().print(table)


def _format_weight_style(weight: float) -> str:
    channels = (
        round(255 + abs(weight) * (level - 255)) for level in (_POSITIVE_RGB if weight > 0 else _NEGATIVE_RGB)
    )
    return f"black on rgb({','.join(map(str, channels))})"


def _create_console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # disables line wrapping in redirected output
    return console
