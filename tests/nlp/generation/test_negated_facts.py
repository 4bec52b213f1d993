"""Tests for fictional facts and their negations."""

from random import Random

import pytest

from toughqa.nlp.generation.negated_facts import generate_fact_pair

from support import create_example

PASSAGE = "Anna Voss was there."


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            "who built the bridge",
            ["Who built the X?", "A built the X.", "Who did not build the X?", "A did not build the X."],
        ),
        (
            "Who is the owner of the bridge?",
            [
                "Who is the owner of the X?",
                "The owner of the X is A.",
                "Who is not the owner of the X?",
                "The owner of the X is not A.",
            ],
        ),
    ],
)
def test_facts_differ_only_in_polarity(question, expected):
    facts = generate_fact_pair(create_example(PASSAGE, question, "Anna Voss"), Random(0))
    noun, answer = facts[0].question.split()[-1].rstrip("?"), facts[0].statement.answer
    texts = [text for fact in facts for text in (fact.question, fact.statement.text)]
    assert [text.replace(answer, "A").replace(noun, "X") for text in texts] == expected
    assert noun != "bridge"


@pytest.mark.parametrize(
    "question",
    [
        "Who won?",
        "What is the bridge of Lisbon famous for?",
        "Who won in 1840?",
        "Who was strongest?",
        "When did Lisbon fall?",
        "Which other architect visited Lisbon?",
        "Who founded and ruled Lisbon?",
        "Where did Mary Smith intend to go?",
    ],
)
def test_skips_question_without_new_referent_or_clear_negation(question):
    assert generate_fact_pair(create_example(PASSAGE, question, "Anna Voss"), Random(0)) is None
