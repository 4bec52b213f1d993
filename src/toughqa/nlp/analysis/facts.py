"""Extraction of numeric facts from a passage: dated events, counted nouns, years and percentages."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from toughqa.example import PASSAGE_SEPARATOR
from toughqa.nlp.analysis.entities import Mention, extract_year, find_mentions
from toughqa.nlp.analysis.sentences import Sentence, split_sentences
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.lexicon.numbers import MONTHS, UNITS, YEAR, parse_number

_MAX_EVENT_WORD_COUNT = 16
_EXCLUDED_COUNT_WORDS = frozenset(
    {"more", "other", "fewer", "square", "inch", "foot", "star", "stars", "hrs", "mins", "yrs", "different"}
    | {"ones", "pairs", "pieces", "sets", "types", "kinds", "sorts", "things", "ways", "thirds", "fifths"}
)
_CLAUSE_END = re.compile(
    r"[,;:] |\.?$| \(|[—–]"
    r"| (?:which|who|when|where|while|after|before|because|but|although|following|in order)\b"
)
# A clause that matches depends on its context, or its year may not be the year of the event.
_EVENT_EXCLUSION = re.compile(
    r"(?i)\b(?:it|they|this|these|that|those|there|which|who|when|where|while|after|before|since|until|if|had"
    r"|would|could|not|no|also|however|again|then|later|another|expected|scheduled|planned)\b|[,;:()\[\]\"“”—]"
)
_IMPRECISE_TIME = re.compile(
    rf"(?i)centur|millenni|years ago|\b(?:BCE?|AD|CE|B[.]C|A[.]D)\b|[0-9]0['’]?s\b"
    rf"|{YEAR} ?[-–—/] ?[0-9]{{1,2}}\b"
    r"|\b(?:in|of|since|until|year) [0-9]{3}\b(?![,.][0-9])|\([0-9]{3}\b|['’][0-9]{2}\b"
)
_YEAR_PREFIX = re.compile(
    rf"(?i)(?:\b(?:in|since|until|year|as of|early|late|{'|'.join(MONTHS)})(?: [0-9]{{1,2}},)? )$"
    rf"|(?:\({YEAR}[-–]|\b(?:by|the) )$"
)
_PARTIAL_NUMBER_PREFIX = re.compile(r"(?:[0-9] ?(?:to|and|or|[-–—]) ?|[-−.]|hundred )$")
_RANGE_OR_BOUND_PREFIX = re.compile(
    r"(?i)(?:[-–—/:]|\b(?:to|and|or|of|than|over|under|least|every|top|last|first) )$"
)


@dataclass(frozen=True, slots=True)
class Fact:
    """A span of a passage and its numeric value.

    Attributes:
        text: The span. For an event or a counted noun, it excludes the number.
        start: The character offset of `text` in the passage.
        value: The year, count or percentage.
    """

    text: str
    start: int
    value: float


@lru_cache(maxsize=4096)
def find_dated_events(text: str) -> tuple[Fact, ...]:
    """Return the dated clauses that occur once in `text`: "Ada left Rome" in "In 1840, Ada left Rome"."""
    events = (
        _extract_dated_event(sentence)
        for sentence in split_sentences(text)
        if re.search("[0-9]{4}", sentence.text)
    )
    return tuple(event for event in events if event and text.count(event.text) == 1)


@lru_cache(maxsize=4096)
def find_counted_nouns(text: str) -> tuple[Fact, ...]:
    """Return the plural nouns that occur once in `text` and have an exact count: "horses" in "300 horses"."""
    words = tag_words(text)
    index_by_end_offset = {word.end: index for index, word in enumerate(words)}
    word_counts = Counter(word.lower.removesuffix("s") for word in words)
    facts = []
    for number in find_mentions(text):
        if not _is_exact_count(number, text) or number.end not in index_by_end_offset:
            continue
        number_index = index_by_end_offset[number.end]
        phrase = _match_plural_noun_phrase(words[number_index + 1 : number_index + 5])
        if not phrase or PASSAGE_SEPARATOR in text[number.start : phrase[-1].end]:
            continue
        if word_counts[phrase[-1].lower.removesuffix("s")] == 1:
            facts.append(
                Fact(text[phrase[0].start : phrase[-1].end], phrase[0].start, parse_number(number.text))
            )
    return tuple(facts)


@lru_cache(maxsize=4096)
def find_years(text: str) -> tuple[Fact, ...]:
    """Return all years in `text`, or none if it also has a time that cannot be ordered, such as a decade."""
    years = [year for mention in find_mentions(text) if (year := extract_year(mention))]
    if len(years) != len(re.findall("[0-9]{4}", text)) or _IMPRECISE_TIME.search(text):
        return ()
    word_by_start_offset = {word.start: word for word in tag_words(text)}
    next_words = [
        word_by_start_offset[year.end + 1] for year in years if year.end + 1 in word_by_start_offset
    ]
    # Before a plural or a unit, the number is a quantity: "1500 men".
    if any(word.tag == "NNS" or word.text in UNITS | {"m", "ft", "mm", "kg"} for word in next_words):
        return ()
    return tuple(Fact(year.text, year.start, parse_number(year.text)) for year in years)


def is_used_as_year(year: Fact, text: str) -> bool:
    """Return whether the words before `year` in `text` mark a year: "in 1840", but not "a score of 1840"."""
    return bool(_YEAR_PREFIX.search(text, max(0, year.start - 20), year.start))


@lru_cache(maxsize=4096)
def find_percentages(text: str) -> tuple[Fact, ...]:
    """Return all percentages in `text`, or none if any is part of a range or cannot be parsed."""
    percentages = [m for m in find_mentions(text) if m.type == "number" and m.text.endswith(("%", "cent"))]
    if len(percentages) != len(re.findall(r"%|per ?cent", text)):
        return ()
    if any(
        _PARTIAL_NUMBER_PREFIX.search(text, max(0, percentage.start - 12), percentage.start)
        for percentage in percentages
    ):
        return ()
    return tuple(
        Fact(percentage.text, percentage.start, parse_number(percentage.text)) for percentage in percentages
    )


def _extract_dated_event(sentence: Sentence) -> Fact | None:
    text = sentence.text
    date = next((mention for mention in find_mentions(text) if extract_year(mention)), None)
    if not date or not (year := extract_year(date)) or not re.match(r",? [^0-9]|\.$", text[date.end :]):
        return None
    if re.match(r",? (?:and|or|to) (?:\w+ ){0,2}[0-9]", text[date.end :]):
        return None
    if text[: date.start] in ("In ", "On "):
        start = date.end + (2 if text[date.end] == "," else 1)
        clause_end = _CLAUSE_END.search(text, start)
        end = clause_end.start() if clause_end else start
    elif text[: date.start].endswith((" in ", " on ")):
        start, end = 0, date.start - len(" in ")
    else:
        return None
    clause = [word for word in tag_words(text) if start <= word.start < end]
    if _EVENT_EXCLUSION.search(text[start:end]) or re.search("[0-9]{4}", text[start:end]):
        return None
    if not _is_past_tense_clause(clause, require_single_verb=start == 0):
        return None
    return Fact(text[start:end], sentence.start + start, parse_number(year.text))


def _is_past_tense_clause(clause: list[Word], require_single_verb: bool) -> bool:
    """Return whether `clause` is a short, complete clause in the past tense.

    Set `require_single_verb` if the year follows the clause, because it could modify a second verb.
    """
    if not 3 <= len(clause) <= _MAX_EVENT_WORD_COUNT or clause[0].tag[:2] not in ("DT", "NN", "PR"):
        return False
    verb_indices = [i for i, word in enumerate(clause) if word.tag[:2] == "VB" and word.text.islower()]
    if (
        not verb_indices
        or clause[verb_indices[0]].tag not in ("VBD", "VBN")
        or clause[verb_indices[0] - 1].tag in ("DT", "IN")
    ):
        return False
    if clause[verb_indices[0]].text in ("was", "were") and not any(
        clause[i].tag in ("VBN", "VBD") for i in verb_indices[1:]
    ):
        return False
    if clause[-1].tag[:2] not in ("NN", "VB", "CD") or clause[-1].text in ("said", "stated", "wrote"):
        return False
    return not require_single_verb or (
        verb_indices[-1] - verb_indices[0] <= 2
        and all(word.text != "and" for word in clause[verb_indices[0] :])
    )


def _is_exact_count(number: Mention, text: str) -> bool:
    if number.type != "number" or re.search(r"[$£€%]|cent", number.text) or parse_number(number.text) % 1:
        return False
    preceding_text = text[max(0, number.start - 20) : number.start]
    is_part_of_name = re.search(r"\w [A-Z]\w* $", preceding_text)
    return (
        text.startswith(" ", number.end)
        and not is_part_of_name
        and not _RANGE_OR_BOUND_PREFIX.search(preceding_text)
    )


def _match_plural_noun_phrase(words_after_number: tuple[Word, ...]) -> tuple[Word, ...]:
    for length, word in enumerate(words_after_number, 1):
        if word.lower in UNITS or word.lower + "s" in UNITS or word.lower in _EXCLUDED_COUNT_WORDS:
            break
        if word.tag in ("NNS", "NNPS"):
            is_compound_modifier = any(
                next_word.tag[:2] == "NN" for next_word in words_after_number[length : length + 1]
            )
            return () if is_compound_modifier else words_after_number[:length]
        if word.tag not in ("JJ", "NN", "NNP") or not word.text[0].isalpha():
            break
    return ()
