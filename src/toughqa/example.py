"""A question on a passage, and the one edit operation that keeps its answers' offsets right."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, Self

from toughqa.utils.hashing import compute_fingerprint

Kind = Literal["span", "none", "yes", "no"]
YES_NO_KINDS = frozenset({"yes", "no"})
NOT_IN_PASSAGE = -1
# Between the passages of one context. It is whitespace to a model, and ordinary text does not have it.
PASSAGE_SEPARATOR = "\n\u2029\n"
_WORD = re.compile(r"\w+")


class BrokenAnswerError(ValueError):
    """An edit would cut across an answer, or erase it."""


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer's `text`, with its character offset in the passage or `NOT_IN_PASSAGE`."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """Replaces the characters from `start` up to `end` with `text`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply several edits at once.

    Args:
        text: The text to which all offsets refer.
        edits: Non-overlapping replacements, in any order.

    Returns:
        The edited text.

    Raises:
        ValueError: Edits overlap, or lie outside `text`.
    """
    sorted_edits = [Edit(0, 0, ""), *sorted(edits), Edit(len(text), len(text), "")]
    fragments = []
    for previous, edit in pairwise(sorted_edits):
        if not previous.end <= edit.start <= edit.end:
            raise ValueError(f"edits overlap or lie outside the text: {previous}, {edit}")
        fragments += [text[previous.end : edit.start], edit.text]
    return "".join(fragments)


@dataclass(frozen=True, slots=True)
class Example:
    """A question on a passage. Only the kind `span` has `answers`.

    `suite`, `source_id`, `source_passage` and `tags` describe a row that was derived from another.
    """

    id: str
    question: str
    context: str
    answers: tuple[Answer, ...] = ()
    kind: Kind = "span"
    title: str = ""
    suite: str = ""
    source_id: str = ""
    source_passage: str = ""
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def passage_id(self) -> str:
        """The same for a passage and all its edited copies, so that statistics count them once."""
        return self.source_passage or compute_fingerprint(self.answer_passage)

    @property
    def passages(self) -> list[str]:
        """The passages of `context`, of which a retriever's row has several."""
        return self.context.split(PASSAGE_SEPARATOR)

    @property
    def answer_passage(self) -> str:
        """The one of `passages` with the first located answer, or else with most of the question's words."""
        if PASSAGE_SEPARATOR not in self.context:
            return self.context
        if self.located_answers:
            return self.passages[self.context.count(PASSAGE_SEPARATOR, 0, self.located_answers[0].start)]
        words = set(_WORD.findall(" ".join([self.question, *(a.text for a in self.answers)]).casefold()))
        return max(self.passages, key=lambda text: len(words.intersection(_WORD.findall(text.casefold()))))

    @property
    def located_answers(self) -> tuple[Answer, ...]:
        return tuple(answer for answer in self.answers if answer.start != NOT_IN_PASSAGE)

    def edit(self, *edits: Edit) -> Self:
        """Change the passage. Answers move with their text, and include any edit inside them.

        Args:
            edits: Non-overlapping replacements, with offsets into the present passage.

        Returns:
            The edited copy.

        Raises:
            BrokenAnswerError: An edit crosses an answer's boundary, or erases the answer.
        """
        context = apply_edits(self.context, edits)
        return replace(
            self, context=context, answers=tuple(_move_answer(a, edits, context) for a in self.answers)
        )

    def append(self, sentence: str) -> Self:
        """Return a copy whose passage ends with `sentence`."""
        end = len(self.context.rstrip())
        return self.edit(Edit(end, end, f" {sentence}"))

    def with_question(self, question: str) -> Self:
        """Return a copy with `question`."""
        return replace(self, question=question)

    def with_answers(self, *answers: Answer) -> Self:
        """Return a copy of the kind `span` with `answers`."""
        return replace(self, kind="span", answers=answers)

    def with_kind(self, kind: Literal["none", "yes", "no"]) -> Self:
        """Return a copy of `kind`, without span answers."""
        return replace(self, kind=kind, answers=())

    def with_tags(self, **tags: str) -> Self:
        """Return a copy with `tags` added. Results are sliced by them."""
        return replace(self, tags={**self.tags, **tags})

    def derive_from(self, source: "Example", id: str, suite: str = "") -> Self:
        """Return a copy with `id`, recorded as derived from `source` by `suite`."""
        return replace(self, id=id, suite=suite, source_id=source.id, source_passage=source.passage_id)


def _move_answer(answer: Answer, edits: Iterable[Edit], edited_context: str) -> Answer:
    if answer.start == NOT_IN_PASSAGE:
        return answer
    start, end = answer.start, answer.end
    for edit in edits:
        length_change = len(edit.text) - (edit.end - edit.start)
        if edit.end <= answer.start:
            start, end = start + length_change, end + length_change
        elif edit.start >= answer.end:
            continue
        elif answer.start <= edit.start and edit.end <= answer.end:
            end += length_change
        else:
            raise BrokenAnswerError(f"{edit} cuts across {answer}")
    if start == end:
        raise BrokenAnswerError(f"the edits erase {answer}")
    return Answer(edited_context[start:end], start)


def count_passages(examples: Iterable[Example]) -> int:
    """Return the number of distinct passages in `examples`. Edited copies of one count once."""
    return len({example.passage_id for example in examples})
