"""Tests for entity substitutes."""

import re
from random import Random

import pytest

from toughqa.nlp.generation.substitutes import generate_substitute
from toughqa.nlp.lexicon.names import load_name_lexicon


def sample_substitutes(text, entity_type, avoid=()):
    return {generate_substitute(text, entity_type, Random(seed), avoid) for seed in range(40)}


@pytest.mark.parametrize(
    ("text", "entity_type", "expected_pattern"),
    [
        ("$2.4 million", "number", r"\$\d\.\d million"),
        ("95%", "number", r"\d\d%"),
        ("1840", "year", r"18\d\d"),
        ("1970's", "date", r"19[3-6]0's"),
        ("3 May 1840", "date", r"\d\d? [A-Z][a-z]+ 18\d\d"),
        ("Tarn River", "place", r"[A-Z][a-z]+ River"),
        ("Henry VIII", "person", r"[A-Z][a-z]+ VIII"),
    ],
)
def test_substitute_preserves_format(text, entity_type, expected_pattern):
    assert all(
        substitute != text and re.fullmatch(expected_pattern, substitute)
        for substitute in sample_substitutes(text, entity_type)
    )


def test_person_substitute_preserves_gender():
    assert {
        load_name_lexicon().genders[substitute.split()[0]]
        for substitute in sample_substitutes("Maria Holt", "person")
    } == {"female"}


def test_place_substitute_excludes_places_with_demonym_in_text():
    assert sample_substitutes("Asia", "place", ["African hills near Oceania"]) == {"Africa"}
    assert "France" not in sample_substitutes("Peru", "place", ["a French ship"])


def test_returns_none_if_all_candidates_are_excluded():
    assert sample_substitutes("Asia", "place", ["Africa and Oceania"]) == {None}
