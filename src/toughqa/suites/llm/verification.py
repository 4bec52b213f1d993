"""Converts a language model's reply to rows, or rejects it with a reason.

The checks are syntactic: they detect an invented span or a changed number, but cannot prove a label correct.
"""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from toughqa.data.answer_search import locate_answer
from toughqa.example import NOT_IN_PASSAGE, Example
from toughqa.nlp.analysis.phrases import ARTICLES
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.negation_words import POLARITY_NEGATIONS, contains_negation
from toughqa.nlp.lexicon.tokens import split_words, stem_word

Reply = Mapping[str, object]

_MAX_CHARACTERS = 400
_MAX_ANSWER_WORDS = 15
_COMPARISON = re.compile(
    r"\b(?:more|most|less|least|fewer|fewest|first|last|before|after|than"
    r"|(?:earli|lat|old|young|new|high|low|larg|small|bigg|great|long|short|tall|fast|slow|cheap)e(?:r|st))\b",
    re.IGNORECASE,
)


class RejectedError(Exception):
    """A reply failed verification. The message is the reason under which it is counted."""


def verify_paraphrase(source: Example, reply: Reply) -> list[Example]:
    """Verify a reworded question that must keep its answer.

    Args:
        source: The original example.
        reply: The parsed reply, with `question`.

    Returns:
        One row with the new question.

    Raises:
        RejectedError: The question is malformed, only adds words, reveals the answer, or changes the meaning.
    """
    question = _read_new_question(source, reply)
    _reject_unless(not _contains_phrase(question, source.question), "only adds words")
    _reject_unless(not _reveals_answer(question, source, source.answers[0].text), "gives the answer away")
    names = [word.text for word in tag_words(source.question)[1:] if word.text[0].isupper()]
    has_same_facts = (
        all(_contains_phrase(question, name) for name in names)
        and sorted(re.findall(r"\d+", question)) == sorted(re.findall(r"\d+", source.question))
        and _is_negated(question) == _is_negated(source.question)
    )
    _reject_unless(has_same_facts, "changes a name, a number or a negation")
    _reject_unless(not _changes_question_type(source.question, question), "asks for something else")
    _reject_unless(_compute_stem_recall(source.question, question) >= 0.25, "strays from the question")
    return [source.with_question(question)]


def verify_contrast(source: Example, reply: Reply) -> list[Example]:
    """Verify a minimally changed question that must have a different answer.

    Args:
        source: The original example.
        reply: The parsed reply, with `question` and `answer`.

    Returns:
        One row with the new question and answer.

    Raises:
        RejectedError: The change is not minimal or reveals the answer, or the answer is not a new span.
    """
    question = _read_new_question(source, reply)
    _reject_unless(
        SequenceMatcher(None, _tokenize_text(source.question), _tokenize_text(question)).ratio() >= 0.6,
        "not minimal",
    )
    row = _apply_changed_answer(source.with_question(question), reply)
    _reject_unless(not _reveals_answer(question, source, row.answers[0].text), "gives the answer away")
    return [row]


def verify_negation(source: Example, reply: Reply) -> list[Example]:
    """Verify a negated question.

    Args:
        source: The original example.
        reply: The parsed reply, with `question` and `answer`, which is `None` if there is no answer.

    Returns:
        One row, with a new span or unanswerable.

    Raises:
        RejectedError: The question is not a negation of the original, or the answer is not a new span.
    """
    question = _read_new_question(source, reply)
    _reject_unless(_is_negated(question) and not _is_negated(source.question), "adds no negation")
    _reject_unless(_compute_stem_recall(source.question, question) >= 0.5, "strays from the question")
    row = source.with_question(question)
    return [row.with_kind("none") if reply["answer"] is None else _apply_changed_answer(row, reply)]


def verify_numerical(source: Example, reply: Reply) -> list[Example]:
    """Verify a question that compares numbers or dates.

    Args:
        source: The original example.
        reply: The parsed reply, with `question` and `answer`.

    Returns:
        One row with the new question and answer.

    Raises:
        RejectedError: The question has no comparison word, or the answer is not a short span of the passage.
    """
    question = _read_new_question(source, reply)
    _reject_unless(_COMPARISON.search(question), "compares nothing")
    return [_apply_reply_answer(source.with_question(question), reply)]


def verify_true_false(source: Example, reply: Reply) -> list[Example]:
    """Verify a true and a false statement. Accepting both or neither keeps the suite balanced.

    Args:
        source: The original example.
        reply: The parsed reply, with `true` and `false`.

    Returns:
        A "yes" row and a "no" row.

    Raises:
        RejectedError: A statement is malformed or unrelated, or they do not differ in exactly the answer.
    """
    true_statement, false_statement = _read_text_field(reply, "true"), _read_text_field(reply, "false")
    _reject_unless("?" not in (true_statement[-1], false_statement[-1]), "not a statement")
    true_words, false_words, answer_words = (
        _tokenize_text(true_statement),
        _tokenize_text(false_statement),
        _tokenize_text(source.answers[0].text),
    )
    answer_indices = [
        index
        for index in range(len(true_words))
        if true_words[index : index + len(answer_words)] == answer_words
    ]
    _reject_unless(answer_words and answer_indices, "true statement lacks the answer")
    _reject_unless(_compute_stem_recall(source.question, true_statement) >= 0.5, "strays from the question")
    surrounding_words = [
        (true_words[:index], true_words[index + len(answer_words) :]) for index in answer_indices
    ]
    substitutes = [
        " ".join(middle)
        for before, after in surrounding_words
        if (middle := false_words[len(before) : max(0, len(false_words) - len(after))])
        and [*before, *middle, *after] == false_words
    ]
    # A "not" in false statements alone would reveal their label.
    _reject_unless(
        substitutes and _is_negated(true_statement) == _is_negated(false_statement),
        "differs in more than the answer",
    )
    _reject_unless(not _matches_source_answer(substitutes[0], source), "same answer")
    return [
        source.with_question(f"True or false: {true_statement.rstrip('.')}.").with_kind("yes"),
        source.with_question(f"True or false: {false_statement.rstrip('.')}.").with_kind("no"),
    ]


def _reject_unless(condition: object, reason: str) -> None:
    if not condition:
        raise RejectedError(reason)


def _read_text_field(reply: Reply, field: str) -> str:
    value = reply[field]
    text = " ".join(value.split()) if isinstance(value, str) else ""
    _reject_unless(
        _tokenize_text(text) and len(text) <= _MAX_CHARACTERS and text.isprintable(), "malformed reply"
    )
    return text


def _read_new_question(source: Example, reply: Reply) -> str:
    question = _read_text_field(reply, "question")
    _reject_unless(question.endswith("?"), "not a question")
    _reject_unless(_tokenize_text(question) != _tokenize_text(source.question), "same question")
    return question


def _apply_reply_answer(row: Example, reply: Reply) -> Example:
    answer = locate_answer(_read_text_field(reply, "answer"), row.context, row.answers[0].start)
    # `locate_answer` accepts part of a word or number, such as "20" in "2015" or in "20,000".
    inside_token = re.compile(r"(?<=\w)\w|(?<=\d)[.,]\d|(?<=\d[.,])\d")
    is_whole_token = not any(inside_token.match(row.context, offset) for offset in (answer.start, answer.end))
    _reject_unless(answer.start != NOT_IN_PASSAGE and is_whole_token, "answer not in the passage")
    _reject_unless(len(answer.text.split()) <= _MAX_ANSWER_WORDS, "answer too long")
    return row.with_answers(answer)


def _apply_changed_answer(row: Example, reply: Reply) -> Example:
    answered_row = _apply_reply_answer(row, reply)
    _reject_unless(not _matches_source_answer(answered_row.answers[0].text, row), "same answer")
    return answered_row


def _matches_source_answer(text: str, source: Example) -> bool:
    return any(
        _contains_phrase(text, answer.text) or _contains_phrase(answer.text, text)
        for answer in source.answers
    )


def _reveals_answer(question: str, source: Example, answer: str) -> bool:
    return _contains_phrase(question, answer) and not _contains_phrase(source.question, answer)


def _changes_question_type(original: str, question: str) -> bool:
    """Return whether the wh-word changes. "When" may become "what year", but not "who"."""
    original_types, new_types = (
        {"who", "when", "where", "why"}.intersection(_tokenize_text(text)[:1])
        for text in (original, question)
    )
    return bool(original_types and new_types and original_types != new_types)


def _compute_stem_recall(question: str, text: str) -> float:
    """Return the fraction of the stems of the longer words in `question` that occur in `text`."""
    stems = {
        stem_word(word) for word in _tokenize_text(question) if len(word) > 3 and not word.startswith("wh")
    }
    return len(stems & {stem_word(word) for word in _tokenize_text(text)}) / len(stems) if stems else 1.0


def _is_negated(text: str) -> bool:
    return contains_negation(text, POLARITY_NEGATIONS)


def _contains_phrase(text: str, phrase: str) -> bool:
    return f" {' '.join(_tokenize_text(phrase))} " in f" {' '.join(_tokenize_text(text))} "


def _tokenize_text(text: str) -> list[str]:
    return [word for word in split_words(text.casefold()) if word not in ARTICLES]
