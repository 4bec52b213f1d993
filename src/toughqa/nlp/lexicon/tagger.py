"""TextBlob's part-of-speech tagger and its lexicon."""

from functools import cache
from typing import Any


@cache
def load_tagger() -> Any:
    """Return the tagger. It is imported on first use, which takes a second, so that cached suites skip it."""
    from textblob.en import parser

    return parser
