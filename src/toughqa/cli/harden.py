"""The harden command."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from toughqa.cli.options import Columns, Data, Seed
from toughqa.data.formats.columns import parse_column_options
from toughqa.suites.suite import DEFAULT_MAX_REGRESSION

log = logging.getLogger(__name__)


def harden_model(
    model: Annotated[str, Argument(help="A hub name, a directory, runs:/ID or models:/NAME/VERSION.")],
    data: Data,
    out: Annotated[Path, Option("--out", help="The directory for the model and report.html.")],
    test: Annotated[
        str | None, Option("--test", metavar="FILE", help="The test split, instead of a part of --data.")
    ] = None,
    register: Annotated[
        str | None,
        Option("--register", metavar="NAME", help="Register the model in MLflow, if it passes the gate."),
    ] = None,
    max_regression: Annotated[
        float, Option("--max-regression", metavar="POINTS", help="The most F1 that any suite may lose.")
    ] = DEFAULT_MAX_REGRESSION,
    time_limit: Annotated[
        float | None, Option("--time-limit", metavar="MINUTES", help="Shorten the training to end in time.")
    ] = None,
    remedy: Annotated[
        list[str] | None,
        Option(
            "--remedy",
            metavar="SUITE",
            help="Train against this suite, instead of the weaknesses that the audit finds. Repeatable.",
        ),
    ] = None,
    rows: Annotated[
        int | None, Option("--rows", min=1, help="Training rows. By default it depends on the data's size.")
    ] = None,
    learning_rate: Annotated[
        float | None, Option("--learning-rate", help="The peak rate, instead of the tested one.")
    ] = None,
    seed: Seed = 0,
    column: Columns = None,
) -> None:
    """Repair a model's weaknesses on your data, and gate the result against the original."""
    from toughqa.report.gates import summarize_checks
    from toughqa.report.terminal import print_score_table
    from toughqa.workflows.harden import harden

    result = harden(
        model,
        data,
        out=out,
        test=test,
        columns=parse_column_options(column),
        register=register,
        max_regression=max_regression,
        time_limit=time_limit,
        remedies=remedy,
        rows=rows,
        learning_rate=learning_rate,
        seed=seed,
    )
    print_score_table(result.comparison)
    for check in result.comparison.checks:
        if check.status == "failed":
            log.warning("%s", check)
    log.info("%s", summarize_checks(result.comparison.checks))
    outcome = "The gate refused the model, which is" if result.failed else "The hardened model is"
    print(f"\n{outcome} {result.model_directory}. The report is {out / 'report.html'}")
    if result.model_uri:
        print(f"Serve it with: mlflow models serve -m {result.model_uri} --env-manager local")
    raise Exit(1 if result.failed else 0)
