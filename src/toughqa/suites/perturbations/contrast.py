"""Contrast pairs, after Gardner et al. (2020), "Evaluating Models' Local Decision Boundaries"."""

import re
from collections.abc import Iterator
from random import Random

from toughqa.example import BrokenAnswerError, Example
from toughqa.nlp.analysis.entities import Mention, extract_year, find_mentions
from toughqa.nlp.analysis.evidence import (
    find_enclosing_sentence,
)
from toughqa.nlp.analysis.referents import find_referents
from toughqa.nlp.generation.date_exchange import MAX_YEAR_DISTANCE, generate_date_exchanges
from toughqa.nlp.generation.entity_exchange import generate_exchanges
from toughqa.nlp.generation.measurement_exchange import generate_measurement_exchanges
from toughqa.nlp.generation.renaming import (
    has_changed_answer,
    rename_entities,
)
from toughqa.nlp.lexicon.numbers import LATEST_YEAR, YEAR
from toughqa.suites.generator import suite

_MAX_OTHER_ANSWER_WORDS = 6
_MAX_WORDS_AROUND_UNTYPED_NAME = 3  # in a longer answer, the name is usually incidental
_MAX_SHIFT_YEARS = 100
# Time references that a year shift would leave inconsistent.
_UNSHIFTABLE_TIME_REFERENCE = re.compile(
    r"(?i)centur|\b(?:ago|anniversary|World War|WWII?|February 29|29 February)\b"
    r"|0['’]?s\b|[0-9]{4} ?[-–—/]+ ?[0-9]{2}\b"
)


@suite("Contrast", "changes", needs_english=True, name="contrast")
def generate_contrast_pair(example: Example, rng: Random) -> Iterator[Example]:
    """The answer and another entity are exchanged, or all years shift: the old answer stays but is wrong."""
    span = min(example.answers, key=lambda answer: len(answer.text))
    # A mention may be longer than the answer: "May 1840" for "1840", "Ada Novak" for "Novak".
    mentions = [m for m in find_referents(example) if m.start < span.end and span.start < m.end]
    for answer in mentions[:3]:
        if not _is_core_of_answer(answer, span.text):
            continue
        year = extract_year(answer)
        for replacements in _generate_replacements(answer, example):
            try:
                row = rename_entities(example, replacements)
            except BrokenAnswerError:
                continue
            if row and has_changed_answer(row, example):
                yield row.with_tags(entity=(year or answer).type)
                return


def _is_core_of_answer(mention: Mention, answer_text: str) -> bool:
    other_words = answer_text.replace(mention.text, "", 1).split()
    other_word_count = len(answer_text.split()) - len(mention.text.split())
    if mention.type != "name":
        return other_word_count <= _MAX_OTHER_ANSWER_WORDS
    # Another capitalized word may be part of the same name: "Tyne and Wear Metro".
    has_other_name = any(word[0].isupper() for word in other_words)
    return other_word_count <= (1 if has_other_name else _MAX_WORDS_AROUND_UNTYPED_NAME)


def _generate_replacements(answer: Mention, example: Example) -> Iterator[dict[str, str]]:
    """Yield the edits that leave `answer` in the passage in another role, the most plausible first."""
    if not (year := extract_year(answer)):
        yield from generate_exchanges(answer, example)
        if answer.type == "number":
            yield from generate_measurement_exchanges(answer, example)
    elif not _is_ambiguous_year(year, example):
        if shift := _build_year_shift(year, example):
            yield shift
        yield from generate_date_exchanges(answer, example)


def _is_ambiguous_year(year: Mention, example: Example) -> bool:
    """Return whether `year` is in a citation or a list, or its sentence or the question constrains it."""
    evidence = find_enclosing_sentence(example.context, year.start, year.end)
    if not evidence or _UNSHIFTABLE_TIME_REFERENCE.search(f"{evidence.text} {example.question}"):
        return True
    pattern = rf"\({year.text}\)|{YEAR},? (?:and|or) {year.text}|{year.text},? (?:and|or) {YEAR}"
    return bool(re.search(pattern, example.context))


def _build_year_shift(answer: Mention, example: Example) -> dict[str, str]:
    """Map every year to itself plus one offset, such that the nearest other year becomes `answer`.

    Unlike an exchange, a shift preserves every order and interval. Return `{}` if no shift is safe.
    """
    context, question, answer_year = example.context, example.question, int(answer.text)
    passage_years, question_years = (
        {int(year.text) for mention in find_mentions(text) if (year := extract_year(mention))}
        for text in (context, question)
    )
    years = {year for year in passage_years | question_years if abs(year - answer_year) <= MAX_YEAR_DISTANCE}
    offsets = [
        answer_year - year
        for year in sorted(passage_years - question_years - {answer_year})
        if max(years) + answer_year - year <= LATEST_YEAR
    ]
    offset = min(offsets, key=abs, default=0)
    return (
        {str(year): str(year + offset) for year in sorted(years)}
        if 0 < abs(offset) <= _MAX_SHIFT_YEARS
        else {}
    )
