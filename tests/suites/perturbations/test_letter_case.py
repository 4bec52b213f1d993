"""Tests for the `letter_case` suite."""

import pytest

from toughqa.suites.perturbations.letter_case import change_letter_case

from support import create_example


def test_generates_lower_upper_and_title_case():
    source = create_example("Mara built it.", "Who built Olm's mill?", "Mara")
    question_by_case = {
        row.tags["case"]: row.question
        for seed in range(20)
        for row in change_letter_case.generate_rows(source, seed)
    }
    assert question_by_case == {
        "lower": "who built olm's mill?",
        "upper": "WHO BUILT OLM'S MILL?",
        "title": "Who Built Olm's Mill?",
    }


@pytest.mark.parametrize(
    "question", ["Who left the US?", "Who made 3 mW?", "Who defined n first?", "谁?", ""]
)
def test_skips_case_sensitive_or_caseless_question(question):
    assert change_letter_case.generate_rows(create_example("Mara did.", question, "Mara")) == []
