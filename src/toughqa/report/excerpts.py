"""Shortens a long passage to the segments around given offsets."""

from collections.abc import Sequence
from typing import NamedTuple

Range = tuple[int, int]

MAX_CELL_LENGTH = 16_000  # Excel allows 32,767 UTF-16 code units, and a character may need two
_ELLIPSIS = " […] "


class Excerpt(NamedTuple):
    """A shortened passage. Each segment is (start in the passage, end in the passage, offset in `text`)."""

    text: str
    segments: list[tuple[int, int, int]]

    def map_ranges(self, ranges: Sequence[Range]) -> list[Range]:
        """Return the retained parts of the passage's `ranges`, as ranges of `text`."""
        return [
            (
                max(start, segment_start) - segment_start + offset,
                min(end, segment_end) - segment_start + offset,
            )
            for start, end in ranges
            for segment_start, segment_end, offset in self.segments
            if start < segment_end and segment_start < end
        ]


def create_excerpt(passage: str, anchor_offsets: Sequence[int], max_length: int) -> Excerpt:
    """Shorten a passage to equally long segments, joined by ellipses.

    Args:
        passage: The full text.
        anchor_offsets: The character offsets to center the segments on; the passage's start if empty.
        max_length: The maximum length of the excerpt, in characters.

    Returns:
        The excerpt, which is the whole passage if that fits.
    """
    if len(passage) <= max_length:
        return Excerpt(passage, [(0, len(passage), 0)])
    anchor_offsets = sorted(anchor_offsets) or [0]
    segment_length = (max_length - len(_ELLIPSIS)) // len(anchor_offsets) - len(_ELLIPSIS)
    retained_ranges: list[Range] = []
    for anchor in anchor_offsets:
        start = max(min(anchor - segment_length // 2, len(passage) - segment_length), 0)
        end = start + segment_length
        if retained_ranges and start <= retained_ranges[-1][1]:  # merge overlapping ranges
            start = retained_ranges.pop()[0]
        retained_ranges.append((start, end))
    text, segments = "", []
    for start, end in retained_ranges:
        text += _ELLIPSIS if start else ""
        segments.append((start, end, len(text)))
        text += passage[start:end]
    return Excerpt(text + (_ELLIPSIS if retained_ranges[-1][1] < len(passage) else ""), segments)


def truncate_text(text: str, max_length: int) -> str:
    """Return `text` cut to at most `max_length` characters, with an ellipsis if it was cut."""
    return create_excerpt(text, [], max_length).text
