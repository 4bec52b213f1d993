"""Tests for the `typos` suite."""

import pytest

from toughqa.suites.perturbations.typos import add_typos

from support import create_example

PASSAGE = "Mara built the lighthouse in 1840."


def test_typo_changes_one_content_word():
    (row,) = add_typos.generate_rows(create_example(PASSAGE, "Who built the lighthouse in 1840?", "Mara"))
    assert row.question == "Who buult the lighthouse in 1840?"
    assert (row.context, row.tags) == (PASSAGE, {"slips": "1"})


def test_typo_is_never_a_dictionary_word():
    source = create_example(PASSAGE, "Who led the trial?", "Mara")
    questions = {row.question for seed in range(60) for row in add_typos.generate_rows(source, seed)}
    assert "Who led the tiral?" in questions
    assert "Who led the trail?" not in questions


@pytest.mark.parametrize(
    "question", ["Who was seventh in 1840?", "Where is Marabella?", "Who had eleven?", ""]
)
def test_names_and_numbers_are_not_modified(question):
    assert add_typos.generate_rows(create_example(PASSAGE, question, "Mara")) == []
