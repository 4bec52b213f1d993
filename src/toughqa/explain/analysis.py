"""The result types of a dataset-level analysis, and the functions that compute its measures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from toughqa.example import Example
from toughqa.scoring.intervals import estimate_mean, invert_interval, to_percent
from toughqa.scoring.summary import list_cluster_ids

Record = dict[str, Any]


@dataclass(frozen=True)
class Measure:
    """A percentage, a score or a difference of them, on a scale of 100 unless `name` says otherwise."""

    name: str
    n: int
    value: float
    low: float | None = None
    high: float | None = None
    p_value: float | None = None


@dataclass(frozen=True)
class Analysis:
    """One method's result. `records` has one entry per example; `cues` lists label-correlated n-grams."""

    method: str
    title: str
    measures: list[Measure]
    records: list[Record] = field(default_factory=list)
    cues: list[Record] = field(default_factory=list)


def measure_mean(name: str, values: ArrayLike, examples: Sequence[Example]) -> list[Measure]:
    """Estimate a mean as a percentage, with its 95% interval.

    Args:
        name: The measure's name.
        values: One value from 0 to 1 per example.
        examples: The examples, whose source passages are the resampling clusters.

    Returns:
        One measure, or an empty list if `examples` is empty.
    """
    if not examples:
        return []
    return [Measure(name, len(examples), *to_percent(estimate_mean(values, list_cluster_ids(examples))))]


def measure_paired_difference(
    name: str, first_values: ArrayLike, second_values: ArrayLike, examples: Sequence[Example]
) -> list[Measure]:
    """Estimate the mean of `first_values - second_values` in percentage points.

    Args:
        name: The measure's name.
        first_values: One value from 0 to 1 per example.
        second_values: The paired values to subtract.
        examples: The examples, whose source passages are the resampling clusters.

    Returns:
        One measure with its 95% interval and the p-value that it implies, or none without `examples`.
    """
    if not examples:
        return []
    differences = np.asarray(first_values) - np.asarray(second_values)
    cluster_ids = list_cluster_ids(examples)
    estimate = to_percent(estimate_mean(differences, cluster_ids, bounds=(-1, 1)))
    return [Measure(name, len(examples), *estimate, invert_interval(estimate))]


def show_progress[T](items: Sequence[T], label: str) -> Iterable[T]:
    """Return an iterable over `items` that shows a progress bar titled `label` after 2 seconds."""
    progress_bar: Iterable[T] = tqdm(items, label, unit="example", delay=2, mininterval=5)
    return progress_bar
