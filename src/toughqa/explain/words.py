"""Word segmentation, word-level edits of examples, and serialization of word weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import regex

from toughqa.example import Edit, Example, apply_edits

TextField = Literal["question", "context"]

_CJK_RANGES = r"\u3040-\u30ff\u3400-\u9fff"
_LETTER_PATTERN = rf"[^\W{_CJK_RANGES}]\p{{M}}*"
_WORD_PATTERN = regex.compile(rf"(?:{_LETTER_PATTERN}|(?<=\w)['’-](?=\w)|(?<=\d)[.,](?=\d))+|\S")


@dataclass(frozen=True, slots=True)
class Word:
    """A word or punctuation mark, with its character offsets in an example's `field`."""

    text: str
    field: TextField
    start: int
    end: int

    @property
    def is_punctuation(self) -> bool:
        """Whether the first character is not alphanumeric."""
        return not self.text[0].isalnum()


def split_words(example: Example, field: TextField) -> list[Word]:
    """Return the words and punctuation marks in `field` of `example`.

    Each Chinese or Japanese character is one word.
    """
    return [Word(match[0], field, *match.span()) for match in _WORD_PATTERN.finditer(getattr(example, field))]


def list_question_words(example: Example) -> list[Word]:
    """Return the words in the question of `example`, without punctuation."""
    return [word for word in split_words(example, "question") if not word.is_punctuation]


def is_outside_answer(example: Example, word: Word) -> bool:
    """Return whether `word` overlaps no answer span of `example`."""
    return word.field == "question" or all(
        word.end <= answer.start or answer.end <= word.start for answer in example.located_answers
    )


def replace_words(example: Example, replacements: Mapping[Word, str]) -> Example:
    """Return a copy of `example` with `replacements` applied and the question's whitespace collapsed."""
    edits = {
        field: [
            Edit(word.start, word.end, text) for word, text in replacements.items() if word.field == field
        ]
        for field in ("question", "context")
    }
    return example.edit(*edits["context"]).with_question(
        " ".join(apply_edits(example.question, edits["question"]).split())
    )


def delete_words(example: Example, words: Iterable[Word]) -> Example:
    """Return a copy of `example` without `words`."""
    return replace_words(example, dict.fromkeys(words, ""))


def serialize_weights(weights: Mapping[Word, float]) -> list[dict[str, Any]]:
    """Return `weights` as one JSON object per word."""
    return [
        {"word": word.text, "weight": weight, "part": word.field, "start": word.start}
        for word, weight in weights.items()
    ]
