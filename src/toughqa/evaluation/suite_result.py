"""One model's result on one suite, and its row in results.json."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from toughqa.data.schemas import Schema
from toughqa.example import Example
from toughqa.scoring.intervals import Estimate, estimate_mean, to_percent
from toughqa.scoring.metrics import FAILURE_F1
from toughqa.scoring.summary import Difference, Scores, Summary

ResultRow = dict[str, Any]
RESULTS_SCHEMA = Schema("results.json", list[ResultRow])
_UNSTORED_FIELDS = ("compared_examples", "policy_kinds", "balanced_scores", "edit_scores")


@dataclass(frozen=True)
class SliceResult:
    """The F1 of the `n` rows whose dimension `by` has `value`, of which some may be `impossible`."""

    by: str
    value: str
    n: int
    f1: Estimate
    impossible: bool


@dataclass(frozen=True)
class SuiteResult:
    """One model on one suite; docs/measurement.md defines the fields."""

    model: str
    suite: str
    summary: Summary
    policy: str
    leaked: bool
    impossible_rows: int
    coverage: float | None
    pairs: int
    original_f1: float | None
    drop: Difference | None
    consistency: Estimate | None
    balanced_f1: Estimate | None
    difference: Difference | None
    inputs: int
    unanswered_inputs: int
    f1_by_kind: dict[str, float]
    slices: list[SliceResult]
    family: str
    # For comparisons of whole families. They are not stored.
    policy_kinds: frozenset[str] = field(repr=False)
    balanced_scores: Scores = field(repr=False, compare=False)  # the rows, and then those that balance them
    edit_scores: tuple[Scores, Scores] | None = field(repr=False, compare=False)  # edited, and original
    # The rows of `difference`, or none if neither policy can answer any.
    compared_examples: Sequence[Example] = field(default=(), repr=False, compare=False)
    plain_f1: Estimate | None = None
    containment: Estimate | None = None

    @property
    def has_impossible_rows(self) -> bool:
        """Whether some rows need a kind of answer that the model's policy never gives."""
        return self.impossible_rows > 0

    @property
    def f1(self) -> Estimate:
        return Estimate(self.summary.f1, self.summary.f1_low, self.summary.f1_high)

    @property
    def changed(self) -> Estimate | None:
        """The percentage of the edited rows that fail, which without labels are the changed answers."""
        if not self.edit_scores:
            return None
        edited, _ = self.edit_scores
        return to_percent(estimate_mean(edited.f1 < FAILURE_F1, edited.list_cluster_ids()))

    @property
    def headline_f1(self) -> Estimate:
        """The balanced F1 where there is one, so that no constant answer wins."""
        return self.balanced_f1 or self.f1

    def to_row(self) -> ResultRow:
        """Return the flat row of results.json."""
        row: dict[str, Any] = {}
        for name, value in vars(self).items():
            if isinstance(value, Summary):
                row |= asdict(value)
            elif isinstance(value, Difference | Estimate):
                row |= flatten_estimate(name, value)
            elif value is not None and name not in _UNSTORED_FIELDS:
                row[name] = value
        slices = [vars(part) | flatten_estimate("f1", part.f1) for part in self.slices]
        return row | {"impossible": self.has_impossible_rows, "slices": slices}


def flatten_estimate(name: str, value: Difference | Estimate | None) -> dict[str, Any]:
    """Return the fields of `value` as the columns `name`, `name_low` and so on, or none without a value."""
    if value is None:
        return {}
    fields = value._asdict() if isinstance(value, Estimate) else asdict(value)
    return {name if key == "mean" else f"{name}_{key}": number for key, number in fields.items()}
