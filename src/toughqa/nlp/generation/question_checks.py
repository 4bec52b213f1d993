"""Detection of ungrammatical or misparsed questions, which would convert to ungrammatical statements."""

from itertools import pairwise

from toughqa.nlp.analysis.phrases import find_head_word, is_common_noun, is_plural
from toughqa.nlp.analysis.questions import NAMING_VERBS, ParsedQuestion, Words, is_preposition, join_words
from toughqa.nlp.analysis.verbs import BE_FORMS, DO_FORMS, HAVE_FORMS, get_lemmas, matches_verb_form
from toughqa.nlp.generation.word_order import (
    find_inner_gap_index,
    get_finite_verb,
    has_stranded_preposition,
    is_adverb,
)

_EVENT_VERBS = ("being", "do", "doing", "happen", "happened", "happens")
_OBJECT_DETERMINERS = ("a", "an", "its", "their", "his", "her")


def is_malformed_question(question: ParsedQuestion) -> bool:
    """Return whether `question` is ungrammatical ("in what year was it made in") or probably misparsed."""
    if question.preposition and (has_stranded_preposition(question) or find_inner_gap_index(question.rest)):
        return True
    if (
        question.question_word in ("when", "where")
        and join_words(question.rest[:1]) == "from"
        and find_inner_gap_index(question.rest)
    ):
        return True
    if question.form == "copula" and question.question_word == "when" and question.preposition:
        return True  # in "since when is it open", the subject-predicate boundary is ambiguous
    if question.question_word == "how much" and not question.noun and join_words(question.rest[:1]) == "than":
        return True
    if _has_malformed_wh_noun(question) or any(word.text == "or" for word in question.rest[-3:]):
        return True
    if any(is_preposition(word) and next_word.text == "," for word, next_word in pairwise(question.rest)):
        return True
    if question.form == "subject" and _has_ambiguous_main_verb(question):
        return True
    subject = question.subject
    if subject and subject[0].tag == "PRP" and not all(map(is_adverb, subject[1:])):
        return True
    if question.form == "copula":
        is_passive = subject[0].tag == "NNS" and any(word.tag == "VBN" for word in subject)
        is_predicate = subject[0].tag == "RB" or (subject[0].tag in ("VBN", "VBD") and bool(question.noun))
        is_predicate |= subject[0].lower.endswith("ed") and len(subject) > 1 and is_preposition(subject[1])
        is_predicate |= has_stranded_preposition(question) and (
            len(subject) == 3 and subject[1].tag[:2] == "VB"
        )
        return is_passive or is_predicate or subject[-1].text in ("mean", "like", "being")
    if question.form == "inverted" and (
        _has_malformed_subject(question) or _is_verb_inside_noun_phrase(question)
    ):
        return True
    if question.question_word != "what" or question.noun:
        return False
    # In "what is the name given to the bridge that Ada built", the participle is not the main verb.
    is_complex = (
        _has_contact_clause(subject) or " of " in join_words(subject) or " that " in join_words(question.rest)
    )
    may_be_copular = (
        question.form == "inverted"
        and join_words(question.auxiliary) in BE_FORMS
        and join_words(question.verb) not in NAMING_VERBS | {"known"}
    )
    return join_words(question.verb) in _EVENT_VERBS or (
        may_be_copular and is_complex and not (has_stranded_preposition(question) and len(question.rest) < 3)
    )


def _has_malformed_subject(question: ParsedQuestion) -> bool:
    """Return whether the parsed subject is truncated or is not a noun phrase."""
    subject, rest = question.subject, question.rest
    has_later_verb = (
        join_words(question.auxiliary) in BE_FORMS
        and rest[-2:-1]
        and rest[-2].tag == "VBN"
        and has_stranded_preposition(question)
    )
    is_adverbial = all(is_adverb(word) or word.text in ("less", "more") for word in subject)
    lacks_noun = all(word.tag in ("DT", "JJS") or is_adverb(word) for word in subject) and len(subject) > 2
    if has_later_verb or join_words(rest[:1]) == "and" or is_adverbial or lacks_noun:
        return True
    if join_words(subject) == "this" and rest and matches_verb_form(rest[0], "VB") and rest[0].tag != "IN":
        return True
    # In "which town had its bridge washed away", the bridge is the object.
    may_be_object = join_words(question.auxiliary) in HAVE_FORMS and subject[0].lower in _OBJECT_DETERMINERS
    return (may_be_object and question.question_word in ("what", "which", "who")) or join_words(
        subject[-2:-1]
    ) == "most"


def _is_verb_inside_noun_phrase(question: ParsedQuestion) -> bool:
    """Detect a parsed verb that belongs to a noun phrase: "during a joint sitting", "the mug being sold"."""
    subject, verb, auxiliary = question.subject, question.verb[0], join_words(question.auxiliary)
    may_be_subject = (
        question.question_word in ("what", "which", "who", "how many") and not question.preposition
    )
    if not may_be_subject or has_stranded_preposition(question) or auxiliary in DO_FORMS:
        return False
    if auxiliary in BE_FORMS:
        ends_in_prepositional_phrase = any(map(is_preposition, subject[-3:])) and subject[-1].text.islower()
        is_gerund = verb.tag == "VBG" and (ends_in_prepositional_phrase or subject[-1].tag == "JJ")
        return is_gerund or verb.text == "being"
    return auxiliary not in HAVE_FORMS and subject[0].tag == "VB"


def _has_ambiguous_main_verb(question: ParsedQuestion) -> bool:
    """Match "which threatened birds nest here" and "which firms besides Acme support cuts to pay"."""
    if question.question_word == "how many" and any(matches_verb_form(verb, "VBZ") for verb in question.verb):
        return True
    if not (question.verb and question.rest):
        return False
    verb, noun, rest = question.verb[0], question.noun, question.rest
    if not noun:
        has_later_verb = any(
            word.tag == "NNS" and next_word.tag == "VBP" for word, next_word in pairwise(rest)
        )
        has_later_verb |= any(word.text in BE_FORMS for word in rest[1:3])
        is_attributive = (
            matches_verb_form(verb, "VBN") and rest[0].tag in ("JJ", "NN", "NNS") and has_later_verb
        )
        return question.question_word == "which" or (question.question_word == "what" and is_attributive)
    follows_subject = (
        len(noun) > 1 and noun[-2].tag in ("NNP", "NNS", "NNPS") and matches_verb_form(noun[-1], "VB")
    )
    may_be_object = (
        matches_verb_form(verb, "VBZ") and bool(get_lemmas(verb.text, "NOUN")) and is_preposition(rest[0])
    )
    return follows_subject and may_be_object


def _has_malformed_wh_noun(question: ParsedQuestion) -> bool:
    noun = question.noun
    if not noun:
        return False
    if (
        noun[0].lower in ("'s", "else", "of")
        or noun[0].tag == "IN"
        or noun[-1].tag in ("DT", "IN", "PRP", ",")
    ):
        return True
    if _is_possessor_questioned(noun) or (question.form == "inverted" and is_adverb(noun[-1])):
        return True
    if question.question_word == "how many" and join_words(question.auxiliary) in ("is", "was", "has"):
        return True
    if question.form == "subject":
        verb = get_finite_verb(question)
        if _has_contact_clause(noun) or (is_plural(noun) and matches_verb_form(verb, "VBZ")):
            return True
    return any(word.text in DO_FORMS | BE_FORMS for word in noun)


def _is_possessor_questioned(wh_noun: Words) -> bool:
    """Match "which country's flag", whose answer is the possessor (a country), not the head noun."""
    return (
        any(is_common_noun(word) and next_word.tag == "POS" for word, next_word in pairwise(wh_noun[:4]))
        and find_head_word(wh_noun) == wh_noun[-1]
    )


def _has_contact_clause(phrase: Words) -> bool:
    """Detect a relative clause with no relativizer: "the film Ada" in "what was the film Ada starred in"."""
    return any(
        is_common_noun(word) and next_word.tag in ("NNP", "PRP", "DT") for word, next_word in pairwise(phrase)
    )
