"""Tests for word swaps in statements."""

from random import Random

import pytest

from toughqa.nlp.generation.similar_entities import WordSwap, apply_word_swap, list_key_word_swaps
from toughqa.nlp.generation.statements import Statement

from support import create_example


@pytest.mark.parametrize(
    ("question", "expected_words"),
    [
        ("Who built the largest bridge in Lisbon in 1840?", ["Lisbon", "1840", "largest", "bridge"]),
        ("According to Mary Smith, who founded Lisbon?", ["Lisbon"]),
        ("What did Mary Smith visit besides Lisbon?", ["Mary Smith"]),
        ("Which two teams played in Lisbon?", ["Lisbon"]),
        ("Who held a moment of silence?", []),
    ],
)
def test_swaps_only_words_that_determine_the_answer(question, expected_words):
    assert [
        swap.old for swap in list_key_word_swaps(create_example("Nobody.", question), Random(0))
    ] == expected_words


def test_swap_corrects_article_and_preserves_answer():
    statement = Statement("An oven was sold with ", "the oven door", " and two ovens")
    assert (
        apply_word_swap(statement, WordSwap("oven", "canoe")).text
        == "A canoe was sold with the oven door and two ovens."
    )


@pytest.mark.parametrize(
    ("question", "word"), [("What begins to lower in women?", "lower"), ("Who died of the cold?", "cold")]
)
def test_adjective_antonym_does_not_replace_verb_or_noun(question, word):
    assert word not in [
        swap.old for swap in list_key_word_swaps(create_example("Nobody.", question), Random(0))
    ]


def test_swap_corrects_possessive_suffix():
    statement = Statement("", "Goats", " roam the Andes' slopes")
    assert apply_word_swap(statement, WordSwap("Andes", "Norby")).text == "Goats roam the Norby's slopes."
    statement = Statement("", "Ada", " won the men's race")
    assert apply_word_swap(statement, WordSwap("men", "barns")).text == "Ada won the barns' race."


def test_police_is_swapped_for_plural_noun():
    [swap] = list_key_word_swaps(create_example("Nobody.", "What are the police investigating?"), Random(0))
    assert (swap.old, swap.new[-1]) == ("police", "s")
