"""Splits a user's rows by passage, so that no passage or near-duplicate is in two splits."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from toughqa.data.leaks import LeakIndex
from toughqa.example import Example, count_passages
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint

MIN_PASSAGES_PER_SPLIT = 10
_TEST_SHARE, _MAX_TEST_ROWS = 0.2, 500
_TUNE_SHARE, _MAX_TUNE_ROWS = 0.1, 300


class PassageSplit(NamedTuple):
    """The rows of each split."""

    train: list[Example]
    tune: list[Example]
    test: list[Example]


def split_by_passage(
    examples: Sequence[Example], seed: int, test: Sequence[Example] | None = None
) -> PassageSplit:
    """Split `examples`, and drop each row that overlaps a passage of a later split.

    Args:
        examples: The rows. Their order has no effect.
        seed: Decides which passages each split gets.
        test: The test split, if it is not to be taken from `examples`.

    Returns:
        The splits.

    Raises:
        InputError: A split would have under `MIN_PASSAGES_PER_SPLIT` passages.
    """
    groups = _group_examples(examples, seed)
    if test is None:
        test = _take_groups(groups, min(_TEST_SHARE * len(examples), _MAX_TEST_ROWS))
    groups = _drop_overlapping_groups(groups, test)
    tune = _take_groups(groups, min(_TUNE_SHARE * len(examples), _MAX_TUNE_ROWS))
    split = PassageSplit(list(chain.from_iterable(_drop_overlapping_groups(groups, tune))), tune, list(test))
    counts = {name: count_passages(rows) for name, rows in split._asdict().items()}
    if min(counts.values()) < MIN_PASSAGES_PER_SPLIT:
        missing_count = sum(max(MIN_PASSAGES_PER_SPLIT - count, 0) for count in counts.values())
        raise InputError(
            f"too few passages: without near-duplicates, train has {counts['train']}, tune {counts['tune']} "
            f"and test {counts['test']}, and each needs {MIN_PASSAGES_PER_SPLIT}; "
            f"add questions on at least {missing_count} more passages"
        )
    return split


def _group_examples(examples: Sequence[Example], seed: int) -> Iterator[list[Example]]:
    """Rows with the same passages, or the same passage of the answer, stay together."""
    pairs = [(row.passage_id, frozenset(row.passages)) for row in examples]
    keys = DisjointSet(chain.from_iterable(pairs))
    for pair in pairs:
        keys.merge(*pair)
    groups = defaultdict(list)
    for row in sorted(examples, key=lambda row: (compute_fingerprint(seed, row.passage_id), row.id)):
        groups[keys[row.passage_id]].append(row)
    return iter(groups.values())


def _take_groups(groups: Iterator[list[Example]], row_count: float) -> list[Example]:
    rows: list[Example] = []
    for passage_count, group in enumerate(groups, 1):
        rows += group
        if len(rows) >= math.ceil(row_count) and passage_count >= MIN_PASSAGES_PER_SPLIT:
            break
    return rows


def _drop_overlapping_groups(
    groups: Iterator[list[Example]], held_out: Sequence[Example]
) -> Iterator[list[Example]]:
    index = LeakIndex(held_out)
    return (group for group in groups if not any(map(index.overlaps, group)))
