"""Detects near-duplicate passages, ignoring case, spacing and inserted sentences."""

import re
import unicodedata
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile

from toughqa.data.substrings import SubstringFinder
from toughqa.example import Example
from toughqa.utils.errors import InputError

_NON_ALPHANUMERIC = re.compile(r"[\W_]+")
_BLOCK_LENGTH = 16
_SHORT_PASSAGE_LENGTH = 4 * _BLOCK_LENGTH  # a shorter passage must match as a substring: too few blocks
_MAX_RARE_POSTINGS = 32
_MIN_SUBSTRING_LENGTH = 10  # a shorter passage occurs in others by chance


class PassageIndex:
    """An inverted index from fixed-length character blocks to the passages that contain them.

    Two passages overlap when their shared blocks cover more than half of the shorter normalized text.
    """

    def __init__(self, passages: Iterable[str]) -> None:
        self._originals: dict[str, list[str]] = defaultdict(list)
        for passage in set(passages):
            self._originals[_normalize_passage(passage)].append(passage)
        self._short_by_prefix: dict[str, list[str]] = defaultdict(list)
        # The passages that contain each block: shortest first, once per occurrence.
        self._postings: dict[str, list[str]] = defaultdict(list)
        self._joined_passages = " ".join(self._originals)
        for normalized in sorted(self._originals, key=len):
            if len(normalized) < _SHORT_PASSAGE_LENGTH:
                self._short_by_prefix[normalized[:_MIN_SUBSTRING_LENGTH]].append(normalized)
            for block in _split_blocks(normalized):
                self._postings[block].append(normalized)
        self._block_finder = SubstringFinder(set(self._postings), _BLOCK_LENGTH)
        prefixes = {prefix for prefix in self._short_by_prefix if len(prefix) == _MIN_SUBSTRING_LENGTH}
        self._prefix_finder = SubstringFinder(prefixes, _MIN_SUBSTRING_LENGTH)
        # Common blocks are boilerplate. Scanning their postings for every query would take quadratic time.
        common_blocks = [
            block for block, postings in self._postings.items() if len(postings) > _MAX_RARE_POSTINGS
        ]
        self._common_postings = {
            block: OrderedDict(Counter(self._postings.pop(block))) for block in common_blocks
        }
        self._max_counts = {block: max(counts.values()) for block, counts in self._common_postings.items()}
        self._overlap_cache: dict[str, bool] = {}

    def overlaps(self, passage: str) -> bool:
        """Return whether `passage` overlaps any indexed passage."""
        if passage not in self._overlap_cache:
            self._overlap_cache[passage] = (
                next(self._find_matches(_normalize_passage(passage)), None) is not None
            )
        return self._overlap_cache[passage]

    def pop_overlapping(self, passage: str) -> list[str]:
        """Remove and return the passages that overlap `passage`, so that none is matched twice."""
        matches = set(self._find_matches(_normalize_passage(passage)))
        self._overlap_cache.clear()
        for normalized in matches:
            for block in self._common_postings.keys() & _split_blocks(normalized):
                del self._common_postings[block][normalized]
        return [original for normalized in matches for original in self._originals.pop(normalized)]

    def _find_matches(self, normalized: str) -> Iterator[str]:
        blocks = self._block_finder.find_in(normalized)
        shared_block_counts = Counter(
            candidate for block in self._postings.keys() & blocks for candidate in self._postings[block]
        )
        common_blocks = self._common_postings.keys() & blocks
        common_postings = [self._common_postings[block] for block in common_blocks]
        # Common blocks alone give an overlap only with a passage shorter than `max_length`.
        max_length = max(
            2 * _BLOCK_LENGTH * sum(self._max_counts[block] for block in common_blocks), _SHORT_PASSAGE_LENGTH
        )
        prefixes = self._short_by_prefix.keys() & {normalized, *self._prefix_finder.find_in(normalized)}
        # A substring this short may contain no complete block.
        is_fragment = (
            _MIN_SUBSTRING_LENGTH <= len(normalized) < 2 * _BLOCK_LENGTH
            and normalized in self._joined_passages
        )
        candidates = chain(
            self._originals if is_fragment else shared_block_counts,
            *(self._short_by_prefix[prefix] for prefix in prefixes),
            *(
                takewhile(lambda candidate: min(len(normalized), len(candidate)) < max_length, postings)
                for postings in common_postings
            ),
        )
        checked = set()
        for candidate in candidates:
            if candidate in checked or candidate not in self._originals:
                continue
            checked.add(candidate)
            shorter_length = min(len(normalized), len(candidate))
            block_count = shared_block_counts[candidate] + sum(
                counts.get(candidate, 0) for counts in common_postings
            )
            if (
                _is_either_substring(normalized, candidate)
                if shorter_length < _SHORT_PASSAGE_LENGTH
                else 2 * block_count * _BLOCK_LENGTH > shorter_length
            ):
                yield candidate


class LeakIndex:
    """Two rows overlap if the passages of their answers do, or if they have the same passages."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._answer_passages = PassageIndex(example.answer_passage for example in examples)
        self._passage_sets = {frozenset(example.passages) for example in examples}

    def overlaps(self, example: Example) -> bool:
        """Return whether `example` overlaps any indexed row."""
        has_same_passages = frozenset(example.passages) in self._passage_sets
        return has_same_passages or self._answer_passages.overlaps(example.answer_passage)


def find_leaked_examples(train: Sequence[Example], test: Sequence[Example]) -> list[Example]:
    """Return the examples of `test` that overlap one of `train`, in the sense of `LeakIndex`."""
    index = PassageIndex(row.answer_passage for row in test)
    leaked = {
        match for text in {row.answer_passage for row in train} for match in index.pop_overlapping(text)
    }
    passage_sets = {frozenset(row.passages) for row in train}
    return [row for row in test if row.answer_passage in leaked or frozenset(row.passages) in passage_sets]


def require_no_leaks(train: Sequence[Example], test: Sequence[Example], origin: str) -> None:
    """Check that no test passage overlaps a training passage.

    Args:
        train: The training examples.
        test: The test examples.
        origin: The name of the training data in the error message.

    Raises:
        InputError: A passage of `test` overlaps one of `train`.
    """
    if leaked_examples := find_leaked_examples(train, test):
        raise InputError(
            f"{origin}: shares passages with {len(leaked_examples)} test questions, "
            f"such as {leaked_examples[0].id}; "
            "add their source to the study's suites so that mixtures drop them, and build the mixture again"
        )


def _normalize_passage(passage: str) -> str:
    return _NON_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", passage).casefold()) or passage


def _split_blocks(normalized: str) -> list[str]:
    return [
        normalized[start : start + _BLOCK_LENGTH]
        for start in range(0, len(normalized) - _BLOCK_LENGTH + 1, _BLOCK_LENGTH)
    ]


def _is_either_substring(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return shorter == longer or (len(shorter) >= _MIN_SUBSTRING_LENGTH and shorter in longer)
