"""Sentence segmentation, with character offsets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from toughqa.example import PASSAGE_SEPARATOR


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its character range in the source text; `end` is exclusive."""

    text: str
    start: int
    end: int


@lru_cache(maxsize=16384)
def split_sentences(text: str) -> tuple[Sentence, ...]:
    """Return the sentences of `text` in order, without the whitespace between them. None spans passages."""
    sentences, offset = [], 0
    for passage in text.split(PASSAGE_SEPARATOR):
        sentences += [
            Sentence(passage[start:end], offset + start, offset + end)
            for start, end in _find_sentence_ranges(passage)
        ]
        offset += len(passage) + len(PASSAGE_SEPARATOR)
    return tuple(sentences)


def group_sentences_by_passage(text: str) -> list[list[Sentence]]:
    """Return the sentences of each passage of `text` that has any."""
    groups: list[list[Sentence]] = []
    for sentence in split_sentences(text):
        if not groups or PASSAGE_SEPARATOR in text[groups[-1][-1].end : sentence.start]:
            groups.append([])
        groups[-1].append(sentence)
    return groups


def _find_sentence_ranges(passage: str) -> Iterator[tuple[int, int]]:
    from syntok import segmenter  # cached suites do not need it
    from syntok.tokenizer import Tokenizer

    for tokens in segmenter.segment(Tokenizer(replace_not_contraction=False).tokenize(passage)):
        if nonempty_tokens := [token for token in tokens if token.value]:
            yield nonempty_tokens[0].offset, nonempty_tokens[-1].offset + len(nonempty_tokens[-1].value)
