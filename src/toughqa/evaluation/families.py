"""Paired differences for whole families of suites, in which each suite weighs the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from toughqa.evaluation.suite_result import SuiteResult
from toughqa.scoring.intervals import compute_min_p_value, compute_p_value, estimate_mean, to_percent
from toughqa.scoring.summary import Difference, Scores, list_cluster_ids


class _Pair(NamedTuple):
    """Scores on the same questions, and each question's weight."""

    first: Scores
    second: Scores
    weights: list[float]


def compare_family(results: Sequence[SuiteResult], other_results: Sequence[SuiteResult]) -> Difference | None:
    """Return the F1 of one model's `results` minus that of another's `other_results` on the same suites.

    Only rows that both policies can answer count, and without any the result is `None`. Each kind of label
    weighs the same within a suite, so that no constant answer gains.
    """
    pairs = []
    for result, other in zip(results, other_results, strict=True):
        kinds = result.policy_kinds & other.policy_kinds
        first, second = result.balanced_scores, other.balanced_scores
        columns = [c for c in first.list_answered_columns(second) if first.examples[c].kind in kinds]
        if any(column < result.summary.n for column in columns):  # a row of its own, and not only a source
            counts = Counter(first.examples[column].kind for column in columns)
            weights = [1 / len(counts) / counts[first.examples[column].kind] for column in columns]
            pairs.append(_Pair(first.select_columns(columns), second.select_columns(columns), weights))
    return _pool_differences(pairs)


def measure_family_change(results: Iterable[SuiteResult]) -> Difference | None:
    """Return the F1 of the edited questions in `results` minus that of their originals, if there are any."""
    return _pool_differences(
        [
            _Pair(*result.edit_scores, [1 / result.pairs] * result.pairs)
            for result in results
            if result.edit_scores
        ]
    )


def _pool_differences(pairs: Sequence[_Pair]) -> Difference | None:
    if not pairs:
        return None
    differences = np.hstack([pair.first.f1 - pair.second.f1 for pair in pairs])
    weights = np.hstack([pair.weights for pair in pairs])
    clusters = list_cluster_ids([example for pair in pairs for example in pair.second.examples])
    weighted = differences * weights / weights.mean()
    return Difference(
        *to_percent(estimate_mean(differences, clusters, weights, bounds=(-1, 1))),
        compute_p_value(weighted, clusters),
        compute_min_p_value(weighted, clusters),
    )
