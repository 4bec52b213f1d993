"""Normalization of an answer span to a noun phrase that can be used in a new sentence."""

import re
from dataclasses import dataclass
from itertools import pairwise

from toughqa.example import Answer
from toughqa.nlp.analysis.entities import find_mentions, find_mentions_in_range
from toughqa.nlp.analysis.phrases import ARTICLES, is_common_noun, is_plural
from toughqa.nlp.analysis.questions import CLAUSE_OPENERS, Words, is_preposition, join_words
from toughqa.nlp.analysis.verbs import AUXILIARIES, get_lemmas, matches_verb_form
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.articles import find_article_for_name, find_detached_article, normalize_article
from toughqa.nlp.lexicon.names import is_common_word
from toughqa.nlp.lexicon.numbers import NUMERIC_PATTERN

_MAX_PHRASE_WORDS = 12
_APPROXIMATORS = frozenset({"about", "around", "over", "under", "between", "up", "nearly"})
_FINAL_PREPOSITION_PATTERN = re.compile(r"(?:because of|due to|\w+)$")


@dataclass(frozen=True, slots=True)
class AnswerPhrase:
    """An answer as a noun phrase, with its grammatical features in the passage.

    Attributes:
        text: The phrase, with its article and without its preposition.
        preposition: The lowercased word before the phrase, or "because of" or "due to".
        span_has_preposition: Whether the answer span included `preposition`.
        next_word: The lowercased word after the phrase.
        time_preposition: "in" or "on" for a year or a date, otherwise empty.
        is_modifier: Whether the phrase modifies the noun after it.
        is_number: Whether the phrase ends with a numeral.
        is_location: Whether the phrase is a place name.
        is_plural: Whether the phrase is plural or coordinated with "and".
    """

    text: str
    preposition: str
    span_has_preposition: bool
    next_word: str
    time_preposition: str
    is_modifier: bool
    is_number: bool
    is_location: bool
    is_plural: bool


def extract_answer_phrase(context: str, answer: Answer) -> AnswerPhrase | None:
    """Extract the noun phrase of an answer span, with its article and without its preposition.

    Args:
        context: The passage.
        answer: An answer span in `context`.

    Returns:
        The phrase, or None if the span is a clause, a verb phrase or an incomplete phrase.
    """
    words = tag_words(context)
    span_indices = [
        index for index, word in enumerate(words) if answer.start <= word.start and word.end <= answer.end
    ]
    if not span_indices or join_words(words[span_indices[0] : span_indices[-1] + 1]) != answer.text.strip():
        return None
    start, end = span_indices[0], span_indices[-1] + 1
    while end > start and words[end - 1].text in ".,;:?":
        end -= 1
    while start < end - 1 and _has_leading_preposition(words[start:end]):
        start += 1
    is_infinitive = (
        start > 0 and words[start - 1].text == "to" and start < end and matches_verb_form(words[start], "VB")
    )
    if is_infinitive or not _is_noun_phrase(words[start:end]):
        return None
    next_word = words[end] if end < len(words) else words[end - 1]
    if next_word.text in ("million", "billion", "trillion") and end < len(words):
        return None
    is_number = bool(NUMERIC_PATTERN.fullmatch(words[end - 1].text)) or words[end - 1].tag == "CD"
    is_modifier = (
        end < len(words)
        and next_word.tag in ("NN", "NNS")
        and next_word.text.islower()
        and words[start].lower not in ARTICLES
    )
    span_has_preposition = start > span_indices[0]
    if (
        start
        and words[start - 1].lower in ARTICLES
        and not is_modifier
        and not (end < len(words) and _is_truncated_noun_phrase(words[end - 1], next_word))
        and (not is_number or words[start].text[-1] in "sh")
    ):
        start -= 1
    if start and words[start - 1].text in "$£€":
        start -= 1
    phrase = words[start:end]
    entity_types = [
        mention.type for mention in find_mentions_in_range(context, phrase[0].start, phrase[-1].end)
    ]
    preposition_match = _FINAL_PREPOSITION_PATTERN.search(
        join_words(words[max(start - 2, 0) : start]).lower()
    )
    text = re.sub(',(?=["”]$)', "", _remove_sentence_capitalization(phrase, context))
    article = "" if is_modifier else find_detached_article(words[max(start - 4, 0) : start], phrase)
    if phrase[0].tag[:3] == "NNP" and entity_types != ["person"]:
        article = article or find_article_for_name(text, context)
    return AnswerPhrase(
        text=normalize_article(article + text),
        preposition=preposition_match[0] if preposition_match else "",
        span_has_preposition=span_has_preposition,
        next_word=next_word.lower,
        time_preposition=_select_time_preposition(join_words(phrase))
        if entity_types in (["year"], ["date"])
        else "",
        is_modifier=is_modifier and not is_number and not (entity_types and phrase[-1].tag[:3] == "NNP"),
        is_number=is_number,
        is_location=set(entity_types) == {"place"} and phrase[0].text[0].isupper(),
        is_plural=is_plural(phrase) or any(word.text == "and" for word in phrase),
    )


def _is_truncated_noun_phrase(last_word: Word, next_word: Word) -> bool:
    """Detect a span whose article belongs to a longer phrase: "the [Acme] Kettle", "a [red] LED"."""
    if last_word.tag == "NNP":
        return next_word.tag in ("NNP", "JJ")
    return last_word.tag == "JJ" and next_word.tag[:2] in ("NN", "JJ")


def _has_leading_preposition(phrase: Words) -> bool:
    first, second = phrase[:2]
    if second.text in ("of", "to") and first.lower in ("because", "due"):
        return True
    is_approximator = first.lower in _APPROXIMATORS and any(word.tag == "CD" for word in phrase[1:4])
    return (
        is_preposition(first)
        and not is_approximator
        and (first.text.islower() or second.text.islower() or second.tag == "CD")
        and not (first.lower == "to" and get_lemmas(second.text))
    )


def _is_noun_phrase(phrase: Words) -> bool:
    text = join_words(phrase)
    if not 0 < len(phrase) <= _MAX_PHRASE_WORDS or text.count('"') % 2 or text.count("(") != text.count(")"):
        return False
    has_all_caps_word = any(
        len(word.text) > 3 and word.text.isupper() and is_common_word(word.text) for word in phrase
    )
    if has_all_caps_word or any(
        word.text == "," and next_word.tag in ("VBG", "VBN", "RB", "IN")
        for word, next_word in pairwise(phrase)
    ):
        return False
    first, last = phrase[0], phrase[-1]
    has_object = any(
        matches_verb_form(word, "VB") and next_word.tag in ("DT", "PRP$") and word.tag != "IN"
        for word, next_word in pairwise(phrase)
    )
    if first.text in ".,;:-)" or (has_object and not any(word.tag in ("TO", "WDT", "WP") for word in phrase)):
        return False
    if (
        first.lower in CLAUSE_OPENERS
        or first.tag in ("TO", "PRP", "CC", "MD")
        or first.lower in ("not", "no", "yes", "'s")
    ):
        return False
    if (
        first.text.islower()
        and first.tag in ("VB", "VBD", "VBN", "VBZ", "VBP", "RB")
        and not _has_leading_participial_adjective(phrase)
        and not any(word.tag == "CD" for word in phrase[1:3])
    ):
        return False
    is_time = last.text in ("ago", "later", "earlier") and any(word.tag == "CD" for word in phrase)
    if (last.tag in ("IN", "DT", "CC", "TO", "POS", "RB") and not is_time) or last.lower in ("'s", "'"):
        return False
    return not any(
        word.text in AUXILIARIES or (word.tag in ("VBZ", "VBD", "PRP") and word.text.islower())
        for word in phrase
    )


def _has_leading_participial_adjective(phrase: Words) -> bool:
    """Match "dried fruits". A participle followed by "the" or a preposition is a verb instead."""
    return phrase[0].tag == "VBN" and 1 < len(phrase) <= 3 and all(map(is_common_noun, phrase[1:]))


def _remove_sentence_capitalization(phrase: Words, context: str) -> str:
    """Return the text of `phrase`, with a lowercase initial if only its sentence position capitalized it."""
    text, first = join_words(phrase), phrase[0]
    is_name = any(
        mention.start <= first.start < mention.end and mention.type != "number"
        for mention in find_mentions(context)
    )
    is_capitalized_common_word = (
        first.text.istitle()
        and is_common_word(first.text)
        and not is_name
        and not join_words(phrase[1:2]).istitle()
    )
    is_sentence_initial = context[: first.start].rstrip()[-1:] in ".!?"
    is_determiner = first.lower in ARTICLES or (first.tag == "PRP$" and join_words(phrase[1:2]).islower())
    return (
        text[0].lower() + text[1:]
        if is_determiner or (is_sentence_initial and is_capitalized_common_word)
        else text
    )


def _select_time_preposition(date: str) -> str:
    if not re.match(r"[A-Z0-9]|the |early |late |mid", date) or re.search(r" (?:on|onwards?|to|and)\b", date):
        return ""
    return (
        "on"
        if re.search(r"day\b|\b[0-9]{1,2}(?:st|nd|rd|th)?\b(?![ -](?:[Cc]entury|BC|AD|CE))", date)
        else "in"
    )
