"""Tests for the classification of names by their usage."""

import pytest

from toughqa.nlp.analysis.referents import extract_proper_part, find_referents

from support import create_example


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ("Then Zhukov said no.", [("Zhukov", "person")]),
        ("Then Zhukov sold his mill.", [("Zhukov", "person")]),
        ("Then Coach Ilya Zhukov left, and Zhukov wept.", [("Ilya Zhukov", "person"), ("Zhukov", "person")]),
        ("Then it rained in Bilyarsk.", [("Bilyarsk", "place")]),
        ("Then it reached Bilyarsk, Russia.", [("Bilyarsk", "place"), ("Russia", "place")]),
        ("Then came Mennonites, who farmed.", [("Mennonites", "name")]),
        ("Then the Zorvane said no.", [("Zorvane", "name")]),
        ("Then they believed in Donatism.", [("Donatism", "name")]),
    ],
)
def test_classifies_name_by_surrounding_words(context, expected):
    referents = find_referents(create_example(context, "What?", "Then"))
    assert [(mention.text, mention.type) for mention in referents] == expected


@pytest.mark.parametrize(
    ("question", "expected"), [("Who?", "person"), ("Where?", "place"), ("What?", "name")]
)
def test_classifies_answer_by_question(question, expected):
    (mention,) = find_referents(create_example("They saw Zorvane.", question, "Zorvane"))
    assert mention.type == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("River Tyne", "Tyne"), ("New York", "New York"), ("Old Bridge", None)]
)
def test_extract_proper_part(name, expected):
    assert extract_proper_part(name) == expected
