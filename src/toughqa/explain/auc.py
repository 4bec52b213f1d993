"""The area under the ROC curve, with its interval."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from toughqa.example import Example
from toughqa.explain.analysis import Measure
from toughqa.scoring.intervals import FloatArray
from toughqa.scoring.summary import list_cluster_ids

_BOOTSTRAP_SAMPLE_COUNT = 2000


def measure_auc(
    name: str, scores: FloatArray, is_flipped: NDArray[np.bool], examples: Sequence[Example]
) -> list[Measure]:
    """Return the measure `name`: the AUC of `scores` for `is_flipped`, or none with under two of a class.

    Its interval covers a bootstrap of the passages of `examples`, and a score interval for a small class.
    """
    is_stable = ~is_flipped
    if min(is_flipped.sum(), is_stable.sum()) < 2:
        return []
    concordance = (np.sign(scores[is_flipped, None] - scores[is_stable]) + 1) / 2
    cluster_indices = np.unique(list_cluster_ids(examples), return_inverse=True)[1]
    shape = (_BOOTSTRAP_SAMPLE_COUNT, cluster_indices.max() + 1)
    weights = np.random.default_rng(0).standard_exponential(shape)[:, cluster_indices]
    flipped_weights, stable_weights = weights[:, is_flipped], weights[:, is_stable]
    pair_weight_totals = flipped_weights.sum(1) * stable_weights.sum(1)
    bootstrap_aucs = (flipped_weights @ concordance * stable_weights).sum(1) / pair_weight_totals
    auc = float(concordance.mean())
    bounds = [*np.quantile(bootstrap_aucs, [0.025, 0.975]), *_compute_score_interval(auc, *concordance.shape)]
    return [Measure(name, len(examples), 100 * auc, 100 * float(min(bounds)), 100 * float(max(bounds)))]


def _compute_score_interval(auc: float, positive_count: int, negative_count: int) -> tuple[float, float]:
    """Return the 95% interval of Newcombe (2006), with Hanley and McNeil's variance at each candidate."""
    candidates = np.linspace(0, 1, 10_001)
    dependence = (1 - candidates) / (2 - candidates) + candidates / (1 + candidates)
    variances = candidates * (1 - candidates) * (1 + ((positive_count + negative_count) / 2 - 1) * dependence)
    accepted = candidates[(auc - candidates) ** 2 <= 1.96**2 * variances / (positive_count * negative_count)]
    return accepted[0], accepted[-1]
