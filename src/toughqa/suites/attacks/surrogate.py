"""A linear model of how much each feature of an edit harms an answer, fitted to the queries so far."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

# The ridge penalties: how many queries an effect's prior value is worth. One failed query should turn the
# search to other options for that question, and should say little about the other questions.
_SHARED_PENALTY, _OWN_PENALTY = 20.0, 2.0


class Features(NamedTuple):
    """What an edit does, by names that all questions share, and by names that are its question's own."""

    shared: list[str]
    own: list[str]


class Surrogate:
    """A query's harm is the sum of its features' effects, each of which starts at its `priors` value or 0."""

    def __init__(self, priors: Mapping[str, float]) -> None:
        self._priors, self._effects = priors, dict(priors)
        self._column_by_feature: dict[str, int] = {}
        self._scales: list[float] = []  # scaling a column stands for a penalty of its own
        self._columns: list[int] = []
        self._row_offsets = [0]
        self._residuals: list[float] = []

    def record_query(self, features: Features, harm: float) -> None:
        """Add a query that had `features` and did `harm`."""
        for names, penalty in ((features.shared, _SHARED_PENALTY), (features.own, _OWN_PENALTY)):
            for name in names:
                if name not in self._column_by_feature:
                    self._column_by_feature[name] = len(self._scales)
                    self._scales.append(penalty**-0.5)
                self._columns.append(self._column_by_feature[name])
        self._row_offsets.append(len(self._columns))
        self._residuals.append(harm - sum(self._priors.get(name, 0.0) for name in features.shared))

    def fit_effects(self) -> None:
        """Fit the effects to every recorded query, by ridge regression."""
        if self._residuals:
            scales, residuals = np.array(self._scales), np.array(self._residuals)
            design = csr_array((scales[self._columns], self._columns, self._row_offsets))
            changes = scales * lsqr(design, residuals - residuals.mean(), damp=1)[0]
            for name, change in zip(self._column_by_feature, changes.tolist(), strict=True):
                self._effects[name] = self._priors.get(name, 0.0) + change

    def predict_harm(self, features: Features) -> float:
        """Return the sum of the effects of `features`, as last fitted."""
        return sum(self._effects.get(name, 0.0) for names in features for name in names)
