"""The explain command."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from toughqa.cli.options import MODEL_HELP, Abstain, AsJson, Columns, MaxTokens, Seed
from toughqa.data.formats.columns import parse_column_options
from toughqa.utils.errors import InputError
from toughqa.utils.output_paths import require_outside_inputs


def explain_model(
    model: Annotated[str, Argument(help=MODEL_HELP)],
    method: Annotated[
        list[str],
        Option(
            "--method",
            help="lime, swap, reduce, gradients, fisher or artifacts. With --data, it may be repeated.",
        ),
    ],
    question: Annotated[
        str | None, Option("--question", help="One question to explain, with --context.")
    ] = None,
    context: Annotated[str | None, Option("--context", help="Its passage.")] = None,
    data: Annotated[
        str | None, Option("--data", metavar="FILE", help="Questions to sample, with --out.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", help="The directory for explanations.html and explanations.json.")
    ] = None,
    limit: Annotated[int, Option("--limit", min=0, help="Questions in the sample; 0 takes them all.")] = 40,
    seed: Seed = 0,
    abstain: Abstain = None,
    max_tokens: MaxTokens = None,
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Show why a model gives its answer, on one question or over a dataset."""
    from toughqa.report import terminal
    from toughqa.report.explanations import Explanations
    from toughqa.workflows.explain import explain_answer, explain_dataset

    if question is not None and context is not None and len(method) == 1 and not (data or out):
        record = explain_answer(model, question, context, method[0], seed, abstain, max_tokens)
        print(json.dumps(record)) if as_json else terminal.print_explanation(record)
    elif data and out and question is None and context is None:
        from toughqa.data.file_io import create_directory
        from toughqa.report.files import save_explanations

        require_outside_inputs([out / "explanations.json", out / "explanations.html"], data)
        create_directory(out)
        explanations = Explanations(
            model,
            explain_dataset(
                model, data, method, limit, seed, abstain, max_tokens, parse_column_options(column)
            ),
        )
        save_explanations(explanations, out)
        print(json.dumps(explanations.metrics)) if as_json else terminal.print_analyses(explanations.analyses)
    else:
        raise InputError("give --question and --context with one --method, or else --data and --out")
