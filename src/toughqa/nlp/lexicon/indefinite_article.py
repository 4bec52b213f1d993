"""Selection of the indefinite article ("a" or "an") for a phrase."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import inflect

# An apostrophe continues a word ("L'Oreal"). A digit, hyphen or period ends it ("F1", "X-ray", "U.S.").
_FIRST_TOKEN = re.compile(r"(?P<number>[0-9]+(?:,[0-9]{3})*)|[^\W\d_]+(?:['’][^\W\d_]{2,})?")


@lru_cache(maxsize=16384)
def select_indefinite_article(phrase: str) -> Literal["a", "an"]:
    """Return the article for the first word or number of `phrase`, or "a" if it has neither.

    inflect misreads digits, accented vowels and leading punctuation, so it gets a normalized word.
    """
    decomposed = unicodedata.normalize("NFD", phrase)
    token = _FIRST_TOKEN.search("".join(char for char in decomposed if not unicodedata.combining(char)))
    if token is None:
        return "a"
    word = _spell_leading_digits(token[0]) if token["number"] else token[0]
    return "an" if _load_inflect_engine().a(word).startswith("an ") else "a"


def _spell_leading_digits(number: str) -> str:
    """Spell the digit group that is pronounced first: "eighteen" for both "18,000" and the year "1850"."""
    digits = number.replace(",", "")
    group_length = 2 if len(number) == 4 else len(digits) % 3 or 3
    return str(_load_inflect_engine().number_to_words(digits[:group_length]))


@cache
def _load_inflect_engine() -> inflect.engine:
    import inflect  # takes about a second

    return inflect.engine()
