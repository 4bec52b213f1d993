"""Many integer ranges at once, as arrays of their starts and lengths."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


def compute_starts(lengths: Indices) -> Indices:
    """Return where each of the ranges with `lengths` starts, if they lie end to end from 0."""
    return lengths.cumsum() - lengths


def expand_ranges(starts: Indices, lengths: Indices) -> Indices:
    """Return the values of the ranges with `starts` and `lengths`, as one array."""
    values = np.repeat(starts - compute_starts(lengths), lengths)
    values += np.arange(len(values))
    return values
