"""Aggregation of per-example scores into means from 0 to 100, with confidence intervals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from toughqa.example import Example, count_passages
from toughqa.scoring.intervals import (
    Estimate,
    FloatArray,
    compute_min_p_value,
    compute_p_value,
    estimate_mean,
    to_percent,
)
from toughqa.scoring.metrics import Scorer, score_answer

MIN_PASSAGES = 10

Answers = Mapping[str, str]


@dataclass(frozen=True)
class Summary:
    """Mean scores from 0 to 100, with the bounds of their 95% intervals.

    `n` counts examples, `passages` source passages, and `missing` examples that lack a prediction for any
    seed. `resampled` is the bootstrap unit.
    """

    n: int
    exact_match: float
    exact_match_low: float
    exact_match_high: float
    f1: float
    f1_low: float
    f1_high: float
    passages: int
    resampled: Literal["passages", "questions"]
    missing: int


@dataclass
class Difference:
    """A paired difference in F1. `significant` is set after the correction for multiple comparisons."""

    mean: float
    low: float
    high: float
    p_value: float
    min_p_value: float
    significant: bool = False


@dataclass(frozen=True)
class Scores:
    """Per-example scores from 0 to 1. Each array has one row per seed and one column per example."""

    examples: Sequence[Example]
    exact_match: FloatArray
    f1: FloatArray
    missing: FloatArray

    @classmethod
    def from_answers(
        cls, examples: Sequence[Example], answers_by_seed: Sequence[Answers], scorer: Scorer = score_answer
    ) -> Self:
        """Score the predictions of each seed.

        Args:
            examples: The labeled examples.
            answers_by_seed: For each seed, the predicted text by example ID.
            scorer: Scores one answer.

        Returns:
            The scores. A missing prediction scores 0 and is flagged in `missing`.
        """
        table = np.array(
            [
                [
                    (*scorer(example, answers.get(example.id)), example.id not in answers)
                    for example in examples
                ]
                for answers in answers_by_seed
            ]
        )
        return cls(examples, *np.moveaxis(table, -1, 0))

    def select_columns(self, columns: Sequence[int]) -> Self:
        """Return the scores of the examples at the indices `columns`, in that order."""
        arrays = (array[:, columns] for array in (self.exact_match, self.f1, self.missing))
        return type(self)([self.examples[column] for column in columns], *arrays)

    def concatenate(self, other: Self) -> Self:
        """Return the columns of `self`, and then those of `other`, which has as many seeds."""
        names = ("exact_match", "f1", "missing")
        arrays = (np.hstack([getattr(self, name), getattr(other, name)]) for name in names)
        return type(self)([*self.examples, *other.examples], *arrays)

    def drop_missing(self) -> Self:
        """Return the scores of the examples that have a prediction, or all scores if none has one."""
        return self.select_columns(self.list_answered_columns()) if self.missing.any() else self

    def list_answered_columns(self, *others: Self) -> list[int]:
        """Return the columns that have a prediction in `self` and all `others`, or all if there is none."""
        is_missing = np.vstack([scores.missing for scores in (self, *others)]).any(axis=0)
        return np.flatnonzero(~is_missing | is_missing.all()).tolist()

    def summarize(self) -> Summary:
        """Return the mean exact match and F1, with their intervals and the example counts."""
        clusters = self.list_cluster_ids()
        passage_count = count_passages(self.examples)
        return Summary(
            len(self.examples),
            *to_percent(estimate_mean(self.exact_match, clusters)),
            *to_percent(estimate_mean(self.f1, clusters)),
            passage_count,
            "passages" if passage_count >= MIN_PASSAGES else "questions",
            int(self.missing.any(axis=0).sum()),
        )

    def compute_difference(self, other: Self) -> Difference:
        """Compute the paired difference in F1, `self` minus `other`.

        Args:
            other: Scores of the same examples, or of their source examples, in the same order.

        Returns:
            The difference in percentage points, with its interval and uncorrected p-value.
        """
        differences, clusters = self.f1 - other.f1, other.list_cluster_ids()
        interval = to_percent(estimate_mean(differences, clusters, bounds=(-1, 1)))
        return Difference(
            *interval, compute_p_value(differences, clusters), compute_min_p_value(differences, clusters)
        )

    def list_cluster_ids(self) -> list[str]:
        """Return the bootstrap cluster ID of each example."""
        return list_cluster_ids(self.examples)


def list_cluster_ids(examples: Sequence[Example]) -> list[str]:
    """Assign examples to bootstrap clusters.

    Args:
        examples: The examples to resample.

    Returns:
        Each example's source passage ID or, with fewer than `MIN_PASSAGES` passages, its source question ID.
    """
    passage_ids = [example.passage_id for example in examples]
    if len(set(passage_ids)) >= MIN_PASSAGES:
        return passage_ids
    return [example.source_id or example.id for example in examples]


def compute_balanced_f1(scores: Scores) -> Estimate | None:
    """Compute F1 with equal weight per answer kind, so that a constant answer gains no advantage.

    Args:
        scores: The rows of every kind.

    Returns:
        The estimate from 0 to 100, or None if there are fewer than two answer kinds.
    """
    count_by_kind = Counter(example.kind for example in scores.examples)
    if len(count_by_kind) < 2:
        return None
    weights = [1 / count_by_kind[example.kind] for example in scores.examples]
    return to_percent(estimate_mean(scores.f1, scores.list_cluster_ids(), weights))
