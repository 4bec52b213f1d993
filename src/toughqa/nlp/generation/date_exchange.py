"""Exchange of two dates, for a passage whose years cannot be shifted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from toughqa.example import Example
from toughqa.nlp.analysis.entities import Mention, extract_year, find_mentions
from toughqa.nlp.analysis.rival_answers import is_distinguished_by_question
from toughqa.nlp.generation.renaming import find_occurrences
from toughqa.nlp.generation.renumbering import extract_replaceable_number, has_unstated_comparison
from toughqa.nlp.lexicon.numbers import MONTHS, YEAR

MAX_YEAR_DISTANCE = 300  # a number that is further from the answer is probably a quantity


def generate_date_exchanges(answer: Mention, example: Example) -> Iterator[dict[str, str]]:
    """Yield the replacements that exchange the year of `answer`, or else its month and day, with another."""
    if has_unstated_comparison(answer, example):
        return
    mentions = sorted(find_mentions(example.context), key=lambda mention: abs(answer.start - mention.start))
    # If the question asks for the year, another day would leave the old answer correct.
    asks_for_year = bool(find_occurrences(example.question, "year"))
    for extract_part in [extract_year] if asks_for_year else [extract_year, _extract_month_and_day]:
        answer_part = extract_part(answer)
        if not answer_part or not _is_exchangeable(answer_part, example):
            continue
        for candidate in filter(None, map(extract_part, mentions)):
            if (
                _is_compatible(answer_part, candidate)
                and _is_exchangeable(candidate, example)
                and is_distinguished_by_question(answer_part, candidate, example)
            ):
                yield {answer_part.text: candidate.text, candidate.text: answer_part.text}


def _extract_month_and_day(mention: Mention) -> Mention | None:
    text = re.sub(rf"(?:,| of)? {YEAR}$", "", mention.text)
    if mention.type != "date" or set(text.split()).isdisjoint(MONTHS):
        return None
    return replace(mention, text=text, end=mention.start + len(text))


def _is_compatible(answer: Mention, candidate: Mention) -> bool:
    if answer.type == "year":
        return 0 < abs(int(answer.text) - int(candidate.text)) <= MAX_YEAR_DISTANCE
    # "on May 3" and "in June" take different prepositions.
    return answer.text != candidate.text and len(answer.text.split()) == len(candidate.text.split())


def _is_exchangeable(part: Mention, example: Example) -> bool:
    """Return whether `part` is written once and alone: a repetition may belong to another date."""
    if len(find_occurrences(example.context, part.text)) > 1:
        return False
    if find_occurrences(example.question, *part.text.split()):
        return False
    before, after = example.context[: part.start], example.context[part.end :]
    if re.search(r"(?:[0-9],? (?:to|and|or|until)|between) $|[-–—(]$", before[-20:]):
        return False
    if re.match(r"(?:,? [0-9]{4})?,? (?:to|and|or|until) (?:[A-Z]\w+ )?[0-9]|[-–—)]", after):
        return False
    return part.type == "date" or bool(extract_replaceable_number(part, example))
