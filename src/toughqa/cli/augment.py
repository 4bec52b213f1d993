"""The augment command."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from toughqa.cli.options import MODEL_HELP, Columns, Data, MaxTokens, Seed, require_json_output
from toughqa.data.formats.columns import parse_column_options

log = logging.getLogger(__name__)


def augment_data(
    data: Data,
    method: Annotated[
        str,
        Option("--method", help="eda, synonym, insert, swap, delete, word_dropout, statements, or a suite."),
    ],
    out: Annotated[Path, Option("--out", help="The JSON Lines file to write. It holds the new rows alone.")],
    rate: Annotated[
        float | None, Option("--rate", help="The share of words to change: 0.01, or 0.1 for word_dropout.")
    ] = None,
    seed: Seed = 0,
    wrong_by: Annotated[
        str | None,
        Option("--wrong-by", metavar="MODEL", help=f"Keep only the rows that it gets wrong. {MODEL_HELP}"),
    ] = None,
    max_tokens: MaxTokens = None,
    column: Columns = None,
) -> None:
    """Make new training rows from a file of questions."""
    from toughqa.data.json_files import write_examples
    from toughqa.data.sources import read_data
    from toughqa.models.chat.journal import ReplyJournal
    from toughqa.models.loading import open_reader
    from toughqa.suites.augmenters.registry import augment_examples, load_augmenter
    from toughqa.suites.selection import describe_omissions

    require_json_output(out, data)
    generator, examples = load_augmenter(method, rate), read_data(data, columns=parse_column_options(column))
    journal = ReplyJournal("augment", wrong_by, [example.question for example in examples])
    reader = open_reader(wrong_by, max_tokens=max_tokens, journal=journal) if wrong_by else None
    rows = list(augment_examples(examples, generator, seed, reader))
    write_examples(out, rows)
    journal.delete()
    for note in [] if rows or reader else describe_omissions([generator], [], examples):
        log.warning("%s", note)
    source_count = len({row.source_id for row in rows})
    log.info("Wrote %d rows to %s, from %d of %d questions", len(rows), out, source_count, len(examples))
