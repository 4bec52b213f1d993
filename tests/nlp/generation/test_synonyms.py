"""Tests for synonym replacement."""

import pytest

from toughqa.example import apply_edits
from toughqa.nlp.generation.synonyms import list_safe_synonyms, list_synonym_edits


@pytest.mark.parametrize(
    ("word", "question", "expected"),
    [
        ("bought", "Who bought the mill?", ("purchased",)),
        ("countries", "Which countries joined?", ("nations",)),
        ("occurs", "What occurs in May?", ("happens", "takes place")),
        ("selected", "Who selected it?", ("chose",)),
        ("selected", "Who was selected?", ()),
        ("aim", "Who had an aim?", ("objective",)),
        ("typical", "What is a typical meal?", ("usual",)),
        ("film", "Which film won the film prize?", ()),
        ("teapot", "Who bought the teapot?", ()),
        ("bought", "", ()),
    ],
)
def test_safe_synonyms_match_inflection_and_article(word, question, expected):
    assert list_safe_synonyms(word, question) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who bought an automobile?", "Who purchased a car?"),
        ("Which film is the largest one?", "Which movie is the largest one?"),
        ("Who selected it?", "Who chose it?"),
        ("Who won the film prize?", None),
        ('Who sang "the big country"?', None),
        ("What happened to Mara?", None),
        ("Who built up the trade?", None),
    ],
)
def test_synonym_edits_skip_quotations_idioms_and_modifiers(text, expected):
    assert apply_edits(text, [edits[0] for edits in list_synonym_edits(text)]) == (expected or text)
