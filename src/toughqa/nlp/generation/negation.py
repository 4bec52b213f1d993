"""Negation of the main clause of a simple sentence or a question."""

import re
from dataclasses import dataclass
from itertools import pairwise

from toughqa.example import Edit
from toughqa.nlp.analysis.questions import ParsedQuestion, Words, is_preposition
from toughqa.nlp.analysis.sentences import Sentence
from toughqa.nlp.analysis.verbs import (
    AUXILIARIES,
    BE_FORMS,
    DO_FORMS,
    HAVE_FORMS,
    get_lemmas,
    matches_verb_form,
)
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.word_order import get_finite_verb, has_final_adverb
from toughqa.nlp.lexicon.negation_words import contains_negation

# After these words "not" is ungrammatical, or its scope is not the whole clause.
_SCOPE_AMBIGUITY_PATTERN = re.compile(
    r"(?i)\b(?:still|already|only|even|just|some\w*|several|many|most|few|all|both|each|every|but|because"
    r"|until|too|either|may|might|must|should)\b"
)
# Anywhere in the sentence, these presuppose that the clause is true.
_PRESUPPOSITION_TRIGGER_PATTERN = re.compile(
    r"\b(?:but|because|until|as well|too|just|still"
    r"|(?:and|as|so) (?:I|we|you|he|she|it|they)|and (?:that|this|so)|, also)\b"
)
# "In what year did she not die?" has no sensible answer.
_CIRCUMSTANCE_WORD = re.compile(
    r"(?i)\b(?:years?|dates?|days?|month|century|decade|time|age|percent\w*|number|amount|happen\w*|occur\w*)\b"
)
_SUBJECT_TAGS = ("DT", "JJ", "NN", "CD", "POS", "PRP")
_MAX_SUBJECT_WORDS = 16


@dataclass(frozen=True, slots=True)
class Clause:
    """The main clause of a sentence. Offsets are relative to the start of the sentence.

    Attributes:
        subject: The words of the subject.
        verb: The last word of the verb group, such as "won" in "has been won".
        rest: The words after `verb`.
        negation_edit: The edit that negates the clause.
    """

    subject: Words
    verb: Word
    rest: Words
    negation_edit: Edit


def parse_main_clause(sentence: Sentence) -> Clause | None:
    """Return the main clause of `sentence`, or None unless it is affirmative and negates unambiguously."""
    text = sentence.text
    if contains_negation(text) or not text[0].isupper() or not text.rstrip('"”').endswith("."):
        return None
    tokens = _strip_fronted_adverbial(tag_words(text))
    subject_length = next(
        (index for index, word in enumerate(tokens[:_MAX_SUBJECT_WORDS]) if not _is_subject_word(word)), 0
    )
    if (
        not subject_length
        or is_preposition(tokens[0])
        or not tokens[subject_length - 1].tag.startswith(("NN", "PRP", "CD", '"'))
    ):
        return None
    if (
        any(word.tag == "PRP" for word in tokens[1:subject_length])
        and tokens[subject_length - 2].text != "and"
    ):
        return None  # a clause inside a fragment: "Glad I bought it."
    verb_index = _skip_parentheticals(tokens, subject_length)
    if verb_index >= len(tokens):
        return None
    finite_verb, verb_end = tokens[verb_index], verb_index + 1
    while tokens[verb_end - 1].text in AUXILIARIES | {"be", "been"} and _has_verb_continuation(
        tokens[verb_end : verb_end + 1]
    ):
        verb_end += 1
    rest = tokens[verb_end:]
    if len(rest) < 2 or not _is_complete_verb_group(
        tokens[verb_end - 1], rest[0], is_finite=verb_end == verb_index + 1
    ):
        return None
    if (
        _SCOPE_AMBIGUITY_PATTERN.search(text, tokens[0].start, rest[0].end)
        or _PRESUPPOSITION_TRIGGER_PATTERN.search(text)
        or _has_second_finite_verb(rest)
    ):
        return None
    negation_edit = _build_negation_edit(finite_verb, is_auxiliary=verb_end > verb_index + 1)
    return (
        Clause(tokens[:subject_length], tokens[verb_end - 1], rest, negation_edit) if negation_edit else None
    )


def is_negatable_question(question: ParsedQuestion, question_text: str) -> bool:
    """Return whether the negation of `question`, whose text is `question_text`, has a sensible answer."""
    return (
        question.question_word in ("who", "whom", "what", "which", "where")
        and not contains_negation(question_text)
        and not _CIRCUMSTANCE_WORD.search(" ".join(word.text for word in question.noun + question.verb))
    )


def negate_question(question: ParsedQuestion) -> Edit | None:
    """Return the edit that negates `question`, or None if no negation is known to be valid.

    "Who won?" becomes "Who did not win?", and "What did Ada win?" becomes "What did Ada not win?"
    """
    if question.form == "inverted":
        start = question.verb[0].start
        return None if has_final_adverb(question.subject) else Edit(start, start, "not ")
    if (
        question.form == "copula"
        and not question.noun
        and not question.preposition
        and question.question_word != "where"
        and question.subject[0].text not in ("a", "an")  # "What is not a mill?" does not negate the question
    ):
        return _build_negation_edit(question.auxiliary[0], is_auxiliary=True)
    if question.form != "subject" or has_final_adverb(question.noun):
        return None
    finite_verb = get_finite_verb(question)
    return _build_negation_edit(
        finite_verb, is_auxiliary=bool(question.auxiliary) and _has_verb_continuation(question.rest[:1])
    )


def _build_negation_edit(finite_verb: Word, is_auxiliary: bool) -> Edit | None:
    if finite_verb.text in BE_FORMS or is_auxiliary:
        return Edit(finite_verb.end, finite_verb.end, "not" if finite_verb.text == "can" else " not")
    if finite_verb.text in AUXILIARIES - HAVE_FORMS - DO_FORMS or not finite_verb.tag.startswith("VB"):
        return None
    do_forms = [
        do_form
        for do_form, tag in (("did", "VBD"), ("does", "VBZ"), ("do", "VBP"))
        if matches_verb_form(finite_verb, tag)
    ]
    if len(do_forms) != 1:
        return None
    return Edit(finite_verb.start, finite_verb.end, f"{do_forms[0]} not {get_lemmas(finite_verb.text)[0]}")


def _is_complete_verb_group(verb: Word, next_word: Word, is_finite: bool) -> bool:
    """Return whether `verb` ends a finite verb group, unlike in "has since grown" or "the mill built by"."""
    if next_word.tag in ("RB", "CC") or next_word.text in AUXILIARIES or next_word.text in (",", ":"):
        return False
    if verb.text in HAVE_FORMS | DO_FORMS:
        return next_word.tag.startswith(_SUBJECT_TAGS)
    return not is_finite or verb.text in AUXILIARIES or next_word.text not in ("by", "of")


def _strip_fronted_adverbial(tokens: Words) -> Words:
    """Remove an initial phrase such as "In 1840," from `tokens`."""
    if tokens[0].tag not in ("IN", "TO", "RB", "VBG", "WRB") or tokens[0].lower in ("if", "unless"):
        return tokens
    comma_indices = [index for index, word in enumerate(tokens[:_MAX_SUBJECT_WORDS]) if word.text == ","]
    for comma_index in comma_indices:
        if any(
            word.tag != "CD" for word in tokens[comma_index + 1 : comma_index + 2]
        ):  # not the comma in a date
            return tokens[comma_index + 1 :]
    return tokens


def _skip_parentheticals(tokens: Words, index: int) -> int:
    """Advance `index` past parentheses, an appositive (", a poet,") and "also", "later" or "then"."""
    for opener, closer in ("()", ",,"):
        if any(word.text == opener for word in tokens[index : index + 1]):
            end_indices = (
                closer_index + 1
                for closer_index in range(index + 1, len(tokens))
                if tokens[closer_index].text == closer
            )
            index = next(end_indices, len(tokens))
    return index + any(word.text in ("also", "later", "then") for word in tokens[index : index + 1])


def _is_subject_word(word: Word) -> bool:
    return word.text not in AUXILIARIES and (
        word.tag.startswith(_SUBJECT_TAGS)
        or word.text in ("of", "in", "and", "for", "from", "at", "on", "'s")
    )


def _has_verb_continuation(next_words: Words) -> bool:
    return any(word.tag.startswith("VB") and word.text.islower() for word in next_words)


def _is_probably_finite(word: Word) -> bool:
    return word.text.endswith("ed") or (
        matches_verb_form(word, "VBD", "VBZ") and not word.tag.startswith("NN")
    )


def _has_second_finite_verb(words_after_verb: Words) -> bool:
    """Detect a later finite verb in the clause, which makes the first a participle or a conjunct."""
    for previous_word, word in pairwise(words_after_verb):
        if (
            word.text in ("it", "them")
            and matches_verb_form(previous_word, "VBP")
            and previous_word.tag != "IN"
        ):
            return True  # "and love it"
        if previous_word.text == "and" and _is_probably_finite(word):
            return True
        if previous_word.lower in (
            "that",
            "which",
            "who",
            "when",
            "where",
            "while",
            "after",
            "before",
            ";",
            ":",
        ):
            return False
        if word.text in AUXILIARIES or (word.tag in ("VBD", "VBZ") and word.text.islower()):
            return True
    return False
