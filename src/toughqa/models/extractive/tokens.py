"""The tokens of many texts, in arrays."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import batched, chain, pairwise

import numpy as np
from numpy.typing import NDArray
from transformers import TokenizersBackend

from toughqa.models.extractive.ranges import Indices, compute_starts

_CHUNK_SIZE = 1000  # texts in one call of the tokenizer


@dataclass(frozen=True)
class Tokens:
    """Text `i` has `counts[i]` tokens from `starts[i]` on. `offsets` has each token's start and end in it."""

    texts: Sequence[str]
    counts: Indices
    ids: NDArray[np.int32]
    offsets: NDArray[np.int32]

    @cached_property
    def starts(self) -> Indices:
        return compute_starts(self.counts)

    def find_overlapping(
        self, text_indices: Indices, starts: Indices, ends: Indices
    ) -> tuple[Indices, Indices]:
        """Return the first and the last token of each character range. If it has none, the last is lower.

        Args:
            text_indices: The text of each range.
            starts: Its first character.
            ends: The character after its last.
        """
        text_starts, (token_starts, token_ends) = self._compute_joined_offsets()
        first = np.searchsorted(token_ends, text_starts[text_indices] + starts, "right")
        stop = np.searchsorted(token_starts, text_starts[text_indices] + ends)
        return first, np.minimum(stop, (self.starts + self.counts)[text_indices]) - 1

    def mark_visible(self) -> NDArray[np.bool]:
        """Return whether each token has a character that is not whitespace."""
        characters = np.frombuffer(" ".join(["", *self.texts]).encode("utf-32-le"), "<U1")
        visible_counts = np.cumsum(~np.strings.isspace(characters), dtype=np.int32)
        before, after = visible_counts[self._compute_joined_offsets()[1]]
        is_visible: NDArray[np.bool] = after > before
        return is_visible

    def _compute_joined_offsets(self) -> tuple[Indices, Indices]:
        """Return the texts' starts, and the tokens' starts and ends, in the texts joined by spaces."""
        text_starts = compute_starts(np.fromiter(map(len, self.texts), np.int64) + 1)
        return text_starts, np.add(self.offsets.T, np.repeat(text_starts, self.counts), order="C")


def tokenize_texts(tokenizer: TokenizersBackend, texts: Sequence[str]) -> Tokens:
    """Return the tokens of `texts` from `tokenizer`, without special tokens."""
    # Not through transformers, which keeps a tuple for each token, and so triggers garbage collections.
    backend = tokenizer.backend_tokenizer
    backend.no_truncation()
    backend.no_padding()
    backend.encode_special_tokens = True  # "[SEP]" in a passage is text
    counts: list[int] = []
    ids, offsets = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    with ThreadPoolExecutor(1) as executor:  # it encodes the next chunk while this thread converts the last
        chunks = batched(texts, _CHUNK_SIZE)
        futures = (executor.submit(backend.encode_batch, chunk, add_special_tokens=False) for chunk in chunks)
        for future, _ in pairwise(chain(futures, [Future()])):  # one ahead
            encodings = future.result()
            counts += map(len, encodings)
            ids.append(np.fromiter(chain.from_iterable(encoding.ids for encoding in encodings), np.int32))
            pairs = chain.from_iterable(encoding.offsets for encoding in encodings)
            offsets.append(np.fromiter(chain.from_iterable(pairs), np.int32))
    return Tokens(
        texts, np.array(counts, np.int64), np.concatenate(ids), np.concatenate(offsets).reshape(-1, 2)
    )
