"""Matches predicted answers to examples, by id or else by question and passage."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from toughqa.data.formats.record import FormatError
from toughqa.example import Example

_ID_SUFFIX = re.compile(r"#\d+$")  # what `assign_unique_ids` appends


class Candidate(NamedTuple):
    """One predicted answer. `id`, `question` and `context` are empty if its record lacks them."""

    id: str
    question: str
    context: str
    text: str
    score: float | None
    may_be_label: bool  # it is under `answer`, beside the question and a column that is not understood


def match_predictions(candidates: Sequence[Candidate], examples: Sequence[Example]) -> dict[str, str]:
    """Return the text of the best of `candidates` by the id in `examples`, or by its own if none matches.

    Raises:
        FormatError: A candidate fits several passages, or a question has several without scores.
    """
    return _select_best_predictions(_match_candidates(candidates, examples))


class _ExampleIndex:
    """One question may be asked of thousands of passages, so no lookup scans them."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._by_context: dict[tuple[str, str], list[Example]] = defaultdict(list)
        self._by_id: dict[tuple[str, str, str], str] = {}
        for example in examples:
            question = example.question.strip()
            for context in {"", _collapse_whitespace(example.context)}:
                self._by_context[question, context].append(example)
                self._by_id[example.id, question, context] = example.id
                self._by_id.setdefault((_ID_SUFFIX.sub("", example.id), question, context), example.id)

    def find_by_id(self, id: str, question: str, context: str) -> str | None:
        """Return the id, `id` or `id#N`, of an example with `question`, preferring one with `context`."""
        return self._by_id.get((id, question, context)) or self._by_id.get((id, question, ""))

    def find_by_context(self, question: str, context: str) -> list[str]:
        """Return the ids of the examples with `question`, and with `context` unless that is empty."""
        matches = self._by_context.get((question, context), [])
        if len({example.context for example in matches}) > 1:
            raise FormatError(
                f"the question {question!r:.80} is asked of several passages; add an id or a context column"
            )
        return [example.id for example in matches]


def _match_candidates(
    candidates: Sequence[Candidate], examples: Sequence[Example]
) -> Iterator[tuple[str, str, float | None]]:
    """Yield each candidate's example id, text and score."""
    questions_by_id = defaultdict(set)
    for candidate in candidates:
        if candidate.question:
            questions_by_id[candidate.id].add(candidate.question)
    index = _ExampleIndex(examples if questions_by_id else ())
    for id, question, context, text, score, _ in candidates:
        if not question:
            ids = [id]
        elif not id:
            ids = index.find_by_context(question, _collapse_whitespace(context)) or [question]
        elif matched_id := index.find_by_id(id, question, _collapse_whitespace(context)):
            ids = [matched_id]
        else:  # an unknown question under a duplicate id must not compete with the id's own prediction
            ids = [question if len(questions_by_id[id]) > 1 else id]
        yield from ((example_id, text, score) for example_id in ids)


def _collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def _select_best_predictions(candidates: Iterable[tuple[str, str, float | None]]) -> dict[str, str]:
    best: dict[str, tuple[str, float | None]] = {}
    for id, text, score in candidates:
        best_text, best_score = best.setdefault(id, (text, score))
        if score is not None and best_score is not None:
            best[id] = (text, score) if score > best_score else best[id]
        elif text != best_text:
            raise FormatError(f"the id {id!r:.80} has several predictions and no score; keep one for each id")
    return {id: text for id, (text, _) in best.items()}
