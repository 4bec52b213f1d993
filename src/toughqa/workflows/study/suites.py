"""Builds a study's suites from the test split of its sources."""

from collections.abc import Mapping, Sequence

from toughqa.data.splits import sample_examples
from toughqa.example import Edit, Example
from toughqa.suites.selection import build_generated_suites, select_generators
from toughqa.suites.suite import ORIGINAL, Suite, SuiteCard, require_distinct_names
from toughqa.suites.templates.curated import load_curated_suites
from toughqa.utils.errors import InputError
from toughqa.workflows.study.plan import SuitePlan, TestSet


def build_suites(plan: SuitePlan, test_splits: Mapping[str, Sequence[Example]]) -> list[Suite]:
    """Build the test sets, the curated suites and the generated ones.

    Args:
        plan: What the study tests on.
        test_splits: The test rows of each source.

    Returns:
        The suites, in the order of the report.

    Raises:
        InputError: A set is empty, or names or ids collide.
    """
    rows = {name: _concatenate_sources(name, test_set, test_splits) for name, test_set in plan.sets.items()}
    pool = rows[ORIGINAL]
    suites = [
        _build_test_suite(name, test_set, rows[name], plan.seed) for name, test_set in plan.sets.items()
    ]
    suites += load_curated_suites(plan.curated, pool) if plan.curated else []
    suites += build_generated_suites(
        select_generators(plan.generated.names), pool, plan.generated.size, plan.seed
    )
    require_distinct_names(suites)
    return suites


def _concatenate_sources(
    name: str, test_set: TestSet, test_splits: Mapping[str, Sequence[Example]]
) -> list[Example]:
    rows = [row for source in test_set.sources for row in test_splits[source]]
    if len({row.id for row in rows}) < len(rows):
        raise InputError(
            f"suite {name}: its sources share ids; give their rows distinct ids, or a suite each"
        )
    return rows


def _build_test_suite(name: str, test_set: TestSet, rows: Sequence[Example], seed: int) -> Suite:
    ids = {row.id for row in rows}
    unchanged = sample_examples((row for row in rows if row.source_id not in ids), test_set.size, seed)
    sources_by_id = {row.id: row for row in unchanged}
    attacked = [row for row in rows if row.source_id in sources_by_id]
    if test_set.attack_first:
        attacked = [_move_distractor_to_start(row, sources_by_id[row.source_id], name) for row in attacked]
    examples = unchanged + attacked
    if not examples:
        raise InputError(
            f"suite {name}: {test_set.source} has no rows on the test side; check the article split"
        )
    card = SuiteCard(name, test_set.family, test_set.description, worst_case=test_set.worst_case)
    return Suite.from_examples(card, examples, unchanged)


def _move_distractor_to_start(row: Example, source: Example, suite: str) -> Example:
    passage = source.context.rstrip()
    if not row.context.startswith(passage) or any(answer.end > len(passage) for answer in row.answers):
        raise InputError(
            f"suite {suite}: {row.id} is not its source and an added sentence; drop attack_first"
        )
    added = row.context[len(passage) :].strip()
    return row.edit(Edit(0, 0, f"{added} "), Edit(len(passage), len(row.context), ""))
