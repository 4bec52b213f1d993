import pytest

from toughqa.nlp.lexicon.negation_words import POLARITY_NEGATIONS, contains_negation


@pytest.mark.parametrize("text", ["Never again.", "She didn't go.", "She didn’t go.", "It rarely rains."])
def test_detects_negation(text):
    assert contains_negation(text)


def test_ignores_negation_inside_a_word():
    assert not contains_negation("Nevertheless, a notable knot.")


def test_matches_only_the_given_negations():
    assert contains_negation("All except one.", POLARITY_NEGATIONS)
    assert not contains_negation("It rarely rains.", POLARITY_NEGATIONS)
