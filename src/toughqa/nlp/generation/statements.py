"""Conversion of a question and its answer to a declarative sentence."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from toughqa.example import Answer, Example
from toughqa.nlp.analysis.phrases import lemmatize_word
from toughqa.nlp.analysis.questions import ParsedQuestion, join_words, parse_question
from toughqa.nlp.analysis.verbs import get_lemmas
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.answer_phrases import AnswerPhrase, extract_answer_phrase
from toughqa.nlp.generation.articles import normalize_article
from toughqa.nlp.generation.question_checks import is_malformed_question
from toughqa.nlp.generation.statement_frames import build_statement_frame
from toughqa.nlp.generation.word_order import GAP
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon
from toughqa.nlp.lexicon.numbers import UNITS, VALUE_BY_NUMBER_WORD

_UNGRAMMATICAL_PATTERN = re.compile(
    r"(?i)\b(\w+) \1\b|\b(?:is|are|was|were) (?:is|are|was|were)\b|&#|\b(?:are|were) an? \S+$|\b(?-i:i) "
)
_TRAILING_ARTICLE_PATTERN = re.compile(r"(?i)\b(?:an?|the) $")
_BRAND_QUESTION_PATTERN = re.compile(r"(?:What|Which)(?: is| was)?(?: the)?(?: name of the)? brand\b")
_APPROXIMATOR_PATTERN = re.compile(r"^(?:About|Around|Approximately|Roughly),? (?=how m|what percent)")
_HYPHENATED_MEASURE_PATTERN = re.compile(
    rf"(?i)(?:an? |the )?([0-9][0-9.,]*|one|{'|'.join(VALUE_BY_NUMBER_WORD)})-([a-z]+?)s?(-old|-long)?"
)
_CONTRACTION_PATTERN = re.compile(r"^(What|Who)['’]s (?=the |an? |[A-Z])")


@dataclass(frozen=True, slots=True)
class Statement:
    """A declarative sentence, split so that `answer` and the other words can change separately."""

    before: str
    answer: str
    after: str

    @property
    def text(self) -> str:
        """The complete sentence, with an initial capital and final punctuation."""
        sentence = f"{self.before}{self.answer}{self.after}"
        first_word = sentence.split()[0]
        sentence = sentence[0].upper() + sentence[1:] if first_word.split("-")[0].islower() else sentence
        return sentence if sentence.endswith((".", '."', "!")) else f"{sentence}."

    def with_answer(self, answer: str) -> Statement:
        """Return a copy with `answer`, whose article is normalized: "the Netherlands", but "Peru"."""
        needs_article_normalization = not _TRAILING_ARTICLE_PATTERN.search(self.before)
        return replace(self, answer=normalize_article(answer) if needs_article_normalization else answer)


def generate_statements(example: Example) -> list[Statement]:
    """Convert each answer of an example to a statement.

    Args:
        example: With three or more answers, one that shares no word with any other is skipped.

    Returns:
        The distinct statements; an answer that cannot be converted contributes none.
    """
    answer_word_sets = [set(answer.text.lower().split()) for answer in example.answers]
    corroborated_answers = [
        answer
        for answer, words in zip(example.answers, answer_word_sets, strict=True)
        if len(answer_word_sets) < 3 or sum(bool(words & other_words) for other_words in answer_word_sets) > 1
    ]
    statements = (
        convert_to_statement(example.question, example.context, answer) for answer in corroborated_answers
    )
    return list(dict.fromkeys(filter(None, statements)))


@lru_cache(maxsize=4096)
def convert_to_statement(question: str, context: str, answer: Answer) -> Statement | None:
    """Convert a question and an answer to a statement: "Where did Ada move?" to "Ada moved to Rome."

    Args:
        question: The question text.
        context: The passage, which supplies the answer's article and preposition.
        answer: An answer span in `context`.

    Returns:
        The statement, or None if it might be ungrammatical.
    """
    parsed_question = parse_question(
        _CONTRACTION_PATTERN.sub(r"\1 is ", _APPROXIMATOR_PATTERN.sub("", question))
    )
    # A question that starts in lowercase is often ungrammatical as well.
    if (
        parsed_question is None
        or question[0].islower()
        or GAP in question
        or is_malformed_question(parsed_question)
    ):
        return None
    phrase = extract_answer_phrase(context, answer)
    if phrase is None or any(_is_misspelled_word(word, context) for word in tag_words(question)):
        return None
    if join_words(parsed_question.noun) == "country" and phrase.text in load_name_lexicon().nationalities:
        return None
    if join_words(parsed_question.noun) == "century" and re.fullmatch(
        r"(?:the )?\w+(?:st|nd|rd|th)", phrase.text
    ):
        century = normalize_article(f"{phrase.text} century")
        phrase = replace(phrase, text=century, time_preposition="in", is_modifier=False)
    if _BRAND_QUESTION_PATTERN.match(question):
        phrase = replace(phrase, text=re.sub("^(?:an?|the) (?=[A-Z])", "", phrase.text))
    phrase = _strip_counted_noun(_expand_hyphenated_measure(phrase, parsed_question), parsed_question)
    segments = build_statement_frame(parsed_question, phrase)
    if segments is None:
        return None
    before, after = " ".join(filter(None, segments)).replace(" ,", ",").split(GAP)
    statement = Statement(before, phrase.text, after)
    return None if _UNGRAMMATICAL_PATTERN.search(statement.text) else statement


def _expand_hyphenated_measure(answer: AnswerPhrase, question: ParsedQuestion) -> AnswerPhrase:
    """Convert an attributive measure to a noun phrase: "eight-week" to "eight weeks"."""
    match = _HYPHENATED_MEASURE_PATTERN.fullmatch(answer.text)
    if (
        match is None
        or not get_lemmas(match[2].lower(), "NOUN")
        or (answer.is_modifier and question.form == "in_place")
    ):
        return answer
    number, unit = match[1], match[2].lower()
    if not question.question_word.startswith("how ") and f"{unit}s" not in UNITS:
        return answer
    if number.lower() not in ("one", "1"):
        unit = {"foot": "feet", "inch": "inches", "man": "men", "century": "centuries"}.get(unit, f"{unit}s")
    text = f"{number} {unit}{(match[3] or '').replace('-', ' ')}"
    return replace(answer, text=text, is_modifier=False, is_number=False)


def _strip_counted_noun(answer: AnswerPhrase, question: ParsedQuestion) -> AnswerPhrase:
    """Reduce "14 rooms" to "14" for "how many rooms", because the frame supplies the noun."""
    *number_words, noun = tag_words(answer.text)
    is_implied = not question.noun and noun.tag == "NNS" and noun.text not in UNITS
    is_redundant = question.question_word == "how many" and (
        is_implied or lemmatize_word(noun) in map(lemmatize_word, question.noun)
    )
    if is_redundant and number_words and number_words[-1].tag == "CD":
        return replace(answer, text=join_words(tuple(number_words)), is_number=True)
    return answer


def _is_misspelled_word(word: Word, context: str) -> bool:
    if not (word.text.isalpha() and word.text.islower()) or word.text in context:
        return False
    return not (is_common_word(word.text) or get_lemmas(word.text) or get_lemmas(word.text, "NOUN"))
