"""The rows that attacks found, as a suite and as training examples."""

from collections.abc import Mapping, Sequence

from toughqa.example import Example
from toughqa.suites.attacks.edits import is_editable
from toughqa.suites.attacks.search import AttackTrace
from toughqa.suites.suite import ATTACK, Suite, SuiteCard
from toughqa.utils.errors import InputError

TracesByModel = Mapping[str, Sequence[AttackTrace]]


def require_editable_question(examples: Sequence[Example]) -> None:
    """Raise `InputError` if none of `examples` can be attacked, since the suite would then show no loss."""
    if not any(map(is_editable, examples)):
        raise InputError("the attack can edit none of the questions; it needs English, and span answers")


def build_attack_suite(traces_by_model: TracesByModel, budget: int) -> Suite:
    """Return the suite in which each question scores as its worst edit, of those found against any model.

    Args:
        traces_by_model: Each model's searches, on the same questions.
        budget: The queries that each question was allowed, for the description.

    Returns:
        The suite. Every model faces the same rows, so that their comparison is paired.
    """
    description = f"The worst label-preserving edit that a search found within {budget} queries."
    sources = [trace.source for trace in next(iter(traces_by_model.values()))]
    rows = _link_rows(traces_by_model, only_broken=False)
    return Suite(SuiteCard(ATTACK, "Attack", description, worst_case=True), rows, sources)


def list_successful_attacks(traces_by_model: TracesByModel) -> list[Example]:
    """Return the edits in `traces_by_model` that broke a correct answer, with their sources' labels."""
    return _link_rows(traces_by_model, only_broken=True)


def _link_rows(traces_by_model: TracesByModel, only_broken: bool) -> list[Example]:
    return [
        trace.worst_row.derive_from(trace.source, f"{trace.source.id}:{ATTACK}:{model_index}", ATTACK)
        for model_index, traces in enumerate(traces_by_model.values())
        for trace in traces
        if trace.is_broken or not only_broken
    ]
