"""Tests for the `punctuation` suite."""

import pytest

from toughqa.suites.perturbations.punctuation import change_punctuation

from support import create_example


def generate_question_variants(question):
    source = create_example("Mara did.", question, "Mara")
    return {row.question for seed in range(30) for row in change_punctuation.generate_rows(source, seed)}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who won?", {"Who won", "Who won.", "Who won ?", "Who won??"}),
        ("Who is the mayor?", {"Who's the mayor?"}),
        ("Who did not vote?", {"Who didn't vote?"}),
        ("Who's the mayor of Olm?", {"Who is the mayor of Olm?"}),
        ("Who couldn't be there?", {"Who could not be there?"}),
        ("Why didn't she vote", set()),
        ('Who sang "It is not over"', set()),
        ("?", set()),
    ],
)
def test_generates_contraction_or_final_mark_variants(question, expected):
    assert generate_question_variants(question) == expected
