"""Convert a question and its answer to a true statement, and a false one that differs in one fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from toughqa.example import Edit, Example, apply_edits
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, Mention, find_mentions
from toughqa.nlp.analysis.evidence import overlaps_answer
from toughqa.nlp.analysis.phrases import (
    ARTICLES,
    compute_word_overlap,
    extract_content_lemmas,
    find_head_word,
    find_noun_phrases,
    is_common_noun,
    is_content_word,
    is_plural,
    lemmatize_word,
)
from toughqa.nlp.analysis.questions import Words, join_words, parse_question
from toughqa.nlp.analysis.sentences import Sentence, split_sentences
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.generation.false_answers import (
    find_mentions_in_answer,
    generate_replacement_entity,
    has_overlapping_meaning,
    is_consistent_replacement,
    is_known_name,
    list_exclusive_words,
)
from toughqa.nlp.generation.statements import Statement, generate_statements
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import load_name_lexicon
from toughqa.nlp.lexicon.numbers import SMALL_NUMBER_WORDS, VALUE_BY_NUMBER_WORD, parse_number
from toughqa.suites.generator import suite

QUESTION_PREFIX = "True or false: "

# If a question has many correct answers, the passage's answer does not contradict another.
_OPEN_ENDED_QUESTION = re.compile(
    r"(?i)\b(?:examples?|another|(?:what|who|which)(?:'s| is| was| are| were)? (?:one|an?|some\w*))\b"
)
# "Over 50" does not contradict "over 40".
_LOWER_BOUND_PREFIX = re.compile(r"(?i)\b(?:over|more than|least|exceed\w*) \W?$")
_UPPER_BOUND_PREFIX = re.compile(r"(?i)\b(?:under|(?:less|fewer) than|most|up to|within) \W?$")
_TIME_BOUND_PREFIX = re.compile(r"(?i)\b(?:before|after|by)(?: the)? $")
_NUMERIC_RANGE = re.compile(r"[0-9%] ?(?:or|to|[-–]) ?\W?[0-9]")
_APPROXIMATION_WORD = re.compile(
    r"(?i)\b(?:about|around|approximately|roughly|nearly|almost|circa|estimated|some|maybe)\b"
)
_NON_EXCLUSIVE_QUESTION = re.compile(r"(?i)\b(?:whom?|can|could|may|might|help\w*|includ\w+)\b")
_OCCUPATION_QUESTION = re.compile(r"\b(?:job|occupation|profession)(?: of\b| did\b| does\b| title|\W*$)")
_MAX_UNRELATED_OVERLAP = 0.5  # a sentence with higher question overlap may contain a second correct answer
_MIN_EVIDENCE_SHARED_WORDS = 2  # with fewer shared question words, another phrase is not provably false
_PREFIX_CHARACTERS = 16  # searched before a number for an approximation or a bound
_MAX_SHORT_ANSWER_WORDS = 4  # in a longer answer, one word may be irrelevant
_MAX_REPLACEMENT_ATTEMPTS = 16
_LABEL_FLIP_PROBABILITY = 0.75  # above 0.5, because not every name can be replaced in its passage


@dataclass(frozen=True, slots=True)
class FalsifyingEdit:
    """An edit that makes a statement's answer false. `origin` is stored in the `false_value` tag."""

    edit: Edit
    origin: str


@suite("True/false", "changes", needs_english=True, name="true_false")
def generate_true_false_pair(example: Example, rng: Random) -> Iterator[Example]:
    """The question and its answer as a true statement, and a false twin that differs in a single fact."""
    if _OPEN_ENDED_QUESTION.search(example.question) or _has_conflicting_numeric_answers(example):
        return
    for statement in generate_statements(example):
        for false_edit in _generate_falsifying_edits(statement, example, rng):
            false_statement = statement.with_answer(apply_edits(statement.answer, [false_edit.edit]))
            if is_consistent_replacement(statement, false_statement):
                yield from _build_true_false_rows(statement, false_statement, false_edit, example, rng)
                return


def _has_conflicting_numeric_answers(example: Example) -> bool:
    """Return whether two answers share no number ("two games" and "one"), so either may be false."""
    numbers_per_answer = (
        re.findall(rf"\b(?:\d+|one|{'|'.join(VALUE_BY_NUMBER_WORD)})\b", a.text.lower())
        for a in example.answers
    )
    value_sets = [set(map(parse_number, numbers)) for numbers in numbers_per_answer if numbers]
    return any(not one & other for one, other in combinations(value_sets, 2))


def _build_true_false_rows(
    true_statement: Statement,
    false_statement: Statement,
    false_edit: FalsifyingEdit,
    example: Example,
    rng: Random,
) -> Iterator[Example]:
    edit = false_edit.edit
    row = example.with_kind("yes").with_tags(false_value=false_edit.origin)
    # If an invented name were always false, its form would predict the label.
    should_flip_labels = false_edit.origin == "invented_name" and rng.random() < _LABEL_FLIP_PROBABILITY
    if should_flip_labels and (
        rename_edit := _build_passage_rename_edit(
            true_statement.answer[edit.start : edit.end], edit.text, example
        )
    ):
        true_statement, false_statement = false_statement, true_statement
        row = row.edit(rename_edit).with_tags(false_value="replaced_name")
    yield row.with_question(QUESTION_PREFIX + true_statement.text)
    yield row.with_question(QUESTION_PREFIX + false_statement.text).with_kind("no")


def _build_passage_rename_edit(old_name: str, new_name: str, example: Example) -> Edit | None:
    """Return the passage edit for `old_name`, or None if the passage or question uses it elsewhere."""
    mentions = [mention for mention in find_mentions(example.context) if mention.text == old_name]
    text = f"{example.question} {example.context}".lower()
    removed_words = [word for word in old_name.split() if word.istitle() and word not in new_name.split()]
    if (
        len(mentions) != 1
        or not removed_words
        or any(text.count(word.lower()) != 1 for word in removed_words)
    ):
        return None
    has_parenthetical = "(" in example.context[max(mentions[0].start - 1, 0) : mentions[0].end + 2]
    return None if has_parenthetical else Edit(mentions[0].start, mentions[0].end, new_name)


def _generate_falsifying_edits(
    statement: Statement, example: Example, rng: Random
) -> Iterator[FalsifyingEdit]:
    """Yield edits, best first: with a value from the passage, word overlap does not predict the label."""
    answer, answer_mentions = statement.answer, find_mentions_in_answer(statement.answer, example)
    # A name that occurs in the question is not the fact being tested.
    candidates = [m for m in answer_mentions if m.type in NUMERIC_TYPES or m.text not in example.question]
    replaceable_mentions = [m for m in candidates if _is_exact_value(m, statement)]
    for mention in replaceable_mentions:
        has_title = re.search(r"[A-Z]\w+\.? $", answer[: mention.start])
        alternatives = [
            text
            for text in _list_alternative_entities(mention, example)
            if _is_contradicting_value(mention, text, example)
        ]
        if alternatives and not has_title:
            yield FalsifyingEdit(Edit(mention.start, mention.end, rng.choice(alternatives)), "passage_entity")
    for mention in replaceable_mentions:
        replacements = filter(
            None,
            (generate_replacement_entity(mention, example, rng) for _ in range(_MAX_REPLACEMENT_ATTEMPTS)),
        )
        if text := next(
            (text for text in replacements if _is_contradicting_value(mention, text, example)), None
        ):
            is_real = mention.type in NUMERIC_TYPES or is_known_name(mention.text)
            if is_real or not _is_underspecified_question(example.question):
                origin = "new_value" if is_real else "invented_name"
                yield FalsifyingEdit(Edit(mention.start, mention.end, text), origin)
    if answer_mentions:
        return
    for word in tag_words(answer) if len(answer.split()) <= _MAX_SHORT_ANSWER_WORDS else ():
        exclusive_words = list_exclusive_words(word, answer, f"{example.question} {example.context}")
        if exclusive_words and lemmatize_word(word) not in extract_content_lemmas(example.question):
            yield FalsifyingEdit(Edit(word.start, word.end, rng.choice(exclusive_words)), "alternative")
    if _OCCUPATION_QUESTION.search(example.question):
        if occupations := _list_alternative_occupations(answer, example):
            yield FalsifyingEdit(Edit(0, len(answer), rng.choice(occupations)), "alternative")
    elif phrases := _list_alternative_noun_phrases(answer, example):
        yield FalsifyingEdit(Edit(0, len(answer), rng.choice(phrases)), "passage_phrase")


def _is_underspecified_question(question: str) -> bool:
    """Return whether many subjects fit, as in "was founded in 1903", so a new name is not provably false."""
    parsed = parse_question(question)
    if parsed is None or parsed.form != "subject" or parsed.noun:
        return False
    predicate_words = [
        word for word in parsed.verb + parsed.rest if is_content_word(word) and word.tag != "CD"
    ]
    return len(predicate_words) < 2


def _list_alternative_occupations(answer: str, example: Example) -> list[str]:
    """Return occupations from the lexicon, since a phrase from the passage is seldom an occupation."""
    if len(answer.split()) > _MAX_SHORT_ANSWER_WORDS or not answer.endswith(
        ("er", "or", "ist", "ian", "ant", "ect", "man")
    ):
        return []
    article = "the " if answer.startswith("the ") else "a " if answer.startswith(("a ", "an ")) else ""
    return [
        article + occupation
        for occupation in load_distractor_lexicon().occupations
        if occupation not in example.context and select_indefinite_article(occupation) == "a"
    ]


def _is_exact_value(mention: Mention, statement: Statement) -> bool:
    """Return whether another value would contradict `mention`: not in a bound, range or parenthetical."""
    prefix = statement.before + statement.answer[: mention.start]
    if prefix.count("(") > prefix.count(")"):
        return False
    if mention.text.lower() in (*SMALL_NUMBER_WORDS, "x") and mention.type not in NUMERIC_TYPES:
        return False  # "ONE" and "12 X 13" only look like acronyms
    if mention.type == "number":
        return not (
            _LOWER_BOUND_PREFIX.search(prefix)
            or _UPPER_BOUND_PREFIX.search(prefix)
            or _NUMERIC_RANGE.search(statement.answer)
        )
    return mention.type not in NUMERIC_TYPES or not _TIME_BOUND_PREFIX.search(prefix)


def _list_unrelated_sentences(example: Example) -> list[Sentence]:
    non_evidence_sentences = [
        sentence for sentence in split_sentences(example.context) if not overlaps_answer(sentence, example)
    ]
    return [
        sentence
        for sentence in non_evidence_sentences
        if compute_word_overlap(example.question, sentence.text) <= _MAX_UNRELATED_OVERLAP
    ]


def _extract_evidence_lemmas(example: Example) -> frozenset[str]:
    return extract_content_lemmas(
        " ".join(s.text for s in split_sentences(example.context) if overlaps_answer(s, example))
    )


def _list_alternative_entities(mention: Mention, example: Example) -> list[str]:
    """Return passage entities in the category of `mention` that share no word with question or evidence."""
    category = _get_mention_category(mention)
    if category is None:
        return []
    candidates = [
        other for other in find_mentions(example.context) if _get_mention_category(other) == category
    ]
    excluded_lemmas = _extract_evidence_lemmas(example) | extract_content_lemmas(example.question)
    unrelated_offsets = {
        start
        for sentence in _list_unrelated_sentences(example)
        for start in range(sentence.start, sentence.end)
    }
    return [
        other.text
        for other in candidates
        if other.start in unrelated_offsets and not extract_content_lemmas(other.text) & excluded_lemmas
    ]


def _get_mention_category(mention: Mention) -> str | None:
    """Return a key shared by interchangeable mentions, none of which contains another (Peru and Lima)."""
    if mention.type == "year":
        return f"year {mention.text[:-2]}" if mention.text.isdigit() else None
    if mention.type == "date" and mention.text.endswith("day"):
        return "weekday"
    if mention.type in NUMERIC_TYPES:
        return mention.type + re.sub("[A-Z][a-z]+", "M", re.sub("[0-9]", "0", mention.text))
    if mention.type == "person":
        return "person" if " " in mention.text else None
    return load_name_lexicon().place_types.get(mention.text)


def _is_contradicting_value(mention: Mention, replacement: str, example: Example) -> bool:
    """Return whether `replacement` differs from `mention` by more than "about" would cover.

    A change to or from 1 is rejected, because the noun's grammatical number would have to change.
    """
    if mention.type not in NUMERIC_TYPES:
        return not has_overlapping_meaning(mention.text, replacement)
    offset = example.context.find(mention.text, min(answer.start for answer in example.answers))
    prefix = example.context[max(offset - _PREFIX_CHARACTERS, 0) : max(offset, 0)]
    if mention.type != "number":
        return not _APPROXIMATION_WORD.search(prefix)
    old_value, new_value = parse_number(mention.text), parse_number(replacement)
    bound_pattern = _LOWER_BOUND_PREFIX if new_value > old_value else _UPPER_BOUND_PREFIX
    if 1 in (old_value, new_value) or bound_pattern.search(prefix):
        return False
    # A number far from the true one, such as eleven for two, is recognizably false without the passage.
    low, high = sorted((old_value, new_value))
    return low * (1.3 if _APPROXIMATION_WORD.search(prefix) else 1.05) < high <= low * 2


def _list_alternative_noun_phrases(answer: str, example: Example) -> list[str]:
    """Return unrelated noun phrases that agree in number with `answer`, if it is a common noun."""
    answer_words = tag_words(answer)
    question_lemmas = extract_content_lemmas(example.question)
    evidence_lemmas = _extract_evidence_lemmas(example)
    is_common_noun_answer = is_common_noun(find_head_word(answer_words)) and not any(
        word.tag == "CD" for word in answer_words
    )
    if (
        not is_common_noun_answer
        or len(question_lemmas & evidence_lemmas) < _MIN_EVIDENCE_SHARED_WORDS
        or _NON_EXCLUSIVE_QUESTION.search(example.question)
    ):
        return []
    excluded_lemmas = question_lemmas | evidence_lemmas | load_distractor_lexicon().vague_nouns
    answer_lemmas = extract_content_lemmas(answer)
    is_answer_plural = is_plural(answer_words) or " and " in answer or answer.count(",") > 1

    def is_valid_replacement(phrase: Words) -> bool:
        has_new_lemmas = (
            lemmatize_word(phrase[-1]) not in excluded_lemmas
            and not extract_content_lemmas(join_words(phrase)) & answer_lemmas
        )
        # A bare singular may be missing its article, so it may only replace another bare singular.
        is_complete = is_answer_plural or phrase[0].text in ARTICLES or answer_words[0].text not in ARTICLES
        return has_new_lemmas and is_complete and is_plural(phrase) == is_answer_plural

    texts = [sentence.text for sentence in _list_unrelated_sentences(example)]
    phrases = [phrase for text in texts for phrase in find_noun_phrases(text) if is_valid_replacement(phrase)]
    single_noun_phrases = [
        phrase
        for text in texts
        for phrase in find_noun_phrases(text, single_noun=True)
        if is_valid_replacement(phrase)
    ]
    return [join_words(phrase) for phrase in phrases or filter(_is_indefinite_or_plural, single_noun_phrases)]


def _is_indefinite_or_plural(phrase: Words) -> bool:
    """Return False for "the vessel", which may corefer with the answer, and for "hand" in "by hand"."""
    return is_plural(phrase) or phrase[0].text in ("a", "an")
