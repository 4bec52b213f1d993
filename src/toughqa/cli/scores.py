"""Commands that answer, score and check files of questions."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from toughqa.cli.options import (
    DATA_HELP,
    MODEL_HELP,
    Abstain,
    AsJson,
    CacheReplies,
    Columns,
    Concurrency,
    Data,
    MaxTokens,
    Prompt,
    Resume,
    Timeout,
    read_prompt,
    require_json_output,
)
from toughqa.data.formats.columns import parse_column_options
from toughqa.example import Example, count_passages
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT
from toughqa.utils.console import escape_controls
from toughqa.utils.errors import InputError, UnlabeledDataError

log = logging.getLogger(__name__)


def predict_answers(
    model: Annotated[str, Argument(help=MODEL_HELP)],
    data: Data,
    out: Annotated[Path, Option("--out", help='The JSON file to write: {id: answer}, where "" abstains.')],
    abstain: Abstain = None,
    cache_replies: CacheReplies = False,
    max_tokens: MaxTokens = None,
    prompt: Prompt = None,
    concurrency: Concurrency = DEFAULT_CONCURRENCY,
    timeout: Timeout = DEFAULT_TIMEOUT,
    column: Columns = None,
    resume: Resume = True,
    details: Annotated[
        bool, Option("--details", help="Write JSON Lines with each answer's offsets and probability.")
    ] = False,
) -> None:
    """Answer the questions in a file. Exits 1 if an endpoint leaves any without a usable reply."""
    from toughqa.data.json_files import write_json, write_json_lines
    from toughqa.data.sources import read_data
    from toughqa.models.chat.journal import ReplyJournal
    from toughqa.models.loading import open_reader, require_prompted_reader

    require_json_output(out, data, prompt)
    examples = read_data(data, labeled=False, columns=parse_column_options(column))
    journal = ReplyJournal("predict", model, [example.question for example in examples], resume=resume)
    template = read_prompt(prompt)
    reader = open_reader(
        model,
        abstain,
        cache_replies,
        max_tokens=max_tokens,
        prompt=template,
        concurrency=concurrency,
        timeout=timeout,
        journal=journal,
    )
    require_prompted_reader(template, [reader])
    predictions = zip(examples, reader.answer_questions(examples), strict=True)
    answers = [(example, prediction) for example, prediction in predictions if prediction.text is not None]
    if details:
        write_json_lines(out, (prediction.to_row(example) for example, prediction in answers))
    else:
        write_json(out, {example.id: prediction.text for example, prediction in answers})
    log.info("Wrote %d answers to %s. The model %s.", len(answers), out, reader.card.policy)
    if reader.card.prompt:
        log.info("To score them as an audit does, use `toughqa score --free-text`.")
    if missing_count := len(examples) - len(answers):
        log.error("failed: %d questions got no usable reply; a rerun asks only those", missing_count)
        raise Exit(1)
    journal.delete()


def score_predictions(
    data: Data,
    predictions: Annotated[
        Path, Option("--predictions", help="JSON of {id: answer}, or a list, a table or an n-best file.")
    ],
    free_text: Annotated[
        bool, Option("--free-text", help="Count a reply that contains the answer as right.")
    ] = False,
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Exact match and F1, with 95% intervals. A missing prediction scores 0."""
    from toughqa.data.formats.predictions import read_predictions
    from toughqa.data.sources import read_data
    from toughqa.scoring.free_text import select_scorer
    from toughqa.scoring.summary import Scores

    examples = read_data(data, columns=(columns := parse_column_options(column)))
    data_path = Path(data).expanduser()
    is_data_file = data_path.exists() and predictions.exists() and predictions.samefile(data_path)
    answers = read_predictions(predictions, examples, columns, is_data_file)
    summary = Scores.from_answers(examples, [answers], select_scorer(free_text)).summarize()
    if summary.missing:
        log.warning(
            "%s: %d of %d questions have no prediction, and score 0", predictions, summary.missing, summary.n
        )
    if as_json:
        print(json.dumps(asdict(summary)))
    else:
        exact_match_interval = f"[{summary.exact_match_low:.2f}, {summary.exact_match_high:.2f}]"
        print(f"exact match {summary.exact_match:.2f} {exact_match_interval}")
        print(f"F1          {summary.f1:.2f} [{summary.f1_low:.2f}, {summary.f1_high:.2f}]")
        counts = f"{summary.n:,} questions on {summary.passages:,} passages"
        print(f"{counts}; 95% intervals over {summary.resampled}")


def report_leaks(
    train: Annotated[str, Option("--train", metavar="FILE", help=DATA_HELP)],
    test: Annotated[str, Option("--test", metavar="FILE", help=DATA_HELP)],
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Find test questions whose passage was trained on, also with sentences added. Exits 1 if any."""
    from toughqa.data.leaks import find_leaked_examples

    test_rows, train_rows = (_read_with_optional_answers(name, column) for name in (test, train))
    leaked_rows = find_leaked_examples(train_rows, test_rows)
    passages, ids = count_passages(leaked_rows), [example.id for example in leaked_rows]
    if as_json:
        print(json.dumps({"leaked": len(leaked_rows), "n": len(test_rows), "passages": passages, "ids": ids}))
    else:
        examples = (
            f", on {passages:,} passages; for instance {escape_controls(', '.join(ids[:3]))}"
            if leaked_rows
            else ""
        )
        print(f"{len(leaked_rows):,} of {len(test_rows):,} test questions are leaked{examples}")
    raise Exit(1 if leaked_rows else 0)


def _read_with_optional_answers(data: str, column_options: list[str] | None) -> list[Example]:
    """Read every row of `data`, with its answers if they can select one of several passages."""
    from toughqa.data.sources import read_data

    examples = read_data(data, labeled=False, columns=(columns := parse_column_options(column_options)))
    if all(len(example.passages) == 1 for example in examples):
        return examples
    # The second read would repeat the warnings, and report rows as skipped that are counted here.
    formats_log = logging.getLogger("toughqa.data.formats")
    previous_level, labeled_by_id = formats_log.level, {}
    formats_log.setLevel(logging.ERROR)
    try:
        labeled_by_id = {example.id: example for example in read_data(data, columns=columns)}
    except UnlabeledDataError:
        pass
    except InputError as error:
        log.warning("%s. Its answers are ignored, and passages are selected by the question's words", error)
    finally:
        formats_log.setLevel(previous_level)
    return [labeled_by_id.get(example.id, example) for example in examples]
