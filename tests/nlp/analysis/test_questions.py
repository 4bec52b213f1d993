import pytest

from toughqa.nlp.analysis.questions import join_words, parse_question


@pytest.mark.parametrize(
    ("text", "expected_form", "expected_constituents"),
    [
        ("Which team won the cup?", "subject", {"noun": "team", "verb": "won", "rest": "the cup"}),
        (
            "In what year did Ada move to Rome?",
            "inverted",
            {"preposition": "In", "noun": "year", "subject": "Ada", "verb": "move", "rest": "to Rome"},
        ),
        ("What is the capital of Peru?", "copula", {"auxiliary": "is", "subject": "the capital of Peru"}),
        ("Ada moved to which city in 1840?", "in_place", {"lead": "Ada moved to", "rest": "in 1840"}),
        ("In 1840, how many ships sank?", "subject", {"lead": "In 1840,", "wh": "how many", "verb": "sank"}),
    ],
)
def test_parses_form_and_constituents(text, expected_form, expected_constituents):
    question = parse_question(text)
    assert question.form == expected_form
    assert {
        name: join_words(getattr(question, name)) for name in expected_constituents
    } == expected_constituents


@pytest.mark.parametrize(
    "text", ["", "Who?", "Did Ada move?", "Who won and when?", "Who won? Why?", "谁赢了"]
)
def test_unsupported_question_returns_none(text):
    assert parse_question(text) is None
