"""Building a study's test sets from their sources."""

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.utils.errors import InputError
from toughqa.workflows.study import plan
from toughqa.workflows.study.suites import build_suites

from support import DATASETS, create_example, needs_shared

ROW = create_example("Ada wrote it in Kent. ", "Where?", "Kent", id="a")


def build_original_suite(rows_by_source, **settings):
    test_set = plan.TestSet(tuple(rows_by_source), **settings)
    return build_suites(
        plan.SuitePlan({"original": test_set}, generated=plan.GeneratedSets(names=())), rows_by_source
    )[0]


def test_sources_are_concatenated_and_duplicate_ids_are_rejected():
    other = create_example("Bo left.", "Who?", "Bo", id="b")
    assert set(build_original_suite({"one": [ROW], "two": [other]}).examples) == {ROW, other}
    with pytest.raises(InputError, match="share ids"):
        build_original_suite({"one": [ROW], "two": [ROW]})


def test_attack_first_moves_distractor_to_start_and_updates_answer_offset():
    attacked = ROW.append("Bo read it in Kent.").derive_from(ROW, "a-1")
    unchanged, moved = build_original_suite({"set": [ROW, attacked]}, attack_first=True).examples
    assert unchanged == ROW
    assert (moved.context, moved.answers[0].start) == ("Bo read it in Kent. Ada wrote it in Kent.", 36)


def test_attack_first_rejects_distractor_that_was_not_appended():
    attacked = create_example("So Ada wrote it in Kent.", "Where?", "Kent").derive_from(ROW, "a-1")
    with pytest.raises(InputError, match="a-1 is not its source and an added sentence"):
        build_original_suite({"set": [ROW, attacked]}, attack_first=True)


@needs_shared
def test_attack_first_preserves_all_words_of_addsent():
    rows = read_examples(DATASETS / "addsent" / "validation.json.gz")
    moved = {row.id: row for row in build_original_suite({"addsent": rows}, attack_first=True).examples}
    assert all(sorted(row.context.split()) == sorted(moved[row.id].context.split()) for row in rows)
    assert sum(row.context != moved[row.id].context for row in rows) == 2560
