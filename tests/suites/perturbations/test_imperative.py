"""Tests for the `imperative` suite."""

import pytest

from toughqa.suites.perturbations.imperative import rewrite_as_imperative

from support import create_example

PASSAGE = "In 1840 Anna Voss, the mayor, sold barley to Norway."


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Who sold barley?", "Anna Voss", ["Name the person who sold barley."]),
        ("Who was the mayor?", "Anna Voss", ["Name the mayor."]),
        ("What country did Voss sell barley to?", "Norway", ["Name the country that Voss sold barley to."]),
        ("Who bought barley?", "Norway", []),
        ("What crop did Voss sell?", "barley", []),
        ("When did Voss sell barley?", "1840", []),
    ],
)
def test_rewrites_only_questions_with_named_entity_answers(question, answer, expected):
    assert [
        row.question for row in rewrite_as_imperative.generate_rows(create_example(PASSAGE, question, answer))
    ] == expected
