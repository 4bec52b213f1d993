"""Tests for article selection."""

import pytest

from toughqa.nlp.generation.articles import find_article_for_name, normalize_article


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("early 1970s", "the early 1970s"),
        ("White House", "the White House"),
        ("United States Congress", "the United States Congress"),
        ("University of Lisbon", "the University of Lisbon"),
        ("the Lisbon", "Lisbon"),
        ("the rubber", "rubber"),
        ("a steel", "steel"),
        ("a Green Party", "a Green Party"),
        ("the barge", "the barge"),
    ],
)
def test_normalize_article_applies_context_independent_article(text, expected):
    assert normalize_article(text) == expected


def test_name_takes_definite_article_only_as_phrase_head():
    assert find_article_for_name("Harbour Guild", "Then the Harbour Guild exercises its right.") == "the "
    assert find_article_for_name("Acme", "She bought the Acme kettle.") == ""
