"""Training windows, each with the tokens at which its answer starts and ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toughqa.example import NOT_IN_PASSAGE, YES_NO_KINDS, Example, Kind
from toughqa.models.extractive.ranges import Indices
from toughqa.models.extractive.windows import Windower, Windows


class Targets(NamedTuple):
    """Each position from `first_positions` to `last_positions` is correct. Only "no" has several.

    Both have a row for each window, with a column for the answer's start and one for its end.
    """

    windows: Windows
    first_positions: Indices
    last_positions: Indices

    @property
    def has_answer(self) -> NDArray[np.bool]:
        """Whether each window's label is a span, yes or no, and so not the null position."""
        has_answer: NDArray[np.bool] = self.first_positions[:, 0] != self.windows.null_positions
        return has_answer


def create_targets(windower: Windower, examples: Sequence[Example]) -> Targets:
    """Return the windows of `examples` from `windower`, in order, labelled with each one's first answer.

    A window with part of the answer has no correct label, so it is left out. So is an example whose answer
    has no token, or is longer than a window.
    """
    windows = windower.create_windows(examples)
    first_windows = windows[np.searchsorted(windows.example_indices, np.arange(len(examples)))]
    starts, ends = np.array(list(map(_get_answer_bounds, examples)), np.int64).reshape(-1, 2).T
    has_answer = starts != NOT_IN_PASSAGE
    answers = np.stack(windows.tokens.find_overlapping(first_windows.passage_indices, starts, ends), 1)
    answer_lengths = answers[:, 1] - answers[:, 0] + 1
    fits = has_answer & (answer_lengths > 0) & (answer_lengths <= first_windows.passage_capacities)
    windows = _add_centered_windows(windows, answers, np.flatnonzero(fits))

    indices = windows.example_indices
    is_complete, is_absent = _locate_answers(windows, answers)
    is_labelled = ~has_answer[indices] | fits[indices] & (is_complete | is_absent)
    first_positions = np.where(
        (has_answer[indices] & is_complete)[:, None],
        answers[indices] + (windows.passage_positions - windows.passage_starts)[:, None],
        windows.null_positions[:, None],
    )
    last_positions = first_positions.copy()
    for index, example in enumerate(examples):
        if example.kind in YES_NO_KINDS:
            candidates = np.arange(*np.searchsorted(indices, [index, index + 1]))
            best = int(candidates[_find_best_match(windows[candidates]) if len(candidates) > 1 else 0])
            first, last = _get_yes_no_positions(windows, best, example.kind)
            first_positions[best], last_positions[best] = first, last
            is_labelled[candidates] = (candidates == best) & (first <= last)
    kept = np.flatnonzero(is_labelled)
    return Targets(windows[kept], first_positions[kept], last_positions[kept])


def _get_answer_bounds(example: Example) -> tuple[int, int]:
    """Return the character range of the first located answer, without its outer whitespace."""
    if example.kind in YES_NO_KINDS or not (answers := example.located_answers):
        return NOT_IN_PASSAGE, NOT_IN_PASSAGE
    answer = answers[0]
    return answer.end - len(answer.text.lstrip()), answer.start + len(answer.text.rstrip())


def _get_yes_no_positions(windows: Windows, index: int, kind: Kind) -> tuple[int, int]:
    """Return the first and the last position that mean `kind` in the window at `index`."""
    separator = int(windows.passage_positions[index]) - 1
    return (separator, separator) if kind == "yes" else (windows.question_position, separator - 1)


def _locate_answers(windows: Windows, answers: Indices) -> tuple[np.ndarray, np.ndarray]:
    """Return whether each window has all, and whether it has none, of its example's tokens in `answers`."""
    first, last = (answers[windows.example_indices] - windows.passage_starts[:, None]).T
    return (first >= 0) & (last < windows.passage_lengths), (last < 0) | (first >= windows.passage_lengths)


def _add_centered_windows(windows: Windows, answers: Indices, example_indices: Indices) -> Windows:
    """Add a window around the answer of each of `example_indices` that no window has whole."""
    missing = np.setdiff1d(example_indices, windows.example_indices[_locate_answers(windows, answers)[0]])
    positions = np.searchsorted(windows.example_indices, missing, "right")
    siblings = windows[positions - 1]
    centers = answers[missing].sum(1) - 2 * windows.tokens.starts[siblings.passage_indices]  # doubled
    skipped_counts = np.maximum((centers + 2 - siblings.passage_capacities) // 2, 0)
    return replace(
        windows[np.insert(np.arange(len(windows)), positions, positions - 1)],
        skipped_counts=np.insert(windows.skipped_counts, positions, skipped_counts),
    )


def _find_best_match(windows: Windows) -> int:
    """The evidence of yes or no is not marked, so it is taken to be with most of the question's tokens."""
    rows = np.split(windows.join_tokens()[0], windows.lengths.cumsum()[:-1])
    question = rows[0][windows.question_position :][: windows.question_lengths[0]]
    return int(np.argmax([np.isin(question, row[windows.passage_positions[0] :]).sum() for row in rows]))
