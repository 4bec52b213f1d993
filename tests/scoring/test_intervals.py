"""Seeded simulations. `pytest -s` prints the rates that docs/measurement.md gives."""

import numpy as np
import pytest
from scipy.stats import binomtest, permutation_test

from toughqa.explain.analysis import measure_paired_difference
from toughqa.scoring.intervals import (
    apply_holm_correction,
    compute_min_p_value,
    compute_p_value,
    estimate_mean,
)

from support import create_example

TRIAL_COUNT = 2000


def simulate_binary_scores(rng, true_mean, passage_count, cluster_size, concentration):
    """Draw beta-binomial scores. A lower `concentration` gives a higher correlation within a passage."""
    probabilities = rng.beta(true_mean * concentration, (1 - true_mean) * concentration, passage_count)
    return (rng.random((passage_count, cluster_size)) < probabilities[:, None]).ravel().astype(float)


def create_cluster_ids(passage_count, cluster_size):
    return np.repeat(np.arange(passage_count), cluster_size)


@pytest.mark.parametrize(
    ("true_mean", "passage_count", "cluster_size", "concentration", "is_large_sample"),
    [
        pytest.param(0.7, 30, 1, 1, False, id="30 questions"),
        pytest.param(0.97, 30, 1, 1, False, id="30 questions, near perfect"),
        pytest.param(0.99, 100, 5, 5, False, id="clustered, near perfect"),
        pytest.param(0.8, 14, 10, 2, False, id="few passages"),
        pytest.param(0.9, 40, 5, 0.01, False, id="copies of one question"),
        pytest.param(0.75, 400, 5, 3, True, id="large, clustered"),
        pytest.param(0.6, 1000, 1, 1, True, id="large, independent"),
    ],
)
def test_interval_covers_true_mean(true_mean, passage_count, cluster_size, concentration, is_large_sample):
    rng, cluster_ids = np.random.default_rng(0), create_cluster_ids(passage_count, cluster_size)
    estimates = [
        estimate_mean(
            simulate_binary_scores(rng, true_mean, passage_count, cluster_size, concentration), cluster_ids
        )
        for _ in range(TRIAL_COUNT)
    ]
    coverage = np.mean([low <= true_mean <= high for _, low, high in estimates])
    print(f"coverage {coverage:.1%}")
    assert 0.93 <= coverage <= (0.97 if is_large_sample else 1)


@pytest.mark.parametrize(("passage_count", "cluster_size"), [(30, 1), (14, 10), (300, 4)])
def test_interval_covers_true_paired_drop(passage_count, cluster_size):
    rng, cluster_ids, covered_count = (
        np.random.default_rng(1),
        create_cluster_ids(passage_count, cluster_size),
        0,
    )
    for _ in range(TRIAL_COUNT):
        drops = simulate_binary_scores(rng, 0.8, passage_count, cluster_size, 3) * simulate_binary_scores(
            rng, 0.25, passage_count, cluster_size, 3
        )
        _, low, high = estimate_mean(drops, cluster_ids, bounds=(-1, 1))
        covered_count += low <= 0.2 <= high
    print(f"coverage {covered_count / TRIAL_COUNT:.1%}")
    assert 0.93 <= covered_count / TRIAL_COUNT <= (0.97 if passage_count > 100 else 1)


@pytest.mark.parametrize(
    ("passage_count", "cluster_size"), [(30, 1), (14, 10), pytest.param(200, 4, marks=pytest.mark.slow)]
)
def test_family_wise_error_rate_is_at_most_alpha(passage_count, cluster_size):
    rng, cluster_ids, false_positive_count = (
        np.random.default_rng(2),
        create_cluster_ids(passage_count, cluster_size),
        0,
    )
    for _ in range(TRIAL_COUNT):
        differences_by_suite = (
            np.subtract(*(simulate_binary_scores(rng, 0.7, passage_count, cluster_size, 3) for _ in "ab"))
            for _ in range(12)
        )
        p_value_pairs = [
            (compute_p_value(differences, cluster_ids), compute_min_p_value(differences, cluster_ids))
            for differences in differences_by_suite
        ]
        false_positive_count += any(apply_holm_correction(*zip(*p_value_pairs, strict=True)))
    print(f"family-wise error rate {false_positive_count / TRIAL_COUNT:.1%}")
    assert false_positive_count / TRIAL_COUNT <= 0.05 + 2 * np.sqrt(0.05 * 0.95 / TRIAL_COUNT)


@pytest.mark.parametrize("correct_count", [0, 12, 30])
def test_independent_scores_approximate_clopper_pearson_interval(correct_count):
    _, low, high = estimate_mean([1] * correct_count + [0] * (30 - correct_count), create_cluster_ids(30, 1))
    assert (low, high) == pytest.approx(binomtest(correct_count, 30).proportion_ci(), abs=0.02)


def test_duplicates_within_cluster_do_not_change_interval():
    scores = np.arange(20) % 3 == 0
    assert estimate_mean(scores.repeat(8), create_cluster_ids(20, 8)) == pytest.approx(
        estimate_mean(scores, create_cluster_ids(20, 1))
    )


def test_difference_in_one_of_three_seeds_is_not_significant():
    cluster_ids, differences = create_cluster_ids(500, 1), np.arange(500) < 100
    assert compute_p_value([differences], cluster_ids) < 0.001
    assert compute_p_value([differences, differences * 0, differences * 0], cluster_ids) > 0.05


def test_holm_correction_steps_down():
    assert apply_holm_correction([0.03, 0.01, 0.016, 0.04]) == [False, True, True, False]


@pytest.mark.parametrize(("negative_count", "positive_count"), [(4, 0), (9, 3), (60, 35), (0, 25), (5, 5)])
def test_binary_differences_match_exact_binomial_test(negative_count, positive_count):
    differences = [-1] * negative_count + [1] * positive_count + [0] * (120 - negative_count - positive_count)
    assert compute_p_value(differences, create_cluster_ids(120, 1)) == pytest.approx(
        binomtest(negative_count, negative_count + positive_count).pvalue
    )


@pytest.mark.parametrize("seed", range(5))
def test_fractional_differences_approximate_exhaustive_permutation_test(seed):
    differences = np.random.default_rng(seed).uniform(-0.7, 1, (12, 3))
    expected = permutation_test([differences.sum(1)], np.sum, permutation_type="samples").pvalue
    assert compute_p_value(differences.ravel(), create_cluster_ids(12, 3)) == pytest.approx(
        expected, rel=0.1, abs=0.001
    )


def test_negligible_seed_variance_keeps_p_value_exact():
    differences = np.arange(120) < 4
    assert compute_p_value(
        [differences, differences * (1 + 1e-9)], create_cluster_ids(120, 1)
    ) == pytest.approx(0.125)


def test_an_explanation_measure_has_a_p_value_that_agrees_with_its_interval():
    rng, outcomes = np.random.default_rng(0), set()
    for size in range(3, 40):
        examples = [create_example(f"Passage {n}.", id=str(n)) for n in range(size)]
        (measure,) = measure_paired_difference("", rng.uniform(0.2, 0.6, size), np.zeros(size), examples)
        assert (measure.p_value < 0.05) == (measure.low > 0)
        outcomes.add(measure.low > 0)
    assert outcomes == {True, False}


@pytest.mark.parametrize("large_size", [200, 20_000])
def test_one_large_passage_does_not_hide_a_loss_on_the_others(large_size):
    clusters = ["large"] * large_size + [str(index) for index in range(19)]
    assert compute_p_value(-np.ones(len(clusters)), clusters) == pytest.approx(2**-19)
