"""Noun phrase chunking and content word extraction."""

import re
from collections.abc import Iterator

from toughqa.nlp.analysis.questions import CLAUSE_OPENERS, Words, is_preposition, join_words
from toughqa.nlp.analysis.verbs import AUXILIARIES, get_lemmas
from toughqa.nlp.analysis.words import Word, tag_words

ARTICLES = ("the", "a", "an")
_CONTENT_TAGS = ("NN", "VB", "JJ", "CD", "FW")
_DETERMINER_LIKE_ADJECTIVES = frozenset(
    {"certain", "different", "few", "many", "much", "other", "own", "same", "several", "such", "various"}
)
_FUNCTION_WORDS = AUXILIARIES | {"be", "been", "being", "many", "much", "'s"}


def lemmatize_word(word: Word) -> str:
    """Return the verb lemma of `word` ("win" for "won"), else its noun lemma, else its lowercase text."""
    return (get_lemmas(word.lower) or get_lemmas(word.lower, "NOUN") or (word.lower,))[0]


def is_content_word(word: Word) -> bool:
    """Return whether `word` is a noun, main verb, adjective, number or foreign word."""
    return word.tag.startswith(_CONTENT_TAGS) and word.text[0].isalnum() and word.lower not in _FUNCTION_WORDS


def extract_content_lemmas(text: str) -> frozenset[str]:
    """Return the lemmas of the content words in `text`."""
    return frozenset(lemmatize_word(word) for word in tag_words(text) if is_content_word(word))


def compute_word_overlap(question: str, sentence: str) -> float:
    """Return the fraction of the content lemmas of `question` that occur in `sentence`; 0 if it has none."""
    question_lemmas = extract_content_lemmas(question)
    if not question_lemmas:
        return 0.0
    return len(question_lemmas & {lemmatize_word(word) for word in tag_words(sentence)}) / len(
        question_lemmas
    )


def is_common_noun(word: Word) -> bool:
    """Return whether `word` is lowercase, tagged as a common noun, and a noun in the dictionary."""
    return word.tag in ("NN", "NNS") and word.text.islower() and bool(get_lemmas(word.text, "NOUN"))


def find_head_word(phrase: Words) -> Word:
    """Return the syntactic head of the non-empty noun `phrase`: "kinds" in "two kinds of fish"."""
    for i, word in enumerate(phrase[1:]):
        is_postmodifier = word.tag in ("VBN", "VBD", "VBG") and phrase[i].tag[:2] == "NN"
        starts_prepositional_phrase = (
            is_preposition(word) and join_words(phrase[i + 1 : i + 3]) != "per capita"
        )
        if (
            starts_prepositional_phrase
            or word.lower in CLAUSE_OPENERS
            or word.text in ",("
            or is_postmodifier
        ):
            return phrase[i]
    return phrase[-1]


def is_plural(phrase: Words) -> bool:
    """Return whether the head of the non-empty noun `phrase` is plural."""
    head = find_head_word(phrase)
    return head.tag in ("NNS", "NNPS") or (head.tag == "VBZ" and bool(get_lemmas(head.lower, "NOUN")))


def find_noun_phrases(text: str, *, single_noun: bool = False) -> Iterator[Words]:
    """Find simple noun phrases with unambiguous boundaries, such as "the stone bridge".

    Args:
        text: The text to search.
        single_noun: Match a single noun without adjectives, instead of two or more nouns and adjectives.

    Yields:
        The words of each phrase, including its article.
    """
    words = tag_words(text)
    tag_codes = "".join(map(_encode_word_class, words))
    core_pattern = "n" if single_noun else "(?:jj?|n)nn?"
    for match in re.finditer(f"(?:(?<=[pv])d?|(?<=t)d){core_pattern}(?=[.p])", tag_codes):
        if words[match.end()].text != "of":
            yield words[match.start() : match.end()]


def _encode_word_class(word: Word) -> str:
    """Return a one-character code for the word class of `word`, for chunking by regular expression."""
    if word.text in ARTICLES:
        return "d"
    if is_common_noun(word):
        return "n"
    if word.tag == "JJ" and word.text.islower() and word.text not in _DETERMINER_LIKE_ADJECTIVES:
        return "j"
    if word.tag == "IN":
        return "p"
    if word.tag == "TO":
        return "t"
    if word.tag[:2] == "VB":
        return "v"
    return "." if word.text in ".,;" else "x"
