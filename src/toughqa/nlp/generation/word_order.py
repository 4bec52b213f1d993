"""Declarative word order for a parsed question, and the position of the gap left by its wh-phrase."""

from dataclasses import replace
from itertools import pairwise

from toughqa.nlp.analysis.phrases import find_head_word
from toughqa.nlp.analysis.questions import (
    CLAUSE_OPENERS,
    NAMING_VERBS,
    ParsedQuestion,
    Words,
    is_preposition,
    join_words,
)
from toughqa.nlp.analysis.verbs import BE_FORMS, DO_FORMS, get_lemmas, inflect_verb, matches_verb_form
from toughqa.nlp.analysis.words import Word

GAP = "\0"  # placeholder for the answer in a statement frame
PARTICLES = ("up", "out", "off", "down")
_EMBEDDED_CLAUSE_MARKERS = CLAUSE_OPENERS | BE_FORMS | {",", "i", "he", "she", "we", "they"}
_TAG_BY_DO_FORM = {"did": "VBD", "does": "VBZ", "do": "VB"}
_DITRANSITIVE_VERBS = frozenset({"award", "awarded", "call", "give", "given", "grant", "granted", "offer"})


def format_declarative_clause(question: ParsedQuestion) -> str:
    """Return the clause of the inverted `question` in declarative order, without its wh-phrase.

    For example, "did Ada first move" becomes "Ada first moved".
    """
    subject, auxiliary, verb = question.subject, join_words(question.auxiliary), join_words(question.verb)
    subject_length = len(subject)
    while subject_length > 1 and is_adverb(subject[subject_length - 1]):
        subject_length -= 1
    adverb = join_words(subject[subject_length:])
    if auxiliary in DO_FORMS and adverb != "not":
        auxiliary, verb = "", inflect_verb(verb, _TAG_BY_DO_FORM[auxiliary])
    return " ".join(
        filter(
            None, [join_words(subject[:subject_length]), auxiliary, adverb, verb, join_words(question.rest)]
        )
    )


def get_finite_verb(question: ParsedQuestion) -> Word:
    """Return the auxiliary of `question`, or its main verb if it has no auxiliary."""
    return (question.auxiliary or question.verb)[0]


def format_predicate(question: ParsedQuestion) -> str:
    """Return the auxiliary, the verb and the remaining words of `question` as one string."""
    return join_words(question.auxiliary + question.verb + question.rest)


def insert_adverbial(question: ParsedQuestion, adverbial: str) -> list[str] | None:
    """Build a statement frame that adds an adverbial to the clause of a question.

    Args:
        question: A question in inverted or copula form.
        adverbial: `GAP`, with its preposition if it needs one.

    Returns:
        The frame's segments, or None if the adverbial has no unambiguous position.
    """
    if question.form == "copula":
        subject = question.subject
        clause_index = next(
            (index for index, word in enumerate(subject) if word.lower == "when"), len(subject)
        )
        if (
            not clause_index
            or not is_single_noun_phrase(subject[:clause_index])
            or _has_trailing_predicate(subject[:clause_index])
        ):
            return None
        return [
            join_words(subject[:clause_index]),
            join_words(question.auxiliary),
            adverbial,
            join_words(subject[clause_index:]),
        ]
    if any(word.lower in _EMBEDDED_CLAUSE_MARKERS for word in question.rest):
        # Front the adverbial: in final position it would attach to the embedded clause.
        return (
            [f"{adverbial},", format_declarative_clause(question)]
            if adverbial != GAP and join_words(question.verb) not in ("say", "think", "believe")
            else None
        )
    return [format_declarative_clause(question), adverbial]


def _has_trailing_predicate(subject: Words) -> bool:
    """Detect a predicate parsed into `subject`: "when was the mill rebuilt", "when was Ada a judge"."""
    is_participle = subject[-1].text.islower() and subject[-1].tag in ("VBN", "VBD")
    return is_participle or any(
        word.tag[:2] == "NN" and next_word.tag == "DT" for word, next_word in pairwise(subject)
    )


def insert_object_gap(question: ParsedQuestion, gap: str) -> list[str] | None:
    """Build a statement frame with the gap after a stranded preposition, or after a verb with no object.

    Args:
        question: A question in inverted form.
        gap: The text to insert in object position.

    Returns:
        The frame's segments, or None if the object position is uncertain.
    """
    rest, verb = question.rest, question.verb[0]
    if has_stranded_preposition(question) or (
        verb.text in ("call", "name")
        and rest
        and find_head_word(rest) == rest[-1]
        and rest[-1].tag[:2] == "NN"
    ):
        return [format_declarative_clause(question), gap]
    if rest and rest[-1].tag == "VBG":
        return None
    gap_index = find_inner_gap_index(rest)
    follows_verb = not rest or (rest[0].tag == "IN" and rest[0].text not in ("that", "of", "out"))
    if not gap_index and not (follows_verb and may_have_object_gap(question)):
        return None
    return [
        format_declarative_clause(replace(question, rest=rest[:gap_index])),
        gap,
        join_words(rest[gap_index:]),
    ]


def find_inner_gap_index(words: Words) -> int:
    """Return the index in `words` between two prepositions ("work with in 1840"), or 0 if there is none."""
    for index, (word, next_word) in enumerate(pairwise(words), start=1):
        starts_adjunct = next_word.tag in ("IN", "TO") or next_word.lower == "when"
        if (
            is_preposition(word)
            and word.text not in (*PARTICLES, "than")
            and starts_adjunct
            and next_word.text != "of"
        ):
            return index
    return 0


def may_have_object_gap(question: ParsedQuestion) -> bool:
    """Return whether the verb of `question` can have an object gap.

    A passive verb cannot, unless it is a naming verb such as "called".
    """
    verb = question.verb[0]
    is_passive = question.auxiliary[0].text in BE_FORMS and not matches_verb_form(verb, "VBG")
    return (not is_passive or verb.text in NAMING_VERBS) and not any(
        word.text in ("do", "doing") for word in question.rest
    )


def has_stranded_preposition(question: ParsedQuestion) -> bool:
    """Return whether `question` ends with a preposition."""
    final_words = question.rest or question.verb or question.subject
    return is_preposition(final_words[-1])


def is_single_noun_phrase(subject: Words) -> bool:
    """Return whether `subject` is one noun phrase, with no predicate after it ("the bridge famous for")."""
    head = find_head_word(subject)
    return subject[0].lower != "there" and (
        head.tag[:2] in ("NN", "CD", "PR")
        or head.lower == "one"
        or not head.text.islower()
        or (head.tag[:2] == "VB" and bool(get_lemmas(head.lower, "NOUN")))
    )


def is_adverb(word: Word) -> bool:
    """Return whether `word` is a lowercase adverb or "first"."""
    return word.text.islower() and (word.tag == "RB" or word.text == "first")


def has_final_adverb(phrase: Words) -> bool:
    """Return whether `phrase` ends with an adverb, "first" or "last"."""
    return any(word.tag == "RB" or word.text in ("first", "last") for word in phrase[-1:])


def has_wh_gap(question: ParsedQuestion) -> bool:
    """Return whether the clause of the inverted `question` has a gap for its wh-phrase.

    False for "what film festival did Ada show the film", which omits a preposition.
    """
    rest = question.rest
    if (
        has_stranded_preposition(question)
        or find_inner_gap_index(rest)
        or question.verb[0].text in _DITRANSITIVE_VERBS
    ):
        return True
    has_object = (
        bool(rest) and rest[0].tag in ("DT", "NNP", "PRP", "PRP$") and join_words(rest[1:2]) != "most"
    )
    return any(word.tag[:2] == "VB" for word in rest) or (may_have_object_gap(question) and not has_object)
