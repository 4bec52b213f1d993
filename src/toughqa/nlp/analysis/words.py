"""Tokenization and part-of-speech tagging, with character offsets."""

import re
from dataclasses import dataclass
from functools import lru_cache

from toughqa.nlp.analysis.sentences import split_sentences
from toughqa.nlp.lexicon.addresses import ADDRESS_PATTERN
from toughqa.nlp.lexicon.tagger import load_tagger

_TOKEN = re.compile(
    ADDRESS_PATTERN
    + r"""
      | (?:[A-Z]\.){2,}                # U.S.
      | \d+(?:[.,:]\d+)+               # 1,000.5
      | \w+?(?=n['’]t\b) | n['’]t\b    # did|n't
      | (?<=\w)['’](?:s|re|ve|ll|d|m)\b
      | \w+(?:(?:-|['’](?!(?:s|re|ve|ll|d|m)\b))\w+)*
      | \S""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Word:
    """A word or punctuation mark. `tag` is a Penn Treebank tag from a lexicon lookup, so it can be wrong."""

    text: str
    start: int
    end: int
    tag: str

    @property
    def lower(self) -> str:
        """The lowercase text, with typographic apostrophes converted to ASCII."""
        return self.text.lower().replace("’", "'")


@lru_cache(maxsize=16384)
def tag_words(text: str) -> tuple[Word, ...]:
    """Return the tagged words and punctuation marks of `text`, in order."""
    words = []
    for sentence in split_sentences(text):
        matches = list(_TOKEN.finditer(text, sentence.start, sentence.end))
        tagged = load_tagger().find_tags([match[0].replace("’", "'") for match in matches])
        words += [Word(m[0], m.start(), m.end(), tag) for m, (_, tag) in zip(matches, tagged, strict=True)]
    return tuple(words)
