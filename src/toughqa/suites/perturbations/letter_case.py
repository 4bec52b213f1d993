"""Change the letter case of the question."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from random import Random
from string import capwords

from toughqa.example import Example
from toughqa.suites.generator import suite

_CASE_CONVERTERS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "title": capwords,
}
# Abbreviations that become other words in lowercase, and symbols such as "mW" or "n".
_CASE_SENSITIVE_TOKEN = re.compile(
    r"\b(?:US|WHO|IT|AM|OR|IN|[a-z][A-Z][a-z]?)\b|(?<![\w'’.])[b-zB-HJ-Z](?![\w.])"
)


@suite("Same meaning", "stays", name="letter_case")
def change_letter_case(example: Example, rng: Random) -> Iterator[Example]:
    """The question in lower case, in capitals, or with every word capitalised."""
    question = example.question
    if not _has_reversible_case(question) or _CASE_SENSITIVE_TOKEN.search(question):
        return
    cases = [
        name for name, convert in _CASE_CONVERTERS.items() if convert(question).split() != question.split()
    ]
    if cases:
        case = rng.choice(cases)
        yield example.with_question(_CASE_CONVERTERS[case](question)).with_tags(case=case)


def _has_reversible_case(text: str) -> bool:
    """Return False for ß, the Turkish i, and a Greek letter in non-Greek text (a symbol)."""
    is_greek = [
        unicodedata.name(character, "").startswith("GREEK") for character in text if character.isalpha()
    ]
    return text.upper().lower() == text.lower() and not set(text) & {"ı", "İ"} and len(set(is_greek)) < 2
