"""Rule-based recognition of names, numbers and dates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from toughqa.example import Answer
from toughqa.nlp.analysis.sentences import split_sentences
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon
from toughqa.nlp.lexicon.numbers import MONTHS, NUMERIC_PATTERN, WEEKDAYS, YEAR
from toughqa.nlp.lexicon.tokens import split_words

EntityType = Literal["person", "place", "organisation", "name", "number", "year", "date"]
NAME_TYPES: tuple[EntityType, ...] = ("person", "place", "organisation", "name")
NUMERIC_TYPES: tuple[EntityType, ...] = ("number", "year", "date")
NAME_PARTICLES = frozenset({"bin", "da", "de", "del", "der", "di", "du", "ibn", "la", "van", "von"})

_FUNCTION_WORD_TAGS = ("CC", "DT", "EX", "IN", "MD", "PRP", "TO", "UH", "W")
_CAPITALIZED_NON_NAMES = frozenset({"A", "AD", "BC", "I", "OK", "TV", *MONTHS, *WEEKDAYS})
_ABBREVIATION = re.compile(r"[A-Z]|Capt|Col|Dr|Gen|Gov|Lt|Mrs?|Ms|Mt|Prof|Rep|Rev|Sen|Sgt|St")
PLACE_QUESTION_PATTERN = re.compile(
    r"(?i)^where\b|\b(?:what|which) (?:city|town|village|country|state|region|county|island|province)\b(?!')"
)


@dataclass(frozen=True, slots=True)
class Mention:
    """An entity and its character range. The type "name" is the fallback for an unclassified proper name."""

    text: str
    start: int
    end: int
    type: EntityType


@lru_cache(maxsize=16384)
def find_mentions(text: str) -> tuple[Mention, ...]:
    """Return the non-overlapping mentions in `text` in order; a person's excludes title and possessive."""
    names = _find_name_sequences(text)
    name_mentions = _propagate_person_type([_classify_name(text, name_words) for name_words in names])
    numeric_mentions = [
        Mention(m[0], *m.span(), entity_type)
        for m in NUMERIC_PATTERN.finditer(text)
        for entity_type in NUMERIC_TYPES
        if m[entity_type]
    ]
    mentions: list[Mention] = []
    for mention in sorted(name_mentions + numeric_mentions, key=lambda m: (m.start, -m.end)):
        if not mentions or mentions[-1].end <= mention.start:
            mentions.append(mention)
    return tuple(mentions)


def find_mentions_in_range(text: str, start: int, end: int) -> list[Mention]:
    """Return the mentions in `text` that lie entirely between the character offsets `start` and `end`."""
    return [mention for mention in find_mentions(text) if start <= mention.start and mention.end <= end]


def find_answer_mention(question: str, context: str, answer: Answer) -> Mention | None:
    """Find the single entity that `answer` consists of, ignoring an article, a title, a unit or "about".

    Args:
        question: The question text. If it asks for a location, an unclassified name becomes a place.
        context: The passage that contains `answer`.
        answer: The answer span.

    Returns:
        The mention, or None if `answer` is a common noun, a longer phrase or a list.
    """
    mentions = find_mentions_in_range(context, answer.start, answer.end)
    if len(mentions) != 1:
        return None
    mention = mentions[0]
    prefix, suffix = context[answer.start : mention.start], context[mention.end : answer.end]
    extra_words = [
        word for word in split_words(f"{prefix} {suffix}") if word not in load_name_lexicon().titles
    ]
    if mention.type in NUMERIC_TYPES:
        return mention if len(extra_words) <= 3 else None
    if any(word.lower() not in ("a", "an", "the", "in", "at", "s") for word in extra_words):
        return None
    if mention.type == "name" and PLACE_QUESTION_PATTERN.search(question):
        return replace(mention, type="place")
    return mention


def get_answer_entity_type(question: str, context: str, answer: Answer) -> EntityType | None:
    """Return the type of `find_answer_mention` for `question`, `context` and `answer`, or None."""
    mention = find_answer_mention(question, context, answer)
    return mention.type if mention else None


def extract_year(mention: Mention) -> Mention | None:
    """Return the four-digit year at the end of a year or date `mention`, or None."""
    year = re.search(rf"\b{YEAR}$", mention.text) if mention.type in ("year", "date") else None
    return Mention(year[0], mention.start + year.start(), mention.end, "year") if year else None


def _find_name_sequences(text: str) -> Iterator[list[Word]]:
    """Yield each sequence of capitalized words that are adjacent or joined by a connector such as "of"."""
    sentence_starts = {sentence.start for sentence in split_sentences(text)}
    words = tag_words(text)
    sentence_starts |= {word.end for word in words if word.text in '"“(*'}
    sentence_starts |= {word.end + 1 for word in words if word.text in ".:!?-"}
    mid_sentence_words = {word.text for word in words if word.start not in sentence_starts}
    sequence: list[Word] = []
    for word, next_word in zip(words, [*words[1:], None], strict=False):
        if not _is_name_word(word):
            continue
        if sequence and _is_name_connector(sequence[-1], text[sequence[-1].end : word.start]):
            sequence.append(word)
            continue
        if sequence:
            yield sequence
        is_only_sentence_initial = word.start in sentence_starts and word.text not in mid_sentence_words
        sequence = (
            [] if is_only_sentence_initial and not _is_sentence_initial_name(word, next_word) else [word]
        )
    if sequence:
        yield sequence


def _is_name_word(word: Word) -> bool:
    if not word.text[0].isupper() or word.text in _CAPITALIZED_NON_NAMES:
        return False
    return word.text == "US" or not word.tag.startswith(_FUNCTION_WORD_TAGS)


def _is_sentence_initial_name(word: Word, next_word: Word | None) -> bool:
    """Return whether `word`, which is capitalized because of its position, also starts a name."""
    lexicon = load_name_lexicon()
    if word.text in lexicon.place_types or word.text in lexicon.nationalities:
        return True
    if not is_common_word(word.text):
        return word.tag.startswith("NNP") or not word.text.endswith(("ing", "ly", "ed", "s"))
    precedes_name = next_word is not None and _is_name_word(next_word)
    return precedes_name and (word.tag.startswith(("NN", "JJ")) or word.text in lexicon.titles)


def _is_name_connector(previous_word: Word, separator: str) -> bool:
    if separator in (" ", " & ") or (separator == ". " and _ABBREVIATION.fullmatch(previous_word.text)):
        return True
    if separator in (" of ", " of the ", " for "):
        return previous_word.text in load_name_lexicon().organization_words or (
            separator == " of " and is_common_word(previous_word.text)
        )
    return (
        separator.startswith(" ")
        and separator.endswith(" ")
        and bool(separator.strip())
        and set(separator.split()) <= NAME_PARTICLES
    )


def _classify_name(text: str, name_words: Sequence[Word]) -> Mention:
    lexicon = load_name_lexicon()

    def create_mention(words: Sequence[Word], entity_type: EntityType) -> Mention:
        return Mention(text[words[0].start : words[-1].end], words[0].start, words[-1].end, entity_type)

    full_mention = create_mention(name_words, "name")
    head = full_mention.text.split(" of ")[0].split(" for ")[0].split()[-1]
    if full_mention.text in lexicon.place_types:
        return create_mention(name_words, "place")
    if len(name_words) > 1 and head in lexicon.organization_words:
        return create_mention(name_words, "organisation")
    if len(name_words) > 1 and (
        head in lexicon.place_words or name_words[0].text in ("Cape", "Fort", "Lake", "Mount", "River")
    ):
        return create_mention(name_words, "place")
    title_end = max((i + 1 for i, word in enumerate(name_words) if word.text in lexicon.titles), default=0)
    words_after_title = name_words[title_end:]
    if (
        not words_after_title
        or " of " in full_mention.text
        or not _is_plausible_person_name(words_after_title)
    ):
        return full_mention
    if len(words_after_title) < len(name_words) or (
        len(name_words) > 1 and name_words[0].text in lexicon.genders
    ):
        return create_mention(words_after_title, "person")
    return full_mention


def _is_plausible_person_name(name_words: Sequence[Word]) -> bool:
    lexicon = load_name_lexicon()
    if (
        len(name_words) > 4
        or name_words[0].text in lexicon.nationalities
        or name_words[0].text in lexicon.religions
    ):
        return False
    if len(name_words) > 1 and name_words[0].text in lexicon.place_types:
        return False
    return not any(
        len(word.text) > 2 and is_common_word(word.text) and not lexicon.is_person_name(word.text)
        for word in name_words
    )


def _propagate_person_type(name_mentions: list[Mention]) -> list[Mention]:
    """Classify a name such as "Curie" as a person if `name_mentions` includes the person "Marie Curie"."""
    person_names = [mention.text for mention in name_mentions if mention.type == "person"]
    short_forms = {part for name in person_names for part in (name, name.split()[0], name.split()[-1])}
    return [
        replace(m, type="person") if m.type == "name" and m.text in short_forms else m for m in name_mentions
    ]
