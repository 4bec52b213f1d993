"""From an attack's traces to its success rate, its cost and its curve of F1 against the budget."""

from collections.abc import Sequence
from dataclasses import dataclass

from toughqa.scoring.intervals import Estimate, estimate_mean, to_percent
from toughqa.scoring.summary import list_cluster_ids
from toughqa.suites.attacks.search import AttackTrace

_BUDGET_STEPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class BudgetPoint:
    """The F1 on all questions, and the percentage of the correct answers broken, within `budget` queries."""

    budget: int
    f1: Estimate
    success_rate: Estimate | None


@dataclass(frozen=True)
class AttackSummary:
    """One model under attack; docs/attack.md defines the fields. A measure without any question is `None`."""

    questions: int
    correct: int
    not_editable: int
    broken: int
    queries: int
    unanswered: int
    unanswered_queries: int
    success_rate: Estimate | None
    queries_per_success: Estimate | None
    curve: list[BudgetPoint]


def summarize_attack(traces: Sequence[AttackTrace], budget: int) -> AttackSummary:
    """Summarize `traces` of at most `budget` queries.

    A question is left out if it got no reply unedited, or none to any of its edits.
    """
    answered = [trace for trace in traces if trace.clean_f1 is not None and not trace.is_unanswered]
    correct = [trace for trace in answered if trace.was_correct]
    broken = [trace for trace in correct if trace.is_broken]

    def measure_at_budget(step: int) -> BudgetPoint:
        f1_scores = [[trace.clean_f1 or 0.0, *trace.f1_by_query[:step]][-1] for trace in answered]
        successes = [trace.is_broken and len(trace.f1_by_query) <= step for trace in correct]
        return BudgetPoint(
            step,
            to_percent(estimate_mean(f1_scores, _list_clusters(answered))),
            to_percent(estimate_mean(successes, _list_clusters(correct))) if correct else None,
        )

    steps = [*(step for step in _BUDGET_STEPS if step < budget), budget]
    curve = list(map(measure_at_budget, steps)) if answered else []
    query_counts = [len(trace.f1_by_query) for trace in broken]
    return AttackSummary(
        questions=len(answered),
        correct=len(correct),
        not_editable=sum(not trace.f1_by_query for trace in correct),
        broken=len(broken),
        queries=sum(len(trace.f1_by_query) for trace in traces),
        unanswered=len(traces) - len(answered),
        unanswered_queries=sum(trace.missing_count for trace in traces),
        success_rate=curve[-1].success_rate if curve else None,
        queries_per_success=estimate_mean(query_counts, _list_clusters(broken), bounds=(1, budget))
        if broken
        else None,
        curve=curve,
    )


def _list_clusters(traces: Sequence[AttackTrace]) -> list[str]:
    return list_cluster_ids([trace.source for trace in traces])
