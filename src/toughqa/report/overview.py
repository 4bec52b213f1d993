"""The report's first picture: each model's gain or loss on each family of suites."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import mean

from toughqa.evaluation.families import compare_family, measure_family_change
from toughqa.evaluation.results import mark_significant
from toughqa.evaluation.suite_result import SuiteResult
from toughqa.report.audit_result import AuditResult
from toughqa.scoring.summary import Difference
from toughqa.suites.suite import UNCHANGED_FAMILY


@dataclass(frozen=True)
class FamilyRow:
    """One family. `results` and `changes` are by model; a change that cannot be measured is absent."""

    name: str
    results: dict[str, list[SuiteResult]]
    changes: dict[str, Difference]
    is_trained_on: bool

    @property
    def is_measured(self) -> bool:
        """Whether any model's policy can answer any of its rows."""
        return bool(self.changes) or any(self.get_f1(model) is not None for model in self.results)

    def get_f1(self, model: str) -> float | None:
        """Return the mean F1 of `model` on the rows that its policy can answer, or `None` with too few."""
        if not _can_answer_family(self.name, self.results[model]):
            return None
        scores = [
            mean(possible) if result.has_impossible_rows else result.headline_f1.mean
            for result in self.results[model]
            if (possible := [f1 for kind, f1 in result.f1_by_kind.items() if kind in result.policy_kinds])
        ]
        return mean(scores) if scores else None


@dataclass(frozen=True)
class Overview:
    """With several `models`, a change is from the reference model. With one, it is from the unedited rows."""

    models: list[str]
    rows: list[FamilyRow]

    @property
    def is_comparison(self) -> bool:
        return len(self.models) > 1

    @property
    def has_unmeasured_change(self) -> bool:
        """Whether a policy prevents a comparison in a row that is shown."""
        return any(row.is_measured and len(row.changes) < len(self.models) - 1 for row in self.rows)


def build_overview(audit_result: AuditResult) -> Overview:
    """Summarize the trained models of `audit_result` by family, with the reference first."""
    reference = audit_result.reference
    others = [m for m in audit_result.models if m != reference and m not in audit_result.untrained_models]
    names_by_family = defaultdict(list)
    for suite in audit_result.suites:
        names_by_family[suite.card.summary_family].append(suite.card.name)
    rows = []
    for family, names in names_by_family.items():
        results = {m: [audit_result.get_result(m, name) for name in names] for m in (reference, *others)}
        changes = {model: compare_family(results[model], results[reference]) for model in others} or {
            reference: measure_family_change(results[reference])
        }
        measured = {
            model: change
            for model, change in changes.items()
            if change and all(_can_answer_family(family, results[each]) for each in (model, reference))
        }
        rows.append(FamilyRow(family, results, measured, not audit_result.trained_suites.isdisjoint(names)))
    for model in others or [reference]:
        mark_significant([row.changes[model] for row in rows if model in row.changes])
    return Overview([reference, *others], rows)


def _can_answer_family(family: str, results: list[SuiteResult]) -> bool:
    """Or a model that never abstains could be best on Unanswerable, by SQuAD v2's answerable rows."""
    impossible_share = mean(result.impossible_rows / max(result.summary.n, 1) for result in results)
    return family == UNCHANGED_FAMILY or impossible_share <= 0.5
