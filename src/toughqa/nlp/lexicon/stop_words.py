"""English stop words."""

from functools import cache

from toughqa.nlp.lexicon.negation_words import NEGATIONS


@cache
def load_stop_words() -> frozenset[str]:
    """Return scikit-learn's English stop words, plus the negations and the forms of "do"."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # takes about a second

    return NEGATIONS | frozenset[str](ENGLISH_STOP_WORDS) | {"did", "does", "doing"}
