"""Converts a record's answer, offset and flag fields to a kind and located answers."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from typing import Any, NamedTuple, cast, get_args

from toughqa.data.answer_search import locate_answer
from toughqa.data.formats.columns import normalize_name
from toughqa.data.formats.record import Fields, FormatError
from toughqa.data.formats.values import (
    FALSE_WORDS,
    TRUE_WORDS,
    format_scalar,
    is_blank,
    parse_boolean,
    parse_literal,
    parse_offsets,
)
from toughqa.example import NOT_IN_PASSAGE, Answer, Kind
from toughqa.scoring.metrics import tokenize_answer

_CATEGORY_KINDS: dict[str, Kind] = {"yes": "yes", "no": "no", "not given": "none", "no answer": "none"}
_NO_ANSWER_TEXTS = {
    "no answer",
    "noanswer",
    "unanswerable",
    "not answerable",
    "cannotanswer",
    "n a",
    "nan",
    "null",
}
_WH_QUESTION = re.compile(
    r"(?is)\W*(?!(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|true)\b)"
    r"(?:(?:\S+\s+){0,2}(?:what|which|who|whom|whose|when|where|why|how)\b"
    r"|.*\b(?:what|(?:what|which) (?:value|word))\W*$)"
)
_MAX_LABEL_LENGTH = 20


class GivenAnswer(NamedTuple):
    """An answer as the record states it. `start` is `NOT_IN_PASSAGE` for a boolean or a category."""

    text: str
    start: int | None


class Label(NamedTuple):
    """A record's label. `kind` is `None` if it is unlabeled; `is_stated` is false for a blank answer."""

    kind: Kind | None
    answers: tuple[GivenAnswer, ...] = ()
    is_stated: bool = True


def read_label(
    fields: Fields, columns: Mapping[str, list[str]], values: Fields, question: str, context: str
) -> Label:
    """Read a record's label. Precedence: the `kind` field, the unanswerable flag, then the answers.

    Args:
        fields: The record's values by column name.
        columns: The column names by field.
        values: The value of each field's first column.
        question: The question, which determines whether "yes" or "no" can be a span.
        context: The passage.

    Returns:
        The label, whose answers are not yet located.

    Raises:
        FormatError: The kind, a flag, an offset or an answer is invalid, or the answers conflict.
    """
    kind = format_scalar(values.get("kind")).strip().casefold()
    if kind and kind not in get_args(Kind):
        raise FormatError(
            f"the kind is {kind!r}; use one of {', '.join(get_args(Kind))}, or rename the field"
        )
    is_impossible = parse_boolean(values.get("is_impossible"), "is_impossible")
    if (is_answerable := parse_boolean(values.get("is_answerable"), "is_answerable")) is not None:
        is_impossible = is_impossible or not is_answerable
    if not kind:
        kind = (
            "none"
            if is_impossible
            else _CATEGORY_KINDS.get(normalize_name(str(values.get("answer_category"))), "")
        )
    if kind not in ("", "span"):
        return Label(cast(Kind, kind))

    answers = tuple(_read_answers(fields, columns, context))
    if kind == "span":
        if not answers:
            raise FormatError("the kind is 'span' but there is no answer; add one, or set the kind to 'none'")
        return Label("span", answers)
    if not answers:
        return Label(None if is_impossible is False else "none", is_stated=False)
    kinds = [_classify_as_span_none_or_yes_no(answer, question, context) for answer in answers]
    if "span" in kinds:
        return Label("span", tuple(a for a, kind in zip(answers, kinds, strict=True) if kind != "none"))
    if len(set(kinds)) > 1:
        raise FormatError(
            f"the answers contradict each other ({', '.join(a.text for a in answers):.80}); keep one"
        )
    return Label(kinds[0])


def locate_answers(answers: tuple[GivenAnswer, ...], context: str) -> tuple[Answer, ...]:
    """Return `answers` as `context` spells them, followed by the given spellings that it lacks."""
    located_answers: list[Answer] = []
    aliases: list[Answer] = []
    for text, start in answers:
        answer = locate_answer(text, context, NOT_IN_PASSAGE if start is None else start)
        if answer.start != NOT_IN_PASSAGE and (start is not None or answer not in located_answers):
            located_answers.append(answer)
        if answer.start == NOT_IN_PASSAGE or (
            answer.text != text and tokenize_answer(answer.text) != tokenize_answer(text)
        ):
            aliases.append(Answer(text, NOT_IN_PASSAGE))
    return (*located_answers, *dict.fromkeys(aliases))


def _read_answers(fields: Fields, columns: Mapping[str, list[str]], context: str) -> Iterator[GivenAnswer]:
    """Pair the column `answer 2` with the offsets in `answer start 2`, or else in `answer start`."""
    starts = {_extract_column_number(name): fields[name] for name in columns.get("answer_start", ())}
    for name in columns.get("answer", ()):
        start = starts.get(_extract_column_number(name), starts.get(""))
        # A cell with an empty list is no span, even in a passage that has "int[]".
        is_empty_list = isinstance(fields[name], str) and fields[name] == "[]"
        if not is_empty_list or set(parse_offsets(start)) - {None}:
            yield from _parse_answers(fields[name], start, context)


def _extract_column_number(name: str) -> str:
    return "".join(filter(str.isdigit, name))


def _parse_answers(value: Any, start: Any, context: str) -> Iterator[GivenAnswer]:
    """Parse `value`: a string, number, boolean, object, parallel lists, or a list of any of those."""
    if isinstance(value, str) and _is_in_context(value.strip(), context):  # even if it is "[1]"
        yield GivenAnswer(value, next(iter(parse_offsets(start)), None))
        return
    value = parse_literal(value)
    if isinstance(value, list | tuple):
        for item, offset in zip(value, chain(parse_offsets(start), repeat(None)), strict=False):
            yield from _parse_answers(item, offset, context)
    elif isinstance(value, dict):
        yield from _parse_answer_object(value, context)
    elif isinstance(value, bool):
        yield GivenAnswer("yes" if value else "no", NOT_IN_PASSAGE)
    elif not is_blank(value):
        yield GivenAnswer(_format_answer(value, context), next(iter(parse_offsets(start)), None))


def _is_in_context(text: str, context: str) -> bool:
    """A line ending that is escaped in a list cell stays LF when the file's are converted to CRLF."""
    return bool(text) and (text in context or ("\n" in text and text in context.replace("\r\n", "\n")))


def _parse_answer_object(value: Fields, context: str) -> Iterator[GivenAnswer]:
    start, category = value.get("answer_start", value.get("start")), value.get("answer_category")
    if category and (kind := _CATEGORY_KINDS.get(normalize_name(str(category)))):
        yield GivenAnswer("no answer" if kind == "none" else kind, NOT_IN_PASSAGE)
    elif "text" in value or "answer_text" in value:
        yield from _parse_answers(value.get("text", value.get("answer_text")), start, context)
    elif isinstance(start, int) and isinstance(value.get("end"), int):  # Label Studio may omit the text
        yield GivenAnswer(context[start : value["end"]], start)
    elif value:
        raise FormatError(f"the answer {value!r:.60} has no 'text'; add one")


def _format_answer(value: object, context: str) -> str:
    """Return `value` as text, undoing a table library's conversion of 1874 to 1874.0."""
    if isinstance(value, str):
        integer_text = value.removesuffix(".0")
        return integer_text if integer_text.isdigit() and integer_text in context else value
    if (
        not isinstance(value, int | float)
        or locate_answer(format_scalar(value), context).start == NOT_IN_PASSAGE
    ):
        raise FormatError(
            f"the answer {value!r:.60} is not text, nor in the passage; write it as a quoted string"
        )
    return format_scalar(value)


def _classify_as_span_none_or_yes_no(answer: GivenAnswer, question: str, context: str) -> Kind:
    """Return the answer's kind. "No" is a span only with a matching offset, or for a wh-question."""
    text, start = answer
    if len(text) > _MAX_LABEL_LENGTH or (
        start not in (None, NOT_IN_PASSAGE) and context.startswith(text, start)
    ):
        return "span"
    word = normalize_name(text)
    kind: Kind = "yes" if word in TRUE_WORDS else "no" if word in FALSE_WORDS else "none"
    if kind == "none" and word not in _NO_ANSWER_TEXTS:
        return "span"
    may_be_span = start != NOT_IN_PASSAGE and (kind == "none" or _WH_QUESTION.match(question))
    return "span" if may_be_span and locate_answer(text, context).start != NOT_IN_PASSAGE else kind
