"""The attack command."""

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
from toughqa.suites.suite import DEFAULT_ATTACK_LIMIT, DEFAULT_BUDGET
from toughqa.utils.output_paths import require_outside_inputs

log = logging.getLogger(__name__)


def attack_model(
    model: Annotated[str, Argument(help=MODEL_HELP)],
    data: Data,
    out: Annotated[Path, Option("--out", help="The directory for report.html and attacks.jsonl.")],
    limit: Annotated[
        int, Option("--limit", min=0, help="Questions in the sample; 0 takes them all.")
    ] = DEFAULT_ATTACK_LIMIT,
    budget: Budget = DEFAULT_BUDGET,
    seed: Seed = 0,
    abstain: Abstain = None,
    cache_replies: CacheReplies = False,
    max_tokens: MaxTokens = None,
    prompt: Prompt = None,
    concurrency: Concurrency = DEFAULT_CONCURRENCY,
    timeout: Timeout = DEFAULT_TIMEOUT,
    free_text: FreeText = None,
    column: Columns = None,
    resume: Resume = True,
) -> None:
    """Search for edits that keep the label, and break a model's correct answers."""
    from toughqa.report.files import list_report_paths
    from toughqa.report.terminal import print_score_table
    from toughqa.workflows.attack import attack

    require_outside_inputs(list_report_paths(out.expanduser()), prompt)
    result = attack(
        model,
        data,
        columns=parse_column_options(column),
        out=out,
        limit=limit,
        budget=budget,
        seed=seed,
        abstain=abstain,
        cache_replies=cache_replies,
        max_tokens=max_tokens,
        prompt=read_prompt(prompt),
        concurrency=concurrency,
        timeout=timeout,
        free_text=free_text,
        resume=resume,
    )
    print_score_table(result)
    print(f"\nThe report is {out / 'report.html'}, and the successful edits are in {out / 'attacks.jsonl'}")
    for check in result.checks:  # too many missing replies
        log.warning("%s", check)
    raise Exit(1 if result.failed else 0)
