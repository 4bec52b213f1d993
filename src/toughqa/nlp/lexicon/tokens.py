"""Word splitting and prefix stemming, for comparing the vocabulary of two texts.

Training imports this module, so it must need only the standard library and Python 3.12.
"""

import re

STEM_LENGTH = 4
LONG_STEM_LENGTH = 5  # conflates fewer unrelated words, such as "state" and "station"

_WORD = re.compile(r"\w+")


def split_words(text: str) -> list[str]:
    """Return the runs of letters, digits and underscores in `text`, with their case unchanged."""
    return _WORD.findall(text)


def stem_word(word: str, length: int = STEM_LENGTH) -> str:
    """Truncate `word` to `length` characters, so that "elected" matches "election"."""
    return word[:length]


def extract_stems(text: str, length: int = STEM_LENGTH) -> set[str]:
    """Return the lowercase stems of all words in `text`, each of at most `length` characters."""
    return {stem_word(word, length) for word in split_words(text.lower())}
