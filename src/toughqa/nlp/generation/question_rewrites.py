"""Syntactic paraphrases of a question; each rewrite returns None if its result might be wrong."""

import re
from itertools import pairwise

from toughqa.nlp.analysis.questions import (
    CLAUSE_OPENERS,
    NAMING_VERBS,
    ParsedQuestion,
    Words,
    is_preposition,
    join_words,
)
from toughqa.nlp.analysis.verbs import (
    AUXILIARIES,
    BE_FORMS,
    DO_FORMS,
    HAVE_FORMS,
    get_lemmas,
    inflect_verb,
    matches_verb_form,
)
from toughqa.nlp.generation.word_order import format_predicate, get_finite_verb, has_final_adverb

# Verbs that take one object and read naturally in the passive.
_TRANSITIVE_VERB_PATTERN = re.compile(
    r"win|write|create|found|design|build|direct|produce|invent|discover|develop|lead|cause|publish|compose"
    r"|establish|defeat|kill|host|introduce|sign|sing|perform|replace|destroy|propose|influence|own|coin|record"
    r"|conquer|capture|invade|attack|rule|govern|control|buy|purchase|acquire|release|organize|sponsor|fund"
    r"|criticize|support|conduct|launch|approve|paint|translate|operate|use|inspire|command|issue|adopt"
)
_METALINGUISTIC_NOUN_PATTERN = re.compile(r"name|\b(?:term|word|title|meaning|abbreviation|acronym)\b")
_ADJUNCT_NOUN_PATTERN = re.compile(r"\b(?:year|century|decade|month|day|date|time|age|season|way)s?\b")
_MAX_WORDS_AFTER_VERB = 4  # with more words, a final "when" could attach to another constituent
_NOUN_PHRASE_TAGS = ("DT", "JJ", "NN", "CD", "POS", "PRP$")


def rewrite_as_passive(question: ParsedQuestion) -> str | None:
    """Return `question` in the passive voice, or None if the rewrite does not apply.

    "Who wrote the hymn?" becomes "By whom was the hymn written?"
    """
    if question.form == "inverted":
        return _passivize_object_question(question)
    if question.form != "subject" or not question.verb or not _is_noun_phrase(question.rest):
        return None
    verb, agent = question.verb[0], "whom" if question.question_word == "who" else _format_wh_phrase(question)
    lemma = next(
        (lemma for lemma in get_lemmas(verb.text, "VERB") if _TRANSITIVE_VERB_PATTERN.fullmatch(lemma)), None
    )
    head = _strip_of_complement(question.rest)[-1]
    if lemma is None or head.tag not in ("NN", "NNS", "NNP") or has_final_adverb(question.noun):
        return None
    if any(word.tag == "PRP$" or word.lower in ("most", "more", "no") for word in question.rest):
        return None
    if head.tag == "NNP" and head.text.endswith("s"):
        return None
    copula_forms = ("was", "were") if matches_verb_form(verb, "VBD") else ("is", "are")
    return _format_question(
        question,
        "by",
        agent,
        copula_forms[head.tag == "NNS"],
        join_words(question.rest),
        inflect_verb(lemma, "VBN"),
    )


def _passivize_object_question(question: ParsedQuestion) -> str | None:
    """Rewrite "What did Ada write?" as "What was written by Ada?" """
    auxiliary, verb, noun = question.auxiliary[0].text, question.verb[0].text, question.noun
    if (
        question.question_word not in ("what", "which", "how many")
        or question.preposition
        or auxiliary not in DO_FORMS
    ):
        return None
    if (
        not _TRANSITIVE_VERB_PATTERN.fullmatch(verb)
        or not _is_noun_phrase(question.subject)
        or _ADJUNCT_NOUN_PATTERN.search(join_words(noun))
    ):
        return None
    if (noun and not _is_noun_phrase(noun)) or not re.fullmatch(r"(?:in \d{4})?", join_words(question.rest)):
        return None
    is_plural = question.question_word == "how many" or (
        bool(noun) and _strip_of_complement(noun)[-1].tag in ("NNS", "NNPS")
    )
    copula = (("was", "were") if auxiliary == "did" else ("is", "are"))[is_plural]
    agent = f"by {join_words(question.subject)}"
    return _format_question(
        question,
        _format_wh_phrase(question),
        copula,
        inflect_verb(verb, "VBN"),
        agent,
        join_words(question.rest),
    )


def rewrite_name_question(question: ParsedQuestion) -> str | None:
    """Return `question` with another naming construction, or None if it does not ask for a name.

    "What is the name of the ship?" becomes "What is the ship called?"
    """
    if question.question_word != "what" or question.noun or question.preposition or not question.auxiliary:
        return None
    copula, subject = question.auxiliary[0].text, question.subject
    if question.form == "copula" and copula in ("is", "was") and join_words(subject[:3]) == "the name of":
        referent = subject[3:]
        if _is_noun_phrase(referent) and _strip_of_complement(referent)[-1].tag == "NN":
            return _format_question(question, "what", copula, join_words(referent), "called")
    if (
        copula in BE_FORMS
        and join_words(question.verb) == "called"
        and not question.rest
        and _is_noun_phrase(subject)
    ):
        return _format_question(question, "by what name", copula, join_words(subject), "known")
    return None


def rewrite_with_relative_clause(question: ParsedQuestion) -> str | None:
    """Return `question` with its clause as a relative clause, or None if the rewrite does not apply.

    "Which team won the cup?" becomes "Which was the team that won the cup?"
    """
    description = build_answer_description(question) if question.noun else None
    return description and _format_question(
        question, question.question_word, _select_singular_copula(question), description
    )


def build_answer_description(question: ParsedQuestion, is_person: bool = False) -> str | None:
    """Build a definite noun phrase that describes the answer, such as "the team that won the cup".

    Args:
        question: A "what", "which" or "who" question.
        is_person: Whether the answer is a person, which allows "the person who ...".

    Returns:
        The noun phrase, or None unless `question` asks for a single entity.
    """
    if question.question_word not in ("what", "which", "who") or question.preposition:
        return None
    if question.form == "copula":
        return _format_definite_subject(question)
    if question.form == "inverted" and not _has_final_gap(question):
        return None
    clause = _format_singular_predicate(question) if question.form == "subject" else _undo_inversion(question)
    noun = question.noun
    if join_words(noun).startswith(("percent", "proportion", "fraction", "portion", "share")):
        return None
    if clause and question.question_word == "who" and is_person and not noun:
        return f"the person who {clause}"
    if (
        clause
        and _is_noun_phrase(noun)
        and noun[0].tag[:2] in ("NN", "JJ")
        and _strip_of_complement(noun)[-1].tag == "NN"
    ):
        return f"the {join_words(noun)} that {clause}"
    return None


def _format_definite_subject(question: ParsedQuestion) -> str | None:
    subject = question.subject
    if question.noun or join_words(question.auxiliary) not in ("is", "was"):
        return None
    if join_words(subject[:3]) == "the name of":
        subject = subject[3:]
    if not _is_noun_phrase(subject, allow_any_preposition=True) or subject[0].text != "the":
        return None
    # "Who is the Sun King?" and "What is the term for X?" do not ask for the name of their subject.
    head = next((word for word, next_word in pairwise(subject) if is_preposition(next_word)), subject[-1])
    return (
        join_words(subject)
        if head.text.islower() and not _METALINGUISTIC_NOUN_PATTERN.search(join_words(subject))
        else None
    )


def move_wh_phrase_to_end(question: ParsedQuestion) -> str | None:
    """Return `question` with its wh-phrase in situ at the end, or None if the rewrite does not apply.

    "In what year did Ada move to Rome?" becomes "Ada moved to Rome in what year?"
    """
    if question.form == "copula":
        is_bare_wh_word = (
            question.question_word in ("what", "who") and not question.preposition and not question.noun
        )
        if question.question_word == "who" and join_words(question.subject[:1]) in ("a", "an"):
            return None
        if is_bare_wh_word and _is_noun_phrase(question.subject, allow_any_preposition=True):
            return _format_question(
                question, join_words(question.subject), join_words(question.auxiliary), question.question_word
            )
        return None
    clause = _undo_inversion(question)
    if clause is None or any(word.lower in CLAUSE_OPENERS or word.text == "," for word in question.rest):
        return None
    if question.preposition:
        if _has_final_preposition_or_particle(question) or question.preposition[0].lower == "of":
            return None
        return _format_question(question, clause, question.preposition[0].lower, _format_wh_phrase(question))
    if _has_time_wh_noun(question) and not _has_final_preposition_or_particle(question):
        return _format_question(question, clause, "in", _format_wh_phrase(question))
    if question.question_word in ("what", "which", "who", "how many", "how much") and _has_final_gap(
        question
    ):
        object_wh_phrase = "whom" if question.question_word == "who" else _format_wh_phrase(question)
        return _format_question(question, clause, object_wh_phrase)
    if (
        question.question_word in ("where", "when")
        and not question.noun
        and not _has_final_preposition_or_particle(question)
    ):
        return (
            _format_question(question, clause, question.question_word)
            if len(question.rest) <= _MAX_WORDS_AFTER_VERB and not has_final_adverb(question.rest)
            else None
        )
    return None


def rewrite_as_cleft(question: ParsedQuestion) -> str | None:
    """Return `question` as an it-cleft, or None if the rewrite does not apply.

    "Where did Ada live?" becomes "Where was it that Ada lived?"
    """
    if (
        question.question_word not in ("who", "what", "where", "when")
        or question.noun
        or question.preposition
    ):
        return None
    clause = _format_singular_predicate(question) if question.form == "subject" else _undo_inversion(question)
    return clause and _format_question(
        question, question.question_word, _select_singular_copula(question), "it that", clause
    )


def _format_question(question: ParsedQuestion, *segments: str) -> str:
    text = " ".join(filter(None, (join_words(question.lead), *segments)))
    return f"{text[0].upper()}{text[1:]}?"


def _format_wh_phrase(question: ParsedQuestion) -> str:
    return f"{question.question_word} {join_words(question.noun)}".strip()


def _select_singular_copula(question: ParsedQuestion) -> str:
    finite_verb = get_finite_verb(question)
    return (
        "was"
        if matches_verb_form(finite_verb, "VBD") or finite_verb.text in ("was", "were", "did", "had")
        else "is"
    )


def _format_singular_predicate(question: ParsedQuestion) -> str | None:
    """Return the predicate of `question`, or None unless its verb can agree with a singular subject."""
    if question.verb and not matches_verb_form(
        question.verb[0], *(("VBD", "VBZ") if question.rest else ("VBD",))
    ):
        return None
    if join_words(question.auxiliary) in ("are", "were", "have", "do"):
        return None
    return format_predicate(question)


def _undo_inversion(question: ParsedQuestion) -> str | None:
    """Return the words after the wh-phrase in declarative order, or None if the parse is unreliable."""
    subject = question.subject
    if question.form != "inverted" or not (
        _is_noun_phrase(subject, allow_any_preposition=True) or _is_pronoun(subject)
    ):
        return None
    auxiliary, verb = question.auxiliary[0].text, question.verb[0].text
    if any(word.text in AUXILIARIES for word in question.rest[:3]) and auxiliary in DO_FORMS:
        return None
    if auxiliary not in DO_FORMS and _is_verb_possibly_adjectival(question):
        return None
    if auxiliary in DO_FORMS:
        verb = verb if auxiliary == "do" else inflect_verb(verb, "VBD" if auxiliary == "did" else "VBZ")
    else:
        verb = f"{auxiliary} {verb}"
    separator = "" if question.rest and question.rest[0].start == question.verb[0].end else " "
    return f"{join_words(subject)} {verb}{separator}{join_words(question.rest)}".strip()


def _is_verb_possibly_adjectival(question: ParsedQuestion) -> bool:
    """Match "what is the mill being sold", "what was the saving grace" and "what has a ring tied to it"."""
    if question.verb[0].tag == "VBG" and question.question_word in ("what", "who") and question.rest:
        return not _has_final_preposition_or_particle(question)
    precedes_noun = any(word.tag in ("NN", "NNS") for word in question.rest[:1])
    return precedes_noun or (
        question.auxiliary[0].text in HAVE_FORMS and question.subject[0].text in ("a", "an")
    )


def _has_time_wh_noun(question: ParsedQuestion) -> bool:
    return join_words(question.noun) in ("year", "century", "decade", "month")


def _has_final_preposition_or_particle(question: ParsedQuestion) -> bool:
    return bool(question.rest) and (is_preposition(question.rest[-1]) or question.rest[-1].tag == "RP")


def _has_final_gap(question: ParsedQuestion) -> bool:
    """Return whether the gap of the wh-phrase is at the end of `question`."""
    if _has_final_preposition_or_particle(question):
        return True
    if question.rest or _ADJUNCT_NOUN_PATTERN.search(join_words(question.noun)):
        return False
    return question.auxiliary[0].text not in BE_FORMS or question.verb[0].text in NAMING_VERBS


def _is_pronoun(phrase: Words) -> bool:
    return len(phrase) == 1 and phrase[0].tag == "PRP"


def _is_noun_phrase(phrase: Words, allow_any_preposition: bool = False) -> bool:
    """Match nouns with their modifiers, joined by "of" or, with `allow_any_preposition`, any preposition."""
    if not phrase or not phrase[-1].tag.startswith(("NN", "CD")) or is_preposition(phrase[0]):
        return False
    return all(
        word.tag.startswith(_NOUN_PHRASE_TAGS)
        or word.lower in ("of", "'s")
        or (allow_any_preposition and is_preposition(word))
        for word in phrase
    )


def _strip_of_complement(phrase: Words) -> Words:
    return phrase[: next((index for index, word in enumerate(phrase) if word.text == "of"), len(phrase))]
