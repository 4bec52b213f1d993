"""95% confidence intervals and significance tests for a mean over questions clustered by passage.

docs/measurement.md gives the method and its simulated coverage.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri, stdtr, stdtrit

ALPHA = 0.05
_BOOTSTRAP_DRAW_COUNT = 2000
_QUANTIZATION_LEVELS = 60  # divisible by 1 to 6, so that small counts keep their ratios
_MAX_CLUSTERS = 4096  # additional clusters are merged into these, which remain independent

FloatArray = NDArray[np.float64]


class Estimate(NamedTuple):
    """A mean and the bounds of its confidence interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:z.1f} [{self.low:z.1f}, {self.high:z.1f}]"


def estimate_mean(
    values: ArrayLike,
    clusters: Sequence[str],
    weights: ArrayLike | None = None,
    bounds: tuple[float, float] = (0.0, 1.0),
) -> Estimate:
    """Estimate a mean and its 95% interval by a Bayesian bootstrap of the clusters.

    Each end of the interval includes one pseudo-observation at the corresponding bound, so that constant
    scores get a nonzero width. For independent binary scores, this is the Clopper-Pearson interval.

    Args:
        values: One value per question, or one such row per training seed.
        clusters: The cluster ID of each question.
        weights: The relative weight of each question; equal by default.
        bounds: The minimum and maximum possible value.

    Returns:
        The weighted mean and its interval, which includes the variance between seeds.
    """
    values_by_seed = np.atleast_2d(np.asarray(values, float))
    scores = values_by_seed.mean(axis=0)
    normalized_weights = (
        np.ones_like(scores) if weights is None else np.asarray(weights) / np.asarray(weights).mean()
    )
    cluster_indices = _encode_cluster_ids(clusters)
    cluster_totals, cluster_sizes = (
        np.bincount(cluster_indices, scores * normalized_weights),
        np.bincount(cluster_indices, normalized_weights),
    )
    mean = cluster_totals.sum() / cluster_sizes.sum()

    # The pseudo-observation is weighted by the design effect; for constant scores, by the cluster size.
    sum_of_squares = np.square((scores - mean) * normalized_weights).sum()
    design_effect = (
        np.square(cluster_totals - mean * cluster_sizes).sum() / sum_of_squares
        if sum_of_squares > 1e-12
        else np.inf
    )
    draws = _draw_bootstrap_weights()
    pseudo_weight = draws[0] * np.clip(design_effect, 1, cluster_sizes.mean())
    resampled_totals, resampled_sizes = (
        np.stack([cluster_totals, cluster_sizes]).astype(np.float32) @ draws[1 : len(cluster_sizes) + 1]
    )

    # Student's t correction: a bootstrap interval from few clusters is too narrow.
    tail_probability = ndtr(stdtrit(max(len(cluster_sizes) - 1, 1), ALPHA / 2))
    low = np.quantile(
        (resampled_totals + pseudo_weight * bounds[0]) / (resampled_sizes + pseudo_weight), tail_probability
    )
    high = np.quantile(
        (resampled_totals + pseudo_weight * bounds[1]) / (resampled_sizes + pseudo_weight),
        1 - tail_probability,
    )
    seed_margin = 0.0
    if len(values_by_seed) > 1:
        standard_error = np.sqrt(_compute_seed_mean_variance(values_by_seed * normalized_weights))
        seed_margin = stdtrit(len(values_by_seed) - 1, 1 - ALPHA / 2) * standard_error
    low, high = np.clip(
        [mean - np.hypot(mean - low, seed_margin), mean + np.hypot(high - mean, seed_margin)], *bounds
    )
    return Estimate(float(mean), float(low), float(high))


def to_percent(interval: Estimate) -> Estimate:
    """Return `interval` with its mean and bounds multiplied by 100."""
    return Estimate(*(100 * value for value in interval))


def widen_interval(interval: Estimate, tail_probability: float) -> Estimate:
    """Scale a 95% interval about its mean to a lower error rate, assuming normality.

    Args:
        interval: The 95% interval.
        tail_probability: The error probability of each bound.

    Returns:
        The scaled interval, which is never narrower than `interval`.
    """
    factor = max(float(ndtri(tail_probability) / ndtri(ALPHA / 2)), 1)
    return Estimate(*(interval.mean + factor * (value - interval.mean) for value in interval))


def invert_interval(difference: Estimate) -> float:
    """Return the p-value that the 95% interval of `difference` implies: under `ALPHA` if it excludes 0."""
    margin = difference.mean - difference.low if difference.mean > 0 else difference.high - difference.mean
    return float(2 * ndtr(ndtri(ALPHA / 2) * abs(difference.mean) / max(margin, 1e-12)))


def compute_p_value(differences: ArrayLike, clusters: Sequence[str]) -> float:
    """Test for a zero mean difference with an exact sign-flip permutation test of the clusters.

    Cluster totals are rounded to integers, which keeps the test exact and its running time polynomial. The
    variance between seeds adds a Student's t variable.

    Args:
        differences: One paired difference per question, or one such row per training seed.
        clusters: The cluster ID of each question.

    Returns:
        The two-sided p-value.
    """
    differences_by_seed = np.atleast_2d(np.asarray(differences, float))
    rounded_totals, unit = _round_cluster_totals(differences_by_seed, clusters)
    if not rounded_totals.any():
        return 1.0
    sums, probabilities = _compute_sign_flip_distribution(np.abs(rounded_totals))
    excess = sums - abs(rounded_totals.sum()) + 0.5  # a tie counts as at least as extreme
    seed_deviation = (
        np.sqrt(_compute_seed_mean_variance(differences_by_seed)) * differences_by_seed.shape[1] / unit
    )
    tail_probabilities = (
        stdtr(len(differences_by_seed) - 1, excess / seed_deviation) if seed_deviation else excess > 0
    )
    return min(float(2 * probabilities @ tail_probabilities), 1.0)


def compute_paired_t_test(differences: Sequence[float]) -> float:
    """Return the two-sided p-value of Student's test that two or more `differences` have a mean of 0."""
    standard_error = np.std(differences, ddof=1) / np.sqrt(len(differences))
    return float(2 * stdtr(len(differences) - 1, -abs(np.mean(differences)) / max(standard_error, 1e-12)))


def compute_min_p_value(differences: ArrayLike, clusters: Sequence[str]) -> float:
    """Compute the smallest value of `compute_p_value` over all sign flips of the clusters.

    Args:
        differences: One paired difference per question, or one such row per training seed.
        clusters: The cluster ID of each question.

    Returns:
        The minimum attainable p-value; 0 with several seeds.
    """
    differences_by_seed = np.atleast_2d(np.asarray(differences, float))
    nonzero_count = int(np.count_nonzero(_round_cluster_totals(differences_by_seed, clusters)[0]))
    return min(2.0 ** (1 - nonzero_count), 1.0) if len(differences_by_seed) == 1 else 0.0


def _round_cluster_totals(
    values_by_seed: FloatArray, clusters: Sequence[str]
) -> tuple[NDArray[np.int64], float]:
    """Return each cluster's total as an integer, and the size of one unit.

    The unit follows the mean total, and no total rounds to 0, so that one large cluster hides no others.
    """
    totals = np.bincount(_encode_cluster_ids(clusters), values_by_seed.mean(axis=0))
    magnitudes = np.abs(totals)
    if not (is_nonzero := magnitudes > 1e-9).any():
        return np.zeros(len(totals), np.int64), 1.0
    level_count = _QUANTIZATION_LEVELS * int(magnitudes.max() / magnitudes[is_nonzero].mean() + 1e-9)
    unit = float(magnitudes.max()) / level_count
    return (np.sign(totals) * np.maximum(np.rint(magnitudes / unit), is_nonzero)).astype(np.int64), unit


def _compute_sign_flip_distribution(magnitudes: NDArray[np.int64]) -> tuple[NDArray[np.int64], FloatArray]:
    """Return each possible sum of `magnitudes` under random signs, and its probability."""
    total, max_partial_sum = int(magnitudes.sum()), 0
    probabilities = np.zeros(total + 1)  # indexed by the sum of the positive terms
    probabilities[0] = 1
    for magnitude in np.sort(magnitudes[magnitudes > 0]).tolist():
        probabilities[: max_partial_sum + 1] /= 2
        probabilities[magnitude : magnitude + max_partial_sum + 1] += probabilities[: max_partial_sum + 1]
        max_partial_sum += magnitude
    return 2 * np.arange(total + 1) - total, probabilities


def apply_holm_correction(
    p_values: Sequence[float], min_p_values: Sequence[float] | None = None
) -> list[bool]:
    """Apply Holm's step-down method, which limits the family-wise error rate to `ALPHA`.

    Args:
        p_values: The p-value of each test.
        min_p_values: The minimum attainable p-value of each test. Following Tarone (1990), a test that
            cannot attain the p-value under consideration is not counted.

    Returns:
        Whether each test is significant, in the order of `p_values`.
    """
    significant = [False] * len(p_values)
    order = np.argsort(p_values).tolist()
    for rank, index in enumerate(order):
        p_value = p_values[index]
        test_count = sum(
            min_p_values is None or min_p_values[other_index] <= p_value * (1 + 1e-9)
            for other_index in order[rank:]
        )
        if p_value * max(test_count, 1) > ALPHA:
            break
        significant[index] = True
    return significant


def _encode_cluster_ids(clusters: Sequence[str]) -> NDArray[np.intp]:
    return np.unique(np.asarray(clusters), return_inverse=True)[1] % _MAX_CLUSTERS


def _compute_seed_mean_variance(values_by_seed: FloatArray) -> float:
    """Return the squared standard error of the mean across seeds; 0 for one seed."""
    return (
        float(values_by_seed.mean(axis=1).var(ddof=1) / len(values_by_seed))
        if len(values_by_seed) > 1
        else 0.0
    )


@cache
def _draw_bootstrap_weights() -> NDArray[np.float32]:
    return np.random.default_rng(0).standard_exponential(
        (_MAX_CLUSTERS + 1, _BOOTSTRAP_DRAW_COUNT), np.float32
    )
