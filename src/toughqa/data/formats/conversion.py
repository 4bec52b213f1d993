"""Converts records to examples, interpreting each field the same way for every format."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from toughqa.data.formats import failures, label_studio
from toughqa.data.formats.columns import ColumnResolver
from toughqa.data.formats.data_frame import ROW_NUMBER_COLUMN
from toughqa.data.formats.ids import assign_unique_ids, link_attack_sources
from toughqa.data.formats.labels import GivenAnswer, Label, locate_answers, read_label
from toughqa.data.formats.passages import join_passages
from toughqa.data.formats.record import Fields, FormatError, MissingLabelsError, Record, format_columns
from toughqa.data.formats.values import format_scalar, is_blank, parse_literal
from toughqa.example import Example
from toughqa.utils.hashing import compute_fingerprint
from toughqa.utils.unicode import replace_surrogates

log = logging.getLogger(__name__)

MAX_CHARACTERS = 1_000_000
_LABEL_FIELDS = frozenset({"answer", "kind", "is_impossible", "is_answerable"})
_TEXT_FIELDS = ("title", "suite", "source_id", "source_passage")


class _QuestionRow(NamedTuple):
    """An example and its label, stored apart so that later records can add answers."""

    location: str
    example: Example
    label: Label


def convert_records(
    records: Iterable[Record], resolver: ColumnResolver, origin: str, labeled: bool
) -> list[Example]:
    """Merge the records of each question, locate the answers, and log a warning per kind of repair.

    Args:
        records: The records of one file or dataset.
        resolver: Maps their columns to fields.
        origin: The name of the data in warnings.
        labeled: Whether to require and read answers.

    Returns:
        The examples, with unique ids.

    Raises:
        FormatError: There are no records, a record is invalid, or a required column is missing.
    """
    rows: dict[tuple[str, str, str], _QuestionRow] = {}
    record_count, has_answer_column, has_only_blank_labels = 0, False, True
    for record in records:
        record_count += 1
        try:
            fields, columns = _resolve_columns(record.fields, resolver, labeled)
            has_answer_column |= "answer" in columns or "kind" in columns
            has_only_blank_labels = has_only_blank_labels and _has_blank_label(fields, columns)
            row = _convert_record(record._replace(fields=fields), columns, labeled)
            # A row number does not tell two questions apart.
            id_key = "" if columns.get("id") == [ROW_NUMBER_COLUMN] else row.example.id
            key = id_key, row.example.question, row.example.context
            rows[key] = _merge_rows(rows[key], row) if key in rows else row
        except FormatError as error:
            is_unlabeled = isinstance(error, MissingLabelsError) and not rows
            is_unlabeled = is_unlabeled and all(
                _LABEL_FIELDS.isdisjoint(resolver.resolve(r.fields)) for r in records
            )
            raise (MissingLabelsError if is_unlabeled else FormatError)(
                f"{record.location}: {error}"
            ) from error
    if not rows:
        raise FormatError("no questions found; see docs/data.md for the layouts that are read")
    if labeled and not (has_answer_column and any(row.label.kind for row in rows.values())):
        raise _create_missing_column_error("answer", record.fields)
    if labeled and has_only_blank_labels:
        raise MissingLabelsError(
            f"'answer' is missing ({format_columns(columns['answer'])} is empty in every row); "
            "fill it in, or set is_impossible where the passage has no answer"
        )
    if merged_count := record_count - len(rows):
        log.warning(
            "%s: %d rows repeat an earlier question, and only add their answers", origin, merged_count
        )
    # Before unlabeled rows are skipped, so that the ids do not depend on `labeled`.
    examples = assign_unique_ids([row.example for row in rows.values()], origin)
    unique_rows = (row._replace(example=e) for row, e in zip(rows.values(), examples, strict=True))
    return link_attack_sources(_build_examples_with_located_answers(unique_rows, origin))


def _has_blank_label(fields: Fields, columns: Mapping[str, list[str]]) -> bool:
    """Return whether the only label is a blank answer, as in a sheet that is not yet filled in."""
    is_only_label = columns.keys() & _LABEL_FIELDS == {"answer"} and not label_studio.is_annotation(fields)
    return is_only_label and all(is_blank(fields[name]) for name in columns["answer"])


def _resolve_columns(
    fields: Fields, resolver: ColumnResolver, labeled: bool
) -> tuple[Fields, dict[str, list[str]]]:
    if is_failure := failures.is_failure_row(fields):
        fields = failures.restore_failure_row(fields)
    columns = resolver.resolve(fields)
    if labeled and not is_failure:
        resolver.require_unambiguous_label(fields)
    if label_studio.is_annotation(fields):  # without a span, its row lacks the column
        if "answer" not in columns and (spans := label_studio.list_span_columns(fields)):
            columns = columns | {"answer": spans}
    elif labeled and columns.keys() >= {"question", "context"} and _LABEL_FIELDS.isdisjoint(columns):
        raise _create_missing_column_error("answer", fields)
    for name in (name for names in columns.values() for name in names):
        if isinstance(fields[name], FormatError):
            raise FormatError(f"column {name!r}: {fields[name]}")
    return fields, columns


def _convert_record(record: Record, columns: Mapping[str, list[str]], labeled: bool) -> _QuestionRow:
    fields = record.fields
    values = {field: fields[names[0]] for field, names in columns.items()}
    question, raw_context = (_read_text_field(record, columns, field) for field in ("question", "context"))
    label = read_label(fields, columns, values, question, raw_context) if labeled else Label("none")
    if labeled and label_studio.is_annotation(fields) and label_studio.is_unlabeled(fields):
        label = Label(None, is_stated=False)
    texts = {field: format_scalar(values.get(field)) for field in ("id", *_TEXT_FIELDS)}
    context = raw_context
    if record.is_table_row:
        question, context = _normalize_cell(question), _normalize_cell(raw_context)
        texts = {field: text.strip() for field, text in texts.items()}
        label = label._replace(answers=tuple(_normalize_answer(a, raw_context) for a in label.answers))
    example = Example(
        id=texts["id"] or compute_fingerprint(question, context),
        question=question,
        context=sys.intern(context),  # the rows of a passage share one copy of it
        tags=_read_tags(values.get("tags")),
        title=texts["title"],
        suite=texts["suite"],
        source_id=texts["source_id"],
        source_passage=texts["source_passage"],
    )
    return _QuestionRow(record.location, example, label)


def _read_tags(value: object) -> dict[str, str]:
    """Parse a dictionary of tags. Any other value is an unrelated user column named `tags`."""
    with suppress(FormatError):
        if isinstance(tags := parse_literal(value), dict):
            return {key: str(tag) for key, tag in tags.items() if tag is not None}
    return {}


def _read_text_field(record: Record, columns: Mapping[str, list[str]], field: str) -> str:
    if field not in columns:
        raise _create_missing_column_error(field, record.fields)
    value = record.fields[column := columns[field][0]]
    if record.is_table_row and not value.strip():
        raise FormatError(f"'{field}' is missing; fill it in on every row, or delete the row")
    if field == "context":
        value = join_passages(value, column)
    if not isinstance(value, str):
        raise FormatError(
            f"'{field}' is missing or is not text; each question needs a 'question' and a 'context'"
        )
    if len(value) > MAX_CHARACTERS:
        raise FormatError(f"'{field}' has more than {MAX_CHARACTERS:,} characters; split it")
    # JSON allows lone surrogates, which tokenizers reject.
    return replace_surrogates(value)


def _create_missing_column_error(field: str, fields: Fields) -> FormatError:
    return (MissingLabelsError if field == "answer" else FormatError)(
        f"'{field}' is missing (the columns are {format_columns(fields)}); "
        f"add it, or name its column with --column {field}=NAME"
    )


def _normalize_cell(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _normalize_answer(answer: GivenAnswer, raw_context: str) -> GivenAnswer:
    """Shift an offset that matches `raw_context` to the normalized context. Leave any other unchanged."""
    text, start = answer
    if start is not None and raw_context.startswith(text.strip(), start):
        start = len(raw_context[:start].replace("\r\n", "\n").lstrip())
    return GivenAnswer(_normalize_cell(text), start)


def _merge_rows(first: _QuestionRow, second: _QuestionRow) -> _QuestionRow:
    """Merge two rows of one question. A stated label takes precedence over a blank one."""
    if not first.label.is_stated or not second.label.is_stated:
        return first._replace(
            label=max(first.label, second.label, key=lambda label: (label.is_stated, bool(label.kind)))
        )
    if first.label.kind != second.label.kind:
        raise FormatError(
            f"the label is '{second.label.kind}', but '{first.label.kind}' for the same question at "
            f"{first.location}; keep one, or give them different ids"
        )
    new_answers = tuple(answer for answer in second.label.answers if answer not in first.label.answers)
    return first._replace(label=first.label._replace(answers=first.label.answers + new_answers))


def _build_examples_with_located_answers(rows: Iterable[_QuestionRow], origin: str) -> list[Example]:
    examples, unlocated_questions = [], []
    warning_counts: Counter[str] = Counter()
    for location, example, (kind, given_answers, _) in rows:
        if kind is None:
            warning_counts["skipped %d questions that nobody has labelled"] += 1
            continue
        example = replace(example, kind=kind, answers=locate_answers(given_answers, example.context))
        if any((answer.text, answer.start) not in given_answers for answer in example.located_answers):
            warning_counts["found the answer's offset from its text in %d questions"] += 1
        if example.answers and not example.located_answers:
            unlocated_questions.append(f"{location} (id {repr(example.id)[1:-1]:.60})")
        examples.append(example)
    for message, count in warning_counts.items():
        log.warning("%s: %s", origin, message % count)
    if unlocated_questions:
        log.warning(
            "%s: %d questions have no answer that is in the passage, and are kept for scoring only: %s",
            *(
                origin,
                len(unlocated_questions),
                ", ".join(unlocated_questions[:20]) + (", ..." if unlocated_questions[20:] else ""),
            ),
        )
    return examples
