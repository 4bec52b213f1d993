"""Locates an answer's text in its passage, ignoring differences in case, spacing and punctuation."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate

from toughqa.example import NOT_IN_PASSAGE, Answer

# Includes Korean, which attaches suffixes to words.
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")
_JOINT = re.compile(r"(?<=\d)[.,:]\d|(?<=\w)-\w")
_QUOTES = "'\"`´‘’‚‛“”„‟′″«»‹›ʼ"


def locate_answer(text: str, context: str, offset_hint: int = NOT_IN_PASSAGE) -> Answer:
    """Find the occurrence of `text` in `context` that is nearest to `offset_hint`.

    Whole-word matches take precedence, then the exact letter case, then the exact quotes, dashes, spacing and
    Unicode form.

    Args:
        text: The answer text.
        context: The passage to search.
        offset_hint: The expected start offset, or `NOT_IN_PASSAGE` if it is unknown.

    Returns:
        The span as `context` spells it, or `text` with the start `NOT_IN_PASSAGE` if there is no match.
    """
    if offset_hint >= 0 and context.startswith(text, offset_hint):
        return Answer(text, offset_hint)
    # "no" must not match inside "known", unless an offset is given or the script has no spaces.
    may_split_words = offset_hint >= 0 or bool(_UNSPACED_SCRIPT.search(context))
    for spans in _generate_matching_spans(text, context):
        if whole_word_spans := [span for span in spans if _is_whole_word(context, *span)]:
            separate_spans = [span for span in whole_word_spans if not _is_in_compound(context, *span)]
            preferred_spans = separate_spans if separate_spans and offset_hint < 0 else whole_word_spans
            return _select_nearest_span(preferred_spans, context, offset_hint)
    for spans in _generate_matching_spans(text, context) if may_split_words else ():
        if spans:
            return _select_nearest_span(spans, context, offset_hint)
    return Answer(text, NOT_IN_PASSAGE)


def _generate_matching_spans(text: str, context: str) -> Iterator[list[tuple[int, int]]]:
    """Yield the spans of `context` that match `text`: exactly, ignoring case, then after folding."""
    literal = r"\s+".join(map(re.escape, text.split()))
    for flags in (re.NOFLAG, re.IGNORECASE):
        yield list(_find_overlapping_spans(re.compile(literal, flags), context)) if literal else []
    if not (folded := "".join(map(_fold_character, text))):
        return
    folded_context, ends = _fold_context(context)
    spans = _find_overlapping_spans(re.compile(re.escape(folded)), folded_context)
    yield [(bisect_right(ends, start), bisect_right(ends, end - 1) + 1) for start, end in spans]


def _find_overlapping_spans(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each match of `pattern`, including the overlapping ones that `finditer` skips."""
    position = 0
    while match := pattern.search(text, position):
        yield match.span()
        position = match.start() + 1


@lru_cache(maxsize=8)
def _fold_context(context: str) -> tuple[str, list[int]]:
    """Return the folded text, and the offset in it at which each character of `context` ends."""
    folded_characters = list(map(_fold_character, context))
    return "".join(folded_characters), list(accumulate(map(len, folded_characters)))


@cache
def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace() or category == "Cf":  # such as a soft hyphen, or a zero-width space
        return ""
    if category == "Pd" or character == "−":
        return "-"
    return "'" if character in _QUOTES else unicodedata.normalize("NFKD", character).casefold()


def _is_whole_word(context: str, start: int, end: int) -> bool:
    neighbors = context[max(start - 1, 0) : start] + context[end : end + 1]
    return not any(c.isalnum() or c == "_" or unicodedata.combining(c) for c in neighbors)


def _is_in_compound(context: str, start: int, end: int) -> bool:
    """Return whether the span is a part of a longer term, as in "1,500" or "non-smokers"."""
    return bool(_JOINT.match(context, start - 1) or _JOINT.match(context, end))


def _select_nearest_span(spans: list[tuple[int, int]], context: str, offset_hint: int) -> Answer:
    start, end = min(spans, key=lambda span: abs(span[0] - offset_hint))
    return Answer(context[start:end], start)
