"""Inserts a sentence into a passage where it changes the meaning of no other."""

import re

from toughqa.example import Edit, Example
from toughqa.nlp.analysis.sentences import split_sentences

_ANAPHOR = re.compile(
    r"(?i)\b(?:he|she|him|his|her|it|its|they|them|their|this|these|those|such|latter|former)\b"
    r"|^(?:that|there|both)\b"
)


def insert_sentence(example: Example, sentence: str, position: str, offset: int) -> Example:
    """Return `example` with `sentence` at an `offset` that `find_insertion_offsets` gave for `position`."""
    return example.edit(Edit(offset, offset, f" {sentence}" if position == "end" else f"{sentence} "))


def find_insertion_offsets(example: Example) -> dict[str, list[int]]:
    """Return, by position, the offsets in `example` that split no answer or quote, and precede no anaphor."""
    context, sentences = example.context, split_sentences(example.context)
    offsets_by_position: dict[str, list[int]] = {}
    delimiter_count = 0
    for previous, sentence in zip((None, *sentences), sentences, strict=False):
        delimiter_count += sum(map(previous.text.count, '"“”()')) if previous else 0
        is_sentence_boundary = previous is None or (
            _has_unambiguous_terminator(previous.text) and previous.end < sentence.start
        )
        in_answer = any(answer.start < sentence.start < answer.end for answer in example.answers)
        if is_sentence_boundary and not (delimiter_count % 2 or in_answer or _ANAPHOR.search(sentence.text)):
            offsets_by_position.setdefault("middle" if previous else "start", []).append(sentence.start)
    end = len(context.rstrip())
    if re.search(r"""[.!?]["”')\]]?(?:\[[^\]]{1,20}\])*$""", context[max(end - 60, 0) : end]):
        offsets_by_position["end"] = [end]
    if not offsets_by_position and sentences and not _ANAPHOR.match(sentences[0].text):
        # A later pronoun of the first sentence has its antecedent in that sentence.
        return {"start": [sentences[0].start]}
    return offsets_by_position


def _has_unambiguous_terminator(sentence: str) -> bool:
    """Return whether `sentence` clearly ends; a period after a capital or short word may abbreviate."""
    return bool(re.search(r"""(?:[a-z]{4}|\d|[)%])["”]?[.!?]["”]?$""", sentence[-8:]))
