"""Splits questions and their passages into the overlapping windows that an encoder reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from transformers import TokenizersBackend

from toughqa.example import Example
from toughqa.models.extractive.ranges import Indices, expand_ranges
from toughqa.models.extractive.tokens import Tokens, tokenize_texts


class Windower:
    """Tokenizes each distinct text once, and joins the tokens as `tokenizer` joins a pair."""

    def __init__(self, tokenizer: TokenizersBackend, size: int, overlap: int) -> None:
        self.tokenizer = tokenizer
        self.size = size
        self.overlap = overlap
        pair = tokenizer("a", "b", return_token_type_ids=True)
        parts = pair.sequence_ids()
        question, passage = ([i for i, part in enumerate(parts) if part == text] for text in (0, 1))
        # The special tokens before, between and after the two texts.
        gaps = slice(question[0]), slice(question[-1] + 1, passage[0]), slice(passage[-1] + 1, None)
        before, _, after = (pair.input_ids[gap] for gap in gaps)
        self.special_ranges = [gap.indices(len(parts))[:2] for gap in gaps]
        self.pair_ids, self.pair_types = (
            np.array(pair.input_ids, np.int32),
            np.array(pair.token_type_ids, np.int8),
        )
        self.text_types = self.pair_types[[question[0], passage[0]]]
        # The classification token's position, which counts from the end if it follows the passage.
        positions = dict(zip(after + before, range(-len(after), len(before)), strict=True))
        self.null_position: int = positions.get(tokenizer.cls_token_id, 0)
        self.text_capacity: int = size - parts.count(None)

    def create_windows(self, examples: Sequence[Example]) -> "Windows":
        """Return, in the order of `examples`, the windows that together cover each passage."""
        indices: dict[str, int] = {}
        passages = [indices.setdefault(example.context, len(indices)) for example in examples]
        questions = [
            indices.setdefault(" ".join(example.question.split()), len(indices)) for example in examples
        ]
        tokens, count = tokenize_texts(self.tokenizer, list(indices)), len(examples)
        columns = np.array([range(count), questions, passages, [0] * count], np.int64)
        first_windows = Windows(self, tokens, *columns)
        capacities = first_windows.passage_capacities
        overlaps = np.minimum(self.overlap, capacities // 2)
        strides = capacities - overlaps
        counts = -(-np.maximum(tokens.counts[passages] - overlaps, 1) // strides)
        windows = first_windows[np.repeat(np.arange(count), counts)]
        return replace(windows, skipped_counts=expand_ranges(0 * counts, counts) * np.repeat(strides, counts))


@dataclass(frozen=True)
class Windows:
    """Encoder inputs, as arrays with one value for each. A position counts from the start of its window.

    Yes and no are token positions, like no answer, so they need no weights of their own. The separator before
    the passage means yes. Any token of the question means no: one unsupported word makes a statement false,
    and a model learns to find that word much sooner than it learns to summarize a statement in one token.

    Attributes:
        windower: Has the special tokens and the size.
        tokens: The tokens of all questions and passages.
        example_indices: Each window's example.
        question_indices: Its question, among the texts of `tokens`.
        passage_indices: Its passage, among the same.
        skipped_counts: How many tokens of the passage precede it.
    """

    windower: Windower
    tokens: Tokens
    example_indices: Indices
    question_indices: Indices
    passage_indices: Indices
    skipped_counts: Indices

    def __len__(self) -> int:
        return len(self.example_indices)

    def __getitem__(self, indices: Indices | list[int]) -> Self:
        columns = self.example_indices, self.question_indices, self.passage_indices, self.skipped_counts
        return type(self)(self.windower, self.tokens, *(column[indices] for column in columns))

    @cached_property
    def question_lengths(self) -> Indices:
        """A question is limited to a third of the window."""
        return np.minimum(self.tokens.counts[self.question_indices], self.windower.text_capacity // 6 * 2)

    @property
    def passage_capacities(self) -> Indices:
        return self.windower.text_capacity - self.question_lengths

    @cached_property
    def passage_starts(self) -> Indices:
        """The index in `tokens` of each window's first token of the passage."""
        return self.tokens.starts[self.passage_indices] + self.skipped_counts

    @cached_property
    def passage_lengths(self) -> Indices:
        return np.minimum(
            self.tokens.counts[self.passage_indices] - self.skipped_counts, self.passage_capacities
        )

    @cached_property
    def lengths(self) -> Indices:
        special_count = self.windower.size - self.windower.text_capacity
        return special_count + self.question_lengths + self.passage_lengths

    @property
    def question_position(self) -> int:
        return self.windower.special_ranges[0][1]

    @cached_property
    def passage_positions(self) -> Indices:
        start, stop = self.windower.special_ranges[1]
        return self.question_position + self.question_lengths + stop - start

    @property
    def null_positions(self) -> Indices:
        """A span at this position means no answer."""
        return self.windower.null_position % np.maximum(self.lengths, 1)

    def join_tokens(self) -> tuple[NDArray[np.int32], NDArray[np.int8]]:
        """Return the token ids and the type ids of all windows, end to end."""
        windower, indices = self.windower, self.list_token_indices()
        # A text has one type id in all its tokens, but may be a question here and a passage there.
        parts = np.stack([self.passage_positions, self.lengths - self.passage_positions], 1)
        type_ids = np.repeat(np.tile(windower.text_types, len(self)), parts.ravel())
        token_ids, is_special = np.empty(len(indices), np.int32), indices < 0
        token_ids[~is_special] = self.tokens.ids[indices[~is_special]]
        token_ids[is_special] = windower.pair_ids[indices[is_special]]
        type_ids[is_special] = windower.pair_types[indices[is_special]]
        return token_ids, type_ids

    def list_token_indices(self) -> Indices:
        """Return the index in `tokens` of each token of all windows. A special token's index is negative."""
        pair_length = len(self.windower.pair_ids)
        before, between, after = (
            (start - pair_length, stop - start) for start, stop in self.windower.special_ranges
        )
        # Both ends of a long question stay, since either may hold the wh-word.
        question_starts = self.tokens.starts[self.question_indices]
        head_lengths = self.question_lengths // 2
        tail_lengths = self.question_lengths - head_lengths
        head = question_starts, head_lengths
        tail = question_starts + self.tokens.counts[self.question_indices] - tail_lengths, tail_lengths
        parts = before, head, tail, between, (self.passage_starts, self.passage_lengths), after
        starts, lengths = (np.stack(np.broadcast_arrays(*column), 1) for column in zip(*parts, strict=True))
        return expand_ranges(starts.ravel(), lengths.ravel())
