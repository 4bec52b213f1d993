"""Statements from questions that the parser refuses."""

import pytest

from toughqa.nlp.generation.rough_statements import convert_without_parse


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who wrote the notes", "X wrote the notes."),
        ("When did the ferry sink?", "The ferry sink in X."),
        ("How many moons does Mars have?", "Mars have X moons."),
        ("What is the price?", "The price is X."),
        ("The lid is made of what?", "The lid is made of X."),
        ("Name the river.", "Name the river X."),
    ],
)
def test_the_answer_replaces_the_question_word(question, expected):
    assert convert_without_parse(question, "X").text == expected
