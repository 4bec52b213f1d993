"""Commands that list and build challenge suites."""

import json
import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from toughqa.cli.options import AsJson, Columns, Data, MaxTokens, Seed, require_json_output
from toughqa.data.formats.columns import parse_column_options
from toughqa.models.reader import DEFAULT_MAX_TOKENS
from toughqa.utils.errors import InputError

log = logging.getLogger(__name__)


def list_suites(
    as_json: AsJson = False,
    optional: Annotated[
        bool, Option("--optional", help="List those that run only when --suite names them.")
    ] = False,
) -> None:
    """List the suites that perturb builds without a model or a service."""
    from toughqa.suites.registry import discover_generators, list_optional_generators

    fields = ("name", "family", "expectation", "description")
    generators = list_optional_generators() if optional else discover_generators()
    descriptions = [
        {field: getattr(generator, field) for field in fields} for generator in generators.values()
    ]
    print(
        json.dumps(descriptions)
        if as_json
        else "\n".join(f"{s['name']:24} {s['description']}" for s in descriptions)
    )


def perturb_data(
    data: Data,
    suite: Annotated[
        str,
        Option(
            "--suite",
            help="A name, a YAML file of templates, python:module.function, or lm_TASK with --model.",
        ),
    ],
    out: Annotated[Path, Option("--out", help="The JSON Lines file to write.")],
    seed: Seed = 0,
    limit: Annotated[
        int | None, Option("--limit", min=1, help="Stop at this many rows, made from a random sample.")
    ] = None,
    model: Annotated[
        str | None, Option("--model", help="For lm_ suites: openai:NAME, served at OPENAI_BASE_URL.")
    ] = None,
    max_tokens: MaxTokens = None,
    column: Columns = None,
) -> None:
    """Turn a file of questions into one challenge suite."""
    from toughqa.data.json_files import write_examples
    from toughqa.data.sources import read_data
    from toughqa.data.splits import sample_examples
    from toughqa.suites.cache import run_generators
    from toughqa.suites.generator import GenerationResult
    from toughqa.suites.selection import describe_omissions, load_generator

    require_json_output(out, data)
    if suite.startswith("lm_") != (model is not None):
        raise InputError(f"{suite}: --model and the lm_ suites go together; give both or neither")
    examples = read_data(data, columns=parse_column_options(column))
    examples = sample_examples(examples, None, seed) if limit else examples
    result: GenerationResult
    if model:
        from toughqa.models.chat.client import ChatEndpoint
        from toughqa.suites.llm.tasks import generate_with_llm
        from toughqa.utils.cache import CacheStore

        endpoint = ChatEndpoint(
            model.removeprefix("openai:"),
            store=CacheStore("chat"),
            max_tokens=max_tokens or DEFAULT_MAX_TOKENS,
        )
        result = verified = generate_with_llm(suite.removeprefix("lm_"), examples, endpoint, seed, limit)
        for reason, count in verified.rejections.items():
            log.info("Rejected %d: %s", count, reason)
    else:
        generator = load_generator(suite)
        (result,) = run_generators([generator], examples, seed, limit)
        for note in [] if result.rows else describe_omissions([generator], [], examples):
            log.warning("%s", note)
    write_examples(out, result.rows)
    log.info(
        "Wrote %d rows to %s, from %d of %d questions (coverage %.1f%%)",
        *(len(result.rows), out, result.covered_count, result.source_count, 100 * result.coverage),
    )
