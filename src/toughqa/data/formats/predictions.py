"""Reads predictions from toughqa or other tools."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from toughqa.data.formats import failures
from toughqa.data.formats.columns import EXAMPLE_PATTERNS, PREDICTION_PATTERNS, ColumnResolver, normalize_name
from toughqa.data.formats.data_frame import read_oriented_table
from toughqa.data.formats.matching import Candidate, match_predictions
from toughqa.data.formats.record import Fields, FormatError, IsHeader, Record, format_columns
from toughqa.data.formats.selection import is_json, read_records
from toughqa.data.formats.values import format_scalar, is_blank
from toughqa.data.json_files import read_json_values
from toughqa.example import Example
from toughqa.utils.errors import InputError

log = logging.getLogger(__name__)

_RANK_COLUMN = "confidence"  # the lowest-precedence score name, so that a score column overrides it


def read_predictions(
    path: Path,
    examples: Sequence[Example],
    columns: Mapping[str, str] | None = None,
    is_data_file: bool = False,
) -> dict[str, str]:
    """Read a predictions file, keeping the highest-scoring prediction for each id.

    Args:
        path: The file to read, in any supported format.
        examples: The examples to match. A row without an id is matched by its question.
        columns: Column names by field, overriding the detected ones.
        is_data_file: Whether `examples` were read from `path`, so that their columns cannot be predictions.

    Returns:
        The predicted text by example id.

    Raises:
        InputError: The file is unreadable or ambiguous, or no prediction matches an example.
    """
    resolver = ColumnResolver(PREDICTION_PATTERNS, columns)

    def is_header(names: Iterable[str]) -> bool:
        return any(resolver.has_fields(names, "prediction", key) for key in ("id", "question"))

    try:
        records = _read_json_records(path, is_header) if is_json(path) else read_records(path, is_header)
        if is_data_file:
            records = _reject_shared_columns(records, resolver, ColumnResolver(EXAMPLE_PATTERNS, columns))
        candidates = list(_read_candidates(records, resolver))
        predictions = match_predictions(candidates, examples)
        if "prediction" in resolver.unmatched_overrides:
            raise FormatError(
                f"no column is named {resolver.unmatched_overrides['prediction']!r}; check --column"
            )
        is_guessed = not is_data_file and "prediction" not in (columns or {})
        if is_guessed and all(candidate.may_be_label for candidate in candidates):
            _reject_copied_labels(predictions, examples)
        if not predictions:
            raise FormatError('holds no predictions; write {"id": "answer"}, or see docs/data.md')
    except FormatError as error:
        raise InputError(f"{path}: {error}") from error
    unknown_ids = predictions.keys() - {example.id for example in examples}
    if len(unknown_ids) == len(predictions):
        raise InputError(
            f"{path}: no prediction matches a question: its first id is {next(iter(predictions))!r:.80}, and "
            f"the data's is {examples[0].id!r:.80}; "
            "check the files, or name the ids' column with --column id=NAME"
        )
    if unknown_ids:
        log.warning(
            "%s: %d predictions match no question, such as %.80r", path, len(unknown_ids), min(unknown_ids)
        )
    return predictions


def _read_json_records(path: Path, is_header: IsHeader) -> Iterator[Record]:
    rows = (row for value in read_json_values(path) for row in _flatten_predictions(value, is_header))
    try:
        yield from (Record(f"prediction {number}", row) for number, row in enumerate(rows, 1))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise FormatError('unknown layout; write {"id": "answer"}, or see docs/data.md') from error


def _flatten_predictions(value: Any, is_header: IsHeader) -> Iterator[Fields]:
    if isinstance(value, list):
        for item in value:
            yield from _flatten_predictions(item, is_header)
    elif (rows := read_oriented_table(value, is_header)) is not None:
        yield from rows
    elif is_header(value):
        yield value
    elif wrapper_key := next(
        (key for key in ("predictions", "data") if isinstance(value.get(key), list | dict)), None
    ):
        yield from _flatten_predictions(value[wrapper_key], is_header)
    else:  # by id: a text, an object, or an n-best list of either
        for id, candidates in value.items():
            for rank, item in enumerate(
                (candidates or [""]) if isinstance(candidates, list) else [candidates]
            ):
                row = item if isinstance(item, dict) else {"prediction": item}
                yield {_RANK_COLUMN: -rank} | row | {"id": id}


def _reject_shared_columns(
    records: Iterable[Record], resolver: ColumnResolver, data_resolver: ColumnResolver
) -> Iterator[Record]:
    """Yield `records`, or raise `FormatError` if the prediction column is also a field of the data."""
    for record in records:
        prediction_columns = set(resolver.resolve(record.fields).get("prediction", ()))
        for field, names in data_resolver.resolve(record.fields).items():
            if shared_columns := prediction_columns.intersection(names):
                raise FormatError(
                    f"the column {min(shared_columns)!r} would be both the data's {field} and the "
                    "prediction; name another with --column prediction=NAME"
                )
        yield record


def _read_candidates(records: Iterable[Record], resolver: ColumnResolver) -> Iterator[Candidate]:
    model_by_question: dict[tuple[str, str, str], object] = {}
    for location, fields, _ in records:
        if failures.is_failure_row(fields) and "predicted" not in (
            fields := failures.restore_failure_row(fields)
        ):
            continue
        columns = resolver.resolve(fields)
        values = {field: fields[names[0]] for field, names in columns.items()}
        if "prediction" not in values:
            raise FormatError(
                f"{location}: no prediction among the columns {format_columns(fields)}; "
                "name it with --column prediction=NAME"
            )
        if not isinstance(text := values["prediction"], str | int | float | None):
            raise FormatError(
                f'{location}: the prediction is not text ({text!s:.80}); give the answer, or "" to abstain'
            )
        try:
            score = None if is_blank(values.get("score")) else float(str(values["score"]).replace(",", "."))
        except ValueError as error:
            raise FormatError(
                f"{location}: the score {values['score']!r:.40} is not a number; correct it"
            ) from error
        id, question, context = (
            format_scalar(values.get(field)).strip() for field in ("id", "question", "context")
        )
        if model_by_question.setdefault((id, question, context), model := values.get("model")) != model:
            raise FormatError(f"{location}: a second model, {model!r:.80}, answers; keep one model's rows")
        is_answer = normalize_name(columns["prediction"][0]).startswith("answer")
        may_be_label = bool(question) and is_answer and len(fields) > sum(map(len, columns.values()))
        yield Candidate(id, question, context, format_scalar(text), score, may_be_label)


def _reject_copied_labels(predictions: Mapping[str, str], examples: Sequence[Example]) -> None:
    """A copy of the data, with the predictions under an unknown name, would otherwise score 100."""
    matches = [
        predictions[row.id].strip().casefold() in {answer.text.casefold() for answer in row.answers}
        for row in examples
        if row.answers and row.id in predictions
    ]
    if matches and all(matches):
        raise FormatError(
            "the column 'answer' holds the data's own answers; "
            "name the predictions' column with --column prediction=NAME"
        )
