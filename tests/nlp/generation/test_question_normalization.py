"""Tests for the normalization of informal questions."""

import pytest

from toughqa.nlp.generation.question_normalization import normalize_question

PASSAGE = "In 1840 Stella Voss joined the Norby Police, and met Kitty. The police had a barge."


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who met  stella ?", "Who met Stella?"),
        ("who did kitty meet", "Who did Kitty meet?"),
        ("who joined the norby police", "Who joined the Norby Police?"),
        ("what did the police have?", "What did the police have?"),
        ("Who gave Stella a kitty?", "Who gave Stella a kitty?"),
        ("who runs stella.example.org?", "Who runs stella.example.org?"),
    ],
)
def test_restores_case_spacing_and_question_mark(question, expected):
    assert normalize_question(question, PASSAGE) == expected
