"""Loading curated suites."""

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.example import NOT_IN_PASSAGE, Answer
from toughqa.suites.templates.curated import CuratedRow, load_curated_suites
from toughqa.utils.errors import InputError

from support import DATASETS, ROOT, create_example, needs_shared, read_sample_examples

CHALLENGES = ROOT / "data" / "challenges"


def assert_suites_are_valid(suites, row_count):
    rows_by_suite = {suite.card.name.removeprefix("curated_"): suite.examples for suite in suites}
    assert len(rows_by_suite) == 12
    for name, rows in rows_by_suite.items():
        assert len(rows) == row_count
        assert all(row.context[a.start : a.end] == a.text for row in rows for a in row.answers)
        if name in ("negation", "numerical"):
            assert sum(row.kind == "span" for row in rows) >= row_count / 2
    assert {row.kind for row in rows_by_suite["true_statements"]} == {"yes"}
    assert {row.kind for row in rows_by_suite["false_statements"]} == {"no"}


def test_sample_suites_are_valid():
    assert_suites_are_valid(load_curated_suites(CHALLENGES / "sample", read_sample_examples()), 28)


@needs_shared
def test_the_super_bowl_suites_rewrite_squads_first_30_questions():
    first_examples = read_examples(DATASETS / "squad" / "validation.json.gz")[:30]
    suites = load_curated_suites(CHALLENGES / "super_bowl", first_examples)
    assert_suites_are_valid(suites, 30)
    assert [row.question for row in suites[0].examples] == [row.question for row in first_examples]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("{source_id: other}", "no test question has the id other"),
        ("{source_id: q, answers: [Cy]}", "'Cy' is not in the passage"),
        ("{source_id: q, replace: {a: b}}", "exactly once"),
        ("{source_id: q, answer: Bo}", "no such setting; use source_id, question, answers"),
    ],
)
def test_invalid_row_error_names_the_line_and_cause(tmp_path, row, message):
    (tmp_path / "original.yaml").write_text(f"description: Mine.\nrows: [{row}]")
    with pytest.raises(InputError, match=rf"original\.yaml, line 2, at rows\.1.*{message}"):
        load_curated_suites(tmp_path, [create_example("Ada saw Bo.", "Who?", "Ada")])


def test_a_source_keeps_an_accepted_answer_that_is_not_in_its_passage():
    source = create_example("It is in the United States.", "Where is it?", "the United States")
    source = source.with_answers(*source.answers, Answer("USA", NOT_IN_PASSAGE))
    assert CuratedRow(append="Bees hum.").apply_to(source).answers == source.answers
