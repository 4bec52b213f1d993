"""Replacement of a number throughout an example, and checks that no other text determines its value."""

import re
from random import Random

from toughqa.example import Example
from toughqa.nlp.analysis.entities import Mention, extract_year, find_mentions
from toughqa.nlp.analysis.evidence import find_enclosing_sentence
from toughqa.nlp.generation.renaming import find_occurrences, is_renamable
from toughqa.nlp.generation.substitutes import generate_substitute
from toughqa.nlp.lexicon.numbers import UNITS, parse_number

# The answer to a question that matches may depend on the order of the passage's numbers.
COMPARISON_QUESTION = re.compile(
    r"(?i)\b(?:first|last|more|less|fewer|most|than|before|after|later|earlier|\w{3,}est)\b"
)
_MAX_SUBSTITUTE_ATTEMPTS = 8
_MAX_LIST_LENGTH = 12
_MAX_OCCURRENCES = 4
_COMPOUND_PREFIX = re.compile(r"[-–—/:#$£€]$| \.$|[0-9]\s$|[0-9] [-–] $")
_COMPOUND_SUFFIX = re.compile(
    r"[–—/%]|[-:\s][0-9]| [-–] [0-9]| ?[ap]\.? ?m\b|-(?:to-|thirds|\w+ths|quarters|one)"
)
_NAME_PREFIX = re.compile(r"[\w,] (?!In |On )[A-Z]\w*\.? $")
_ENUMERATION = re.compile(r"[^.]{0,60}(?:[:(—–]|--|\b(?:namely|both)\b)|[^.]{0,25},[^.]{0,100}\band\b")
_PERIOD = re.compile(r"s$|entury")  # the passage's years may determine a decade or a century


def extract_replaceable_number(mention: Mention, example: Example) -> Mention | None:
    """Return the year in `mention`, or else `mention` itself, if `example` allows it another value."""
    number = extract_year(mention) or mention
    if number.type == "date":
        is_ordered = _PERIOD.search(number.text) or COMPARISON_QUESTION.search(example.question)
        return number if not is_ordered and is_renamable(number.text, example) else None
    if number.type == "number" and _is_constrained_count(number, example):
        return None
    is_standalone = all(_is_standalone_number(number, text) for text in (example.context, example.question))
    return number if is_standalone else None


def has_unstated_comparison(answer: Mention, example: Example) -> bool:
    """Return whether the question has a comparison word that the sentence of `answer` lacks.

    The reader must then compare the values, and an exchange may change the result.
    """
    sentence = find_enclosing_sentence(example.context, answer.start, answer.end)
    comparison_words = COMPARISON_QUESTION.findall(example.question)
    return any(not sentence or not find_occurrences(sentence.text, word) for word in comparison_words)


def generate_same_rank_number(number: Mention, example: Example, rng: Random) -> str | None:
    """Generate a substitute of the same rank, so that "first", "more than" and "most" stay true.

    Args:
        number: A result of `extract_replaceable_number`.
        example: The example whose numbers bound the substitute. If those of the passage leave no value
            and the question compares nothing, only those of the sentence of `number` count.
        rng: The random number generator.

    Returns:
        The substitute, or None if no attempt produces one.
    """
    texts, scopes = (example.context, example.question), [example.context]
    if number.type == "date":
        return generate_substitute(number.text, "date", rng, texts)
    sentence = find_enclosing_sentence(example.context, number.start, number.end)
    if sentence and number.type != "year" and not COMPARISON_QUESTION.search(example.question):
        scopes.append(sentence.text)
    old_value = parse_number(number.text)
    for scope in scopes:
        mentions = [extract_year(m) or m for text in (scope, example.question) for m in find_mentions(text)]
        bounds = [parse_number(m.text) for m in mentions if m.type == number.type]
        bounds += [old_value // 100 * 100, old_value // 100 * 100 + 100] if number.type == "year" else [50]
        for _ in range(_MAX_SUBSTITUTE_ATTEMPTS):
            if new_text := generate_substitute(number.text, number.type, rng, (scope, example.question)):
                low, high = sorted((old_value, parse_number(new_text)))
                if not any(low <= bound <= high for bound in bounds if bound != old_value):
                    return new_text
    return None


def _is_constrained_count(number: Mention, example: Example) -> bool:
    """Return whether `example` may list the counted items: "three sons: Al, Bo and Cy", "which two sons"."""
    context, value = example.context, parse_number(number.text)
    next_word = re.compile(r"[ -](\w+)").match(context, number.end)
    is_measurement = not number.text.isalnum() or (next_word is not None and next_word[1] in UNITS)
    if value > _MAX_LIST_LENGTH or is_measurement:
        return value <= 1
    return bool(
        value <= 1
        or find_occurrences(example.question, number.text)
        or find_occurrences(context, f"the {number.text}", f"{number.text} or")
        or _ENUMERATION.match(context, number.end)
    )


def _is_standalone_number(number: Mention, text: str) -> bool:
    """Return False if `text` has `number` in a compound, a name, a unit conversion or a second notation."""
    matches = find_occurrences(text, number.text)
    for match in matches:
        before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() : match.end() + 45]
        if _COMPOUND_PREFIX.search(before) or _COMPOUND_SUFFIX.match(after):
            return False
        is_unit_conversion = re.match(r"[^.,;]{0,30}\(\D{0,12}[0-9]", after) or re.search(
            r"[0-9][^.,;]{0,22}\([^)]*$", before
        )
        if number.type == "number" and (is_unit_conversion or _NAME_PREFIX.search(before)):
            return False
    if number.type != "number":
        return True
    value = parse_number(number.text)
    equal_mentions = [m for m in find_mentions(text) if m.type == "number" and parse_number(m.text) == value]
    return len(equal_mentions) == len(matches) <= _MAX_OCCURRENCES
