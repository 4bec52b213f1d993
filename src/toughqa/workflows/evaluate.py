"""Evaluates one model on suites, for the audit, the study and the search alike."""

from collections.abc import Sequence
from pathlib import Path

from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import RUN_SCHEMA, Run, answer_suites
from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.models.reader import Reader
from toughqa.suites.suite import Suite, require_distinct_names


def evaluate_model(
    name: str, reader: Reader, suites: Sequence[Suite], output_directory: Path | None = None
) -> Run:
    """Answer every question of `suites` with `reader`.

    Args:
        name: The model's name in the result rows.
        reader: The model.
        suites: What it is evaluated on.
        output_directory: If given, receives predictions.json and results.json.

    Returns:
        The answers, by suite.

    Raises:
        InputError: Two suites have the same name, or the reader fails.
    """
    require_distinct_names(suites)
    run = answer_suites(reader, suites)
    if output_directory:
        RUN_SCHEMA.write(output_directory, run)
        RESULTS_SCHEMA.write(output_directory, [r.to_row() for r in compute_results({name: [run]}, suites)])
    return run
