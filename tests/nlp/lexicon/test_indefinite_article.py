import pytest

from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article


@pytest.mark.parametrize(
    "phrase",
    [
        *("hour", "honest", "heir", "unusual", "unimportant", "onerous", "Oslo", "Émile", "old barge"),
        *("FBI", "FBI's", "HOUR", "Honest", "L.A.", "F1", "X-ray", '"hour"', "“apple”", "(old)"),
        *("18th", "8", "$8", "11", "800", "1850s", "18,000", "11000", "8.5", "8" * 5000),
    ],
    ids=lambda phrase: phrase[:20],
)
def test_vowel_sound_selects_an(phrase):
    assert select_indefinite_article(phrase) == "an"


@pytest.mark.parametrize(
    "phrase",
    [
        *("user", "European", "one-time", "usual", "Ukrainian", "house", "L'Oreal", "red apple"),
        *("USER", "U.S.", "UN", "NASA", '"user"', "1st", "110", "180", "1,800", "1950", "0.8"),
    ],
)
def test_consonant_sound_selects_a(phrase):
    assert select_indefinite_article(phrase) == "a"


@pytest.mark.parametrize("phrase", ["", " ", "?!", "🎉", "北京"])
def test_phrase_without_english_word_defaults_to_a(phrase):
    assert select_indefinite_article(phrase) == "a"
