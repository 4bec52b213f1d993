"""Tests for false answer generation."""

import re
from random import Random

import pytest

from toughqa.nlp.generation.false_answers import generate_false_answer, is_consistent_replacement
from toughqa.nlp.generation.statements import Statement, generate_statements
from toughqa.nlp.lexicon.distractor_answers import list_exclusive_alternatives, load_distractor_lexicon

from support import create_example

PASSAGE = "In 1840 the mayor signed the Treaty of Rome. His barge was red. The town lives on rope."


@pytest.mark.parametrize(
    ("question", "answer", "expected_pattern"),
    [
        ("When did he sign it?", "1840", r"18[2-5]\d"),
        ("What did he sign?", "Treaty of Rome", r"the [A-Z][a-z]+ Treaty"),
        ("What color was the barge?", "red", r"blue|green|yellow|purple|pink|brown|black|white"),
        ("Who signed it?", "the mayor", r"the [a-z]+(er|smith|mason|herd)"),
        ("What industry does the town live on?", "rope", r"[a-z]+(ing|ism|ure|ry)"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_false_answer_matches_answer_type_and_is_absent_from_passage(
    question, answer, expected_pattern, seed
):
    source = create_example(PASSAGE, question, answer)
    false_answer = generate_false_answer(generate_statements(source)[0], source, Random(seed))
    assert re.fullmatch(expected_pattern, false_answer)
    assert false_answer not in PASSAGE


@pytest.mark.parametrize(
    ("new_answer", "expected"), [("6 to 9", True), ("15 to 9", False), ("8 to 9", False)]
)
def test_consistent_replacement_preserves_range_order_and_article(new_answer, expected):
    statement = Statement("It is a ", "5 to 9", " day trip")
    assert is_consistent_replacement(statement, statement.with_answer(new_answer)) is expected


def test_exclusive_alternatives_omit_words_in_passage():
    assert list_exclusive_alternatives("north", avoid="South of the river") == ["west"]
    assert list_exclusive_alternatives("barge", avoid="") == []


def test_lexicon_alternatives_are_single_words():
    assert all(re.fullmatch(r"[\w-]+", word) for word in load_distractor_lexicon().exclusive_groups)
    assert list_exclusive_alternatives("loud", avoid="") == ["quiet"]
