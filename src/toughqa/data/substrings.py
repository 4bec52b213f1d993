"""Finds which of many strings of one length occur in a text."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

_MULTIPLIER = np.uint32(2654435761)
_SLOTS_PER_STRING = 16


class SubstringFinder:
    """Each of `strings` has `length` characters. A table of their hashes rules out most offsets at once."""

    def __init__(self, strings: Collection[str], length: int) -> None:
        self._strings, self._length = strings, length
        self._weights = np.cumprod(np.full(length, _MULTIPLIER), dtype=np.uint32)
        self._has_hash = np.zeros(_SLOTS_PER_STRING * len(strings) + 1, bool)
        self._has_hash[self._compute_slots(_encode_text("".join(strings)).reshape(-1, length))] = True

    def find_in(self, text: str) -> set[str]:
        """Return the strings that occur in `text`."""
        count = len(text) - self._length + 1
        if count < 1 or not self._strings:
            return set()
        windows = np.ndarray((count, self._length), np.uint32, _encode_text(text), strides=(4, 4))
        offsets = np.flatnonzero(self._has_hash[self._compute_slots(windows)]).tolist()
        return {string for i in offsets if (string := text[i : i + self._length]) in self._strings}

    def _compute_slots(self, windows: NDArray[np.uint32]) -> NDArray[np.uint32]:
        slots: NDArray[np.uint32] = windows @ self._weights % np.uint32(len(self._has_hash))
        return slots


def _encode_text(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
