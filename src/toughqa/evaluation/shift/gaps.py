"""Decomposes the drop from the in-domain test set to a shifted one into three gaps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot

from toughqa.evaluation.runs import Run
from toughqa.evaluation.shift.features import compute_balancing_weights, extract_features
from toughqa.evaluation.shift.trend_lines import TREND_LINES, UNSHIFTED_SUITE
from toughqa.evaluation.suite_result import flatten_estimate
from toughqa.scoring.intervals import Estimate, FloatArray, estimate_mean, to_percent
from toughqa.scoring.summary import Scores
from toughqa.suites.suite import ORIGINAL, Suite


@dataclass(frozen=True)
class Gaps:
    """One model on one shifted set; docs/shift.md defines the fields. Two need New Wikipedia."""

    drop: Estimate
    adaptivity_gap: Estimate | None
    distribution_gap: Estimate | None
    generalisation_gap: Estimate
    effective_robustness: Estimate
    explained_drop: Estimate


@dataclass(frozen=True)
class Shift:
    """`gaps` is keyed by model and then by suite, and `feature_means` by suite and then by feature."""

    gaps: Mapping[str, Mapping[str, Gaps]]
    feature_means: Mapping[str, Mapping[str, float]]

    @property
    def suites(self) -> list[str]:
        return [name for name in self.feature_means if name != ORIGINAL]

    def get_result_columns(self, model: str, suite: str) -> dict[str, float]:
        """Return the `shift_` columns of the result row of `model` on `suite`."""
        gaps = self.gaps.get(model, {}).get(suite)
        columns: dict[str, float] = {}
        for name, value in (vars(gaps) if gaps else {}).items():
            columns |= flatten_estimate(f"shift_{name}", value)
        return columns


def measure_shift(
    models: Mapping[str, Sequence[Run]], suites: Sequence[Suite], count_tokens: Callable[[str], int]
) -> Shift | None:
    """Measure each model's loss on the SQuADShifts sets.

    Args:
        models: Each model's runs, one for each training seed.
        suites: All suites; `original` and the shifted ones are used.
        count_tokens: Gives a text's length in the tokenizer's tokens.

    Returns:
        The gaps, or `None` without a model or without a shifted set.
    """
    rows_by_suite = {s.card.name: s.examples for s in suites if s.card.name in (ORIGINAL, *TREND_LINES)}
    if not models or len(rows_by_suite) < 2:
        return None
    features = {name: extract_features(examples, count_tokens) for name, examples in rows_by_suite.items()}
    weights = {
        name: compute_balancing_weights(features[name], features[ORIGINAL])
        for name in rows_by_suite
        if name in TREND_LINES
    }
    gaps = {}
    for model, runs in models.items():
        scores = {
            name: Scores.from_answers(rows, [run.answers[name] for run in runs])
            for name, rows in rows_by_suite.items()
        }
        f1 = {
            name: to_percent(estimate_mean(each.f1, each.list_cluster_ids())) for name, each in scores.items()
        }
        gaps[model] = {
            name: _decompose_drop(name, f1, _estimate_explained_drop(scores[ORIGINAL], weights[name]))
            for name in weights
        }
    means = {name: {key: float(v.mean()) for key, v in each.items()} for name, each in features.items()}
    return Shift(gaps, means)


def _decompose_drop(name: str, f1: Mapping[str, Estimate], explained: Estimate) -> Gaps:
    in_domain, shifted, replication = f1[ORIGINAL], f1[name], f1.get(UNSHIFTED_SUITE)
    return Gaps(
        drop=_subtract_independent(in_domain, shifted),
        adaptivity_gap=_subtract_independent(in_domain, replication) if replication else None,
        distribution_gap=_subtract_independent(replication, shifted)
        if replication and name != UNSHIFTED_SUITE
        else None,
        generalisation_gap=Estimate(0.0, shifted.low - shifted.mean, shifted.high - shifted.mean),
        effective_robustness=_subtract_independent(
            shifted, Estimate(*map(TREND_LINES[name].predict_f1, in_domain))
        ),
        explained_drop=explained,
    )


def _subtract_independent(first: Estimate, second: Estimate) -> Estimate:
    """Subtract scores on different questions, whose errors add in quadrature."""
    mean = first.mean - second.mean
    below = hypot(first.mean - first.low, second.high - second.mean)
    above = hypot(first.high - first.mean, second.mean - second.low)
    return Estimate(mean, mean - below, mean + above)


def _estimate_explained_drop(in_domain: Scores, weights: FloatArray) -> Estimate:
    """Return the unweighted mean minus the weighted one. Centering the scores reduces its noise."""
    drops = (1 - weights) * (in_domain.f1 - in_domain.f1.mean(axis=1, keepdims=True))
    return to_percent(estimate_mean(drops, in_domain.list_cluster_ids(), bounds=(-1, 1)))
