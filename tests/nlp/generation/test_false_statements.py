"""Tests for statements with a false answer."""

import re
from random import Random

import pytest

from toughqa.nlp.generation.false_statements import convert_with_answer, generate_false_statement

from support import create_example

PASSAGE = "Trade grew quickly, and Ada sold the mill."


@pytest.mark.parametrize(
    ("question", "expected_pattern"),
    [
        ("When did Ada sell the mill?", r"Ada sold the mill in 19\d\d\."),
        ("Who sold the mill?", r"[A-Z]\w+ [A-Z]\w+ sold the mill\."),
        ("Where did Ada live?", r"Ada lived in [A-Z]\w+\."),
        ("How many barges sank?", r"\d+ barges sank\."),
        ("How much did the mill cost?", r"The mill cost \$\d+\."),
        ("Which towns grew?", r"The towns that grew were [a-z]+ [a-z]+s\."),
        ("Which town grew?", r"The town that grew was the [a-z]+ [a-z]+\."),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_question_selects_answer_type_if_gold_answer_is_a_clause(question, expected_pattern, seed):
    statement = generate_false_statement(create_example(PASSAGE, question, "grew quickly"), Random(seed))
    assert re.fullmatch(expected_pattern, statement.text)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Why did Ada leave?", "Ada left because of the salt tax."),
        ("What did Ada not pay?", "Ada did not pay the salt tax."),
        ("What did Ada pay the bailif for?", None),
        ("What happened to Ada?", None),
        ("What was Ada supposed to say?", None),
        ("How did Ada feel?", None),
    ],
)
def test_convert_with_answer_skips_question_without_frame(question, expected):
    statement = convert_with_answer(question, PASSAGE, "the salt tax")
    assert (statement and statement.text) == expected
