"""A word-level diff of two texts, for highlighting edits."""

import re
from bisect import bisect
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, takewhile

from toughqa.report.excerpts import Range

_CONTEXT_LENGTH = 200  # unchanged characters retained around an edit, for alignment
_MAX_DIFFED_WORDS = 3000


@lru_cache(maxsize=4096)
def find_edited_ranges(text: str, other_text: str) -> list[Range]:
    """Return the character ranges of the words in `text` that were inserted or changed from `other_text`."""
    # Splitting long passages into words would dominate the report's run time, so the common prefix and
    # suffix are trimmed first.
    prefix_length = (
        text.rfind(" ", 0, max(_count_common_prefix_characters(text, other_text) - _CONTEXT_LENGTH, 0)) + 1
    )
    common_suffix_length = _count_common_prefix_characters(
        text[prefix_length:][::-1], other_text[prefix_length:][::-1]
    )
    suffix_length = len(text[len(text) - common_suffix_length + _CONTEXT_LENGTH :].partition(" ")[2])
    words, other_words = (
        re.findall(r"\w+\s*|\W\s*", string[prefix_length : len(string) - suffix_length])
        for string in (text, other_text)
    )
    offsets = list(accumulate(map(len, words), initial=prefix_length))
    words, other_words = [word.strip() for word in words], [word.strip() for word in other_words]
    prefix_word_count = _count_common_prefix_words(words, other_words)
    words, other_words = words[prefix_word_count:], other_words[prefix_word_count:]
    suffix_word_count = _count_common_prefix_words(words[::-1], other_words[::-1])
    words = words[: len(words) - suffix_word_count]
    other_words = other_words[: len(other_words) - suffix_word_count]
    word_ranges = [(0, len(words))]
    if len(words) <= _MAX_DIFFED_WORDS:  # SequenceMatcher takes quadratic time
        opcodes = SequenceMatcher(None, words, other_words).get_opcodes()
        word_ranges = [(start, end) for tag, start, end, *_ in opcodes if tag != "equal"]
    ranges = [
        (offsets[prefix_word_count + start], offsets[prefix_word_count + end])
        for start, end in word_ranges
        if start < end
    ]
    return [(start, start + len(text[start:end].rstrip())) for start, end in ranges]


def _count_common_prefix_characters(text: str, other_text: str) -> int:
    lengths = range(1, len(other_text) + 1)
    return bisect(lengths, False, key=lambda length: not text.startswith(other_text[:length]))


def _count_common_prefix_words(words: list[str], other_words: list[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, words, other_words, strict=False)))
