"""The audit command."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from toughqa.cli.options import (
    MODEL_HELP,
    Abstain,
    Budget,
    CacheReplies,
    Columns,
    Concurrency,
    Data,
    FreeText,
    MaxTokens,
    Prompt,
    Resume,
    Seed,
    Timeout,
    read_prompt,
)
from toughqa.data.formats.columns import parse_column_options
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT
from toughqa.suites.suite import DEFAULT_BUDGET, DEFAULT_LIMIT, DEFAULT_ORIGINAL_LIMIT
from toughqa.utils.console import escape_controls
from toughqa.utils.errors import InputError
from toughqa.utils.output_paths import require_outside_inputs

log = logging.getLogger(__name__)

_LIMIT_HELP = (
    f"Questions in each suite; 0 takes them all. By default {DEFAULT_ORIGINAL_LIMIT} for original, "
    f"and {DEFAULT_LIMIT} for the others."
)


def audit_models(
    models: Annotated[list[str], Argument(help=f"{MODEL_HELP} Later ones are compared with the first.")],
    data: Data,
    out: Annotated[Path, Option("--out", help="The directory for report.html and results.json.")],
    suite: Annotated[
        list[str] | None,
        Option(
            "--suite",
            help="A name, a YAML file of templates or python:module.function. Repeatable. "
            "The default is every suite but attack.",
        ),
    ] = None,
    limit: Annotated[int | None, Option("--limit", min=0, help=_LIMIT_HELP)] = None,
    budget: Budget = DEFAULT_BUDGET,
    seed: Seed = 0,
    abstain: Abstain = None,
    yes_no: Annotated[
        bool | None,
        Option(
            "--yes-no/--no-yes-no",
            help="Declare whether a function (default: no) or an endpoint (yes) answers yes or no.",
        ),
    ] = None,
    cache_replies: CacheReplies = False,
    max_tokens: MaxTokens = None,
    prompt: Prompt = None,
    concurrency: Concurrency = DEFAULT_CONCURRENCY,
    timeout: Timeout = DEFAULT_TIMEOUT,
    free_text: FreeText = None,
    column: Columns = None,
    resume: Resume = True,
    baseline: Annotated[
        str | None,
        Option("--baseline", metavar="MODEL", help="The model to compare with. No threshold applies to it."),
    ] = None,
    fail_under: Annotated[
        list[str] | None,
        Option(
            "--fail-under", metavar="SUITE=F1", help="Exit 1 if a model surely scores less on that suite."
        ),
    ] = None,
    max_drop: Annotated[
        float | None,
        Option("--max-drop", metavar="POINTS", help="Exit 1 if any suite surely costs a model more F1."),
    ] = None,
    max_regression: Annotated[
        float | None,
        Option(
            "--max-regression",
            metavar="POINTS",
            help="Exit 1 if a model is surely further below --baseline on any suite.",
        ),
    ] = None,
    track: Annotated[bool, Option("--track", help="Log the audit to MLflow.")] = False,
) -> None:
    """Find where models break on your data, and write a report."""
    from toughqa.report.files import list_report_paths
    from toughqa.report.gates import summarize_checks
    from toughqa.report.terminal import print_score_table
    from toughqa.workflows.audit import audit

    require_outside_inputs(list_report_paths(out.expanduser()), prompt)
    result = audit(
        models,
        data,
        columns=parse_column_options(column),
        out=out,
        suites=suite,
        limit="auto" if limit is None else limit,
        budget=budget,
        seed=seed,
        abstain=abstain,
        yes_no=yes_no,
        cache_replies=cache_replies,
        max_tokens=max_tokens,
        prompt=read_prompt(prompt),
        concurrency=concurrency,
        timeout=timeout,
        free_text=free_text,
        resume=resume,
        baseline=baseline,
        fail_under=dict(map(_parse_min_f1, fail_under or [])),
        max_drop=max_drop,
        max_regression=max_regression,
        track=track,
    )
    print_score_table(result)
    if result.harden_command:
        print(f"\nTo repair it: {escape_controls(result.harden_command)}")
    print(f"\nThe verdict and the failures are in {out / 'report.html'}", flush=True)
    for status in ("undecided", "failed"):
        for check in (check for check in result.checks if check.status == status):
            log.warning("%s", check)
    if result.checks:
        log.info("%s", summarize_checks(result.checks))
    raise Exit(1 if result.failed else 0)


def _parse_min_f1(text: str) -> tuple[str, float]:
    try:
        suite, number = text.rsplit("=", 1)
        return suite.strip(), float(number)
    except ValueError:
        raise InputError(f"--fail-under {text}: write a suite and an F1, as in original=80") from None
