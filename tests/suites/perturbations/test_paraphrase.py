"""Tests for the `paraphrase` suite."""

import pytest

from toughqa.suites.perturbations.paraphrase import paraphrase_question

from support import create_example

PASSAGE = "Anna Voss opened 12 mills on 3 May 1840, in spring."


def generate_paraphrases_by_method(question, answer):
    source = create_example(PASSAGE, question, answer)
    return {
        row.tags["method"]: row.question
        for seed in range(30)
        for row in paraphrase_question.generate_rows(source, seed)
    }


def test_every_applicable_method_is_sampled_and_tagged():
    assert generate_paraphrases_by_method("Who built the mill?", "Anna Voss") == {
        "synonym": "Who constructed the mill?",
        "passive": "By whom was the mill built?",
    }


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("When did Voss arrive?", "1840", "In what year did Voss arrive?"),
        ("When did Voss arrive?", "3 May 1840", "On what date did Voss arrive?"),
        ("When did Voss arrive?", "spring", None),
        ("Why did Voss arrive?", "mills", "For what reason did Voss arrive?"),
        ("How many mills are there in Olm?", "12", "What is the number of mills in Olm?"),
        ("How many does Voss own?", "12", None),
        ("Who opened them?", "Anna Voss", "Which person opened them?"),
    ],
)
def test_specific_wh_phrase_matches_answer_type(question, answer, expected):
    assert generate_paraphrases_by_method(question, answer).get("wh_phrase") == expected


def test_falls_back_to_cleft():
    assert generate_paraphrases_by_method("Who spoke to them?", "Anna Voss") == {
        "cleft": "Who was it that spoke to them?"
    }


def test_skips_question_without_applicable_rewrite():
    assert generate_paraphrases_by_method("Mills?", "12") == {}
