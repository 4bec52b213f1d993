"""Statements with a false answer, which unlike true ones do not need a gold answer that fits the frame."""

import re
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from toughqa.example import Answer, Example
from toughqa.nlp.analysis.phrases import extract_content_lemmas, is_plural
from toughqa.nlp.analysis.questions import parse_question
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.generation.answer_phrases import extract_answer_phrase
from toughqa.nlp.generation.false_answers import generate_false_answer, list_fallback_answers
from toughqa.nlp.generation.rough_statements import get_question_word
from toughqa.nlp.generation.statements import Statement, convert_to_statement, generate_statements
from toughqa.nlp.generation.substitutes import draw_given_name
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.names import load_name_lexicon

_MAX_ATTEMPTS = 8
# The first pattern that matches the question selects the range and the format of a numeric answer.
_NUMERIC_ANSWER_FORMATS = (
    (re.compile(r"(?i)\bhow old\b|\b(?:what|which) age\b"), range(19, 80), "{} years"),
    (re.compile(r"(?i)\bhow long\b"), range(3, 30), "{} weeks"),
    (re.compile(r"(?i)\bhow often\b"), range(3, 30), "every {} days"),
    (re.compile(r"(?i)\bhow (?:far|deep|high|tall|wide)\b"), range(20, 900), "{} metres"),
    (re.compile(r"(?i)\bhow many\b|\bwhat(?: is| was)?(?: the)? number\b"), range(12, 400), "{}"),
    (re.compile(r"(?i)\bhow much\b.*\b(?:money|cost|pay|paid|spen[dt]|worth)\b"), range(20, 900), "${}"),
    (re.compile(r"(?i)\bhow much\b|\bwhat(?: is| was)?(?: the)? percent"), range(12, 80), "{}%"),
    (re.compile(r"(?i)^(?:\w+ )?when\b|\b(?:what|which) (?:year|date)\b"), range(1900, 2000), "{}"),
)


def generate_false_statement(example: Example, rng: Random) -> Statement | None:
    """Convert the question of an example to a statement whose answer is not in the passage.

    Args:
        example: The example. Its answer is the model for the false one, if it fits the statement.
        rng: The random number generator.

    Returns:
        The statement, or None if it might be ungrammatical.
    """
    for statement in generate_statements(example)[:1]:
        if answer := _generate_similar_answer(statement, example, rng):
            return statement.with_answer(answer)
    statements = (
        convert_with_answer(example.question, example.context, answer)
        for answer in generate_typed_answers(example, rng)
    )
    return next(filter(_has_copula_agreement, filter(None, statements)), None)


def convert_with_answer(question: str, context: str, answer: str) -> Statement | None:
    """Convert a question to a statement with an answer that is not in the passage.

    Args:
        question: The question text.
        context: The passage, which shows how rare words are spelled.
        answer: A noun phrase.

    Returns:
        The statement, or None if it might be ungrammatical.
    """
    parsed = parse_question(question)
    if (
        parsed
        and parsed.form == "copula"
        and any(
            word.tag in ("VBN", "VBD") and next_word.tag == "TO"
            for word, next_word in pairwise(parsed.subject)
        )
    ):
        return None  # in "what was Ada supposed to say", the participle may be the main verb
    # A frame takes its preposition from the text before the answer. Only the question's words are copied
    # from `context`, so that the passage is not tagged again.
    prefix = "It is because of " if get_question_word(question) == "why" else "It is in "
    known_words = " ".join(word for word in re.findall(r"\b[a-z]+", question) if word in context)
    return convert_to_statement(question, f"{prefix}{answer}. ({known_words})", Answer(answer, len(prefix)))


def generate_false_phrase(example: Example, rng: Random) -> str | None:
    """Return a false answer to `example`, drawn with `rng`, that need not fit a statement, or None."""
    phrase = extract_answer_phrase(example.context, example.answers[0])
    similar_answer = phrase and _generate_similar_answer(Statement("", phrase.text, ""), example, rng)
    return similar_answer or next(generate_typed_answers(example, rng), None)


def generate_typed_answers(example: Example, rng: Random) -> Iterator[str]:
    """Generate noun phrases of the type that the question of an example asks for.

    Args:
        example: The example. If its answer is a name, so are the singular phrases.
        rng: The random number generator.

    Yields:
        Singular and plural phrases that are not in the passage, and share no content word with the answer.
    """
    gold_lemmas = extract_content_lemmas(example.answers[0].text)
    used_text = f"{example.question} {example.context}".lower()
    for attempt in range(_MAX_ATTEMPTS):
        answer = _draw_typed_answer(example, rng, plural=bool(attempt % 2))
        is_used = answer.lower().removeprefix("the ") in used_text
        if not (is_used or extract_content_lemmas(answer) & gold_lemmas):
            yield answer


def _has_copula_agreement(statement: Statement) -> bool:
    match = re.search(r"\b(?:(is|was)|are|were) $", statement.before)
    if not match or statement.answer[0] in "$123456789":
        return True
    return bool(match[1]) != is_plural(tag_words(statement.answer))


def _generate_similar_answer(statement: Statement, example: Example, rng: Random) -> str | None:
    answers = (generate_false_answer(statement, example, rng) for _ in range(_MAX_ATTEMPTS))
    return next(filter(None, answers), None)


def _draw_typed_answer(example: Example, rng: Random, plural: bool) -> str:
    for pattern, values, answer_format in _NUMERIC_ANSWER_FORMATS:
        if pattern.search(example.question):
            return answer_format.format(rng.choice(values))
    lexicon, question_word = load_distractor_lexicon(), get_question_word(example.question)
    if question_word in ("who", "whom", "whose") and not plural:
        return f"{draw_given_name(None, rng)} {rng.choice(load_name_lexicon().surnames)}"
    words = example.answers[0].text.removeprefix("the ").split()
    if not plural and (question_word == "where" or all(word[0].isupper() for word in words)):
        return rng.choice(lexicon.names)
    question = parse_question(example.question)
    return rng.choice(list_fallback_answers(question, plural) if question else lexicon.singular_answers)
