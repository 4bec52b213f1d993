"""Statement frames: the text segments of a question's declarative form, with `GAP` for the answer."""

import re
from dataclasses import replace

from toughqa.nlp.analysis.phrases import is_plural
from toughqa.nlp.analysis.questions import CLAUSE_OPENERS, ParsedQuestion, Words, is_preposition, join_words
from toughqa.nlp.analysis.verbs import AUXILIARIES, BE_FORMS, DO_FORMS, MODALS, matches_verb_form
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.generation.answer_phrases import AnswerPhrase
from toughqa.nlp.generation.word_order import (
    GAP,
    PARTICLES,
    format_declarative_clause,
    format_predicate,
    get_finite_verb,
    has_stranded_preposition,
    has_wh_gap,
    insert_adverbial,
    insert_object_gap,
    is_adverb,
    is_single_noun_phrase,
    may_have_object_gap,
)
from toughqa.nlp.lexicon.numbers import SMALL_NUMBER_WORDS, UNITS

_DIMENSION_WH_PHRASES = ("how deep", "how high", "how tall", "how thick", "how wide")
_ATTRIBUTE_NOUNS = ("brand", "color", "colour", "material", "shape", "size")
_MISSING_OF_PATTERN = re.compile(
    r"^(brand|colou?r|kind|size|sort|type) (?!(?:of|and|or|name|names|range|scheme)\b)"
)
_BARE_TIME_ADVERBIAL_PATTERN = re.compile(r"(?:about|around|every) [0-9].*|.* (?:ago|later|earlier)")
_PARTITIVE_PATTERN = re.compile(r"other\b|(?:percent(?:age)?|portion|proportion|fraction|share) of")
_TIME_NOUN_PATTERN = re.compile(r"year|date|day|month|decade|century")
_NUMERAL_PATTERN = re.compile(
    r"(?i)\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|million|billion|half)\b"
)
_LOCATIVE_PREPOSITION_PATTERN = re.compile(
    "in|at|on|near|inside|outside|within|under|along|throughout|across"
)
_TEMPORAL_PREPOSITIONS = ("in", "on", "at", "during", "after", "before", "between", "around")
_MOTION_VERB_PATTERN = re.compile("go|moved?|travel|return|flee|send|sent|e?migrate|relocate|sail|fly")


def build_statement_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    """Build the declarative form of a question, with a gap for its answer.

    Args:
        question: The question to convert.
        answer: The phrase that will fill the gap; it determines prepositions and agreement.

    Returns:
        Text segments, of which one contains `GAP`, or None if no frame is known to be grammatical.
    """
    if question.form == "in_place":
        return _build_wh_in_situ_frame(question, answer)
    if question.question_word in ("what", "which", "who", "whom"):
        segments = _build_argument_frame(question, answer)
    elif question.question_word in ("how many", "how much"):
        segments = _build_quantity_frame(question, answer)
    else:
        segments = _build_adjunct_frame(question, answer)
    return segments and [join_words(question.lead), *segments]


def _build_wh_in_situ_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    preceding_word, gap = question.lead[-1], GAP
    if join_words(question.rest[:1]) in ("of", "than"):
        return None
    if question.question_word == "how many":
        if not _NUMERAL_PATTERN.search(answer.text):
            return None
        gap = _format_quantified_gap(question.noun, answer)
    elif question.question_word in ("when", "where") and not is_preposition(preceding_word):
        gap = _format_adverbial_gap(question, answer) or ""
    elif (
        question.question_word not in ("what", "which", "who", "whom", "when", "where", "how much")
        or not (is_preposition(preceding_word) or preceding_word.tag[:2] in ("VB", "CC"))
        or preceding_word.text in DO_FORMS | {"doing"}
    ):
        return None
    elif answer.is_modifier:
        gap = (
            f"{GAP} {answer.next_word}"
            if question.noun and question.noun[-1].lower == answer.next_word
            else ""
        )
    return [join_words(question.lead), gap, join_words(question.rest)] if gap else None


def _build_argument_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    """Build the frame for a "what", "which", "who" or "whom" question."""
    noun = tuple(word for word in question.noun if not is_adverb(word))
    preposition = join_words(question.preposition).lower()
    if question.form == "subject":
        if noun:
            return _build_cleft_frame(question, answer)
        return (
            None
            if answer.is_modifier or _has_number_disagreement(question, answer)
            else [GAP, join_words(question.noun), format_predicate(question)]
        )
    is_time_noun = len(noun) == 1 and _TIME_NOUN_PATTERN.fullmatch(noun[0].lower)
    if is_time_noun and not has_stranded_preposition(question) and answer.time_preposition:
        return insert_adverbial(
            question, f"{answer.time_preposition if preposition in ('', 'in', 'on') else preposition} {GAP}"
        )
    if question.form == "copula":
        return (
            insert_adverbial(question, f"{preposition} {GAP}")
            if preposition
            else _build_copular_frame(question, answer)
        )
    if noun:
        return _build_cleft_frame(question, answer)
    if preposition:
        return insert_adverbial(question, f"{preposition} {GAP}")
    return insert_object_gap(question, GAP) or (
        ["what", format_declarative_clause(question), _select_copula(question, plural=False), GAP]
        if question.question_word == "what"
        and may_have_object_gap(question)
        and not any(word.text in AUXILIARIES for word in question.rest)
        else None
    )


def _build_cleft_frame(
    question: ParsedQuestion, answer: AnswerPhrase, prefix: str = "the"
) -> list[str] | None:
    """Build a frame such as "the team that won was ...".

    It preserves the wh-phrase's noun, and does not need the position of the gap in the clause.
    """
    noun_length = len(question.noun)
    while noun_length and is_adverb(question.noun[noun_length - 1]):
        noun_length -= 1
    noun, adverb = question.noun[:noun_length], question.noun[noun_length:]
    if not noun or noun[0].tag == "DT":
        return None
    needs_gap = question.form == "inverted" and not question.preposition and prefix == "the"
    if needs_gap and not (has_wh_gap(question) or _TIME_NOUN_PATTERN.fullmatch(noun[-1].lower)):
        return None
    relativizer = f"{join_words(question.preposition).lower()} which" if question.preposition else "that"
    relative_clause = (
        format_predicate(question) if question.form == "subject" else format_declarative_clause(question)
    )
    antecedent = (
        join_words(noun)
        if is_preposition(noun[:2][-1])
        else _MISSING_OF_PATTERN.sub(r"\1 of ", join_words(noun))
    )
    is_plural_antecedent = prefix == "the" and (
        is_plural(tag_words(antecedent)) or noun[0].lower in SMALL_NUMBER_WORDS
    )
    is_singular_name = (
        answer.text.istitle() and "," not in answer.text and (" " in answer.text or answer.text[-1] != "s")
    )
    if is_plural_antecedent and is_singular_name and not answer.is_plural:
        return None
    return [
        prefix,
        antecedent,
        relativizer,
        join_words(adverb),
        _add_closing_comma(relative_clause),
        _select_copula(question, is_plural_antecedent),
        GAP,
    ]


def _build_copular_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    """Build a frame such as "the capital of Peru is ..." for a question in copula form."""
    subject, copula = question.subject, join_words(question.auxiliary)
    if (
        join_words(question.noun) in _ATTRIBUTE_NOUNS
        and is_single_noun_phrase(subject)
        and subject[0].tag != "PRP"
    ):
        is_complete_subject = not has_stranded_preposition(question) and subject[0].lower not in ("a", "an")
        if is_complete_subject and question.noun[0].text not in join_words(subject):
            return [
                "the",
                join_words(question.noun),
                "of",
                join_words(subject),
                _select_copula(question, plural=False),
                GAP,
            ]
    if membership_match := re.fullmatch(r"(.+?) ((?:an? )?(?:part|member) of)", join_words(subject)):
        return (
            [
                "the",
                join_words(question.noun),
                "that",
                membership_match[1],
                copula,
                membership_match[2],
                copula,
                GAP,
            ]
            if question.noun
            else None
        )
    if has_stranded_preposition(question) and not any(
        word.lower in CLAUSE_OPENERS or word.tag[:2] == "VB" for word in subject
    ):
        predicate_length = 2 if subject[-2:-1] and subject[-2].tag[:2] == "JJ" else 1
        # In "is Ada a professor at", the predicate starts at its article.
        predicate_length = next(
            (len(subject) - index for index in range(1, len(subject)) if _is_predicate_start(subject, index)),
            predicate_length,
        )
        return (
            [join_words(subject[:-predicate_length]), copula, join_words(subject[-predicate_length:]), GAP]
            if subject[:-predicate_length] and subject[-1].text != "of"
            else None
        )
    if (has_stranded_preposition(question) and subject[0].lower != "the") or (
        question.noun and answer.is_modifier
    ):
        return None
    if question.noun and _is_predicate_of_wh_noun(question):
        return _build_cleft_frame(replace(question, form="subject", subject=(), rest=subject), answer)
    if question.noun and any(_is_predicate_start(subject, index) for index in range(1, len(subject))):
        return None
    return [_add_closing_comma(join_words(subject)), copula, GAP] if is_single_noun_phrase(subject) else None


def _is_predicate_start(subject: Words, index: int) -> bool:
    return subject[index].text in ("a", "an", "the") and subject[index - 1].tag[:2] in ("NN", "PR")


def _is_predicate_of_wh_noun(question: ParsedQuestion) -> bool:
    """Return whether the words after the copula describe the wh-noun: "what share of the town is Greek"."""
    first_word = question.subject[0].lower
    return first_word in ("a", "an", "part", "home") or bool(
        _PARTITIVE_PATTERN.match(join_words(question.noun))
    )


def _add_closing_comma(phrase: str) -> str:
    """Append a comma if `phrase` ends in a parenthetical that the question mark terminated."""
    return phrase + "," * bool(re.fullmatch(r'[^,"]+, (?!.*\b(?:and|or)\b)[^,"]+', phrase))


def _build_quantity_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    """Build the frame for a "how many" or "how much" question."""
    if not _NUMERAL_PATTERN.search(answer.text) or answer.text.startswith("the "):
        return None
    if question.preposition and question.form == "inverted" and not question.noun:
        return insert_adverbial(question, f"{join_words(question.preposition).lower()} {GAP}")
    quantified_gap = (
        _format_quantified_gap(question.noun, answer) if question.question_word == "how many" else GAP
    )
    if question.form == "copula":
        first_word = question.subject[0]
        if first_word.text == "there":
            return ["there", join_words(question.auxiliary), quantified_gap, join_words(question.subject[1:])]
        return (
            _build_copular_frame(question, answer)
            if question.question_word == "how much" and not question.noun
            else None
        )
    if (
        question.form == "subject"
        and answer.is_number
        and question.question_word == "how many"
        and answer.text.lower() not in ("one", "1")
    ):
        return [quantified_gap, format_predicate(question)]
    if question.noun and question.noun[0].text not in ("more", "less", "fewer"):
        return _build_cleft_frame(
            question, answer, "the number of" if question.question_word == "how many" else "the amount of"
        )
    if question.noun or question.form == "subject":
        return None
    return insert_object_gap(question, GAP) or _build_money_cleft_frame(question, answer)


def _build_money_cleft_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    is_money = re.search("[$£€]", answer.text) and has_wh_gap(question)
    return (
        ["the amount that", format_declarative_clause(question), _select_copula(question, plural=False), GAP]
        if is_money
        else None
    )


def _format_quantified_gap(noun: Words, answer: AnswerPhrase) -> str:
    return f"{GAP} {join_words(noun)}".strip() if answer.is_number else GAP


def _build_adjunct_frame(question: ParsedQuestion, answer: AnswerPhrase) -> list[str] | None:
    """Build the frame for a question about an adjunct, such as "when", "where", "why" or "how long"."""
    if question.form == "subject" or question.noun:
        return None
    if question.preposition:
        return insert_adverbial(question, f"{join_words(question.preposition).lower()} {GAP}")
    if (
        question.question_word in ("when", "where")
        and has_stranded_preposition(question)
        and join_words(question.rest[-1:]) not in PARTICLES
    ):
        return (
            insert_object_gap(question, GAP)
            if question.form == "inverted"
            else _build_copular_frame(question, answer)
        )
    adverbial = _format_adverbial_gap(question, answer)
    if adverbial is not None:
        return insert_adverbial(question, adverbial)
    # The passage has no suitable preposition, so fall back to a cleft, which needs none.
    is_single_clause = question.form == "inverted" and not any(
        word.lower in CLAUSE_OPENERS for word in question.rest
    )
    is_name = answer.text.removeprefix("the ")[0].isupper() and not answer.is_modifier
    if question.question_word == "where" and is_single_clause and is_name and not answer.span_has_preposition:
        return [
            "the place where",
            format_declarative_clause(question),
            _select_copula(question, plural=False),
            GAP,
        ]
    return None


def _format_adverbial_gap(question: ParsedQuestion, answer: AnswerPhrase) -> str | None:
    """Return `GAP` with the preposition that the question word requires, or None if that is unknown."""
    passage_preposition = answer.preposition
    verb = join_words(question.verb)
    if question.question_word == "when":
        if _BARE_TIME_ADVERBIAL_PATTERN.fullmatch(answer.text.lower()) and not answer.span_has_preposition:
            return GAP
        is_temporal = passage_preposition in _TEMPORAL_PREPOSITIONS and (
            answer.span_has_preposition or passage_preposition in ("during", "between")
        )
        preposition = passage_preposition if is_temporal else answer.time_preposition
    elif question.question_word == "where":
        if _MOTION_VERB_PATTERN.fullmatch(verb):
            preposition = "to" if passage_preposition in ("to", "into") else ""
        else:
            preposition = (
                passage_preposition
                if _LOCATIVE_PREPOSITION_PATTERN.fullmatch(passage_preposition)
                else "in"
                if answer.is_location
                else ""
            )
    elif question.question_word == "why":
        preposition = passage_preposition if passage_preposition in ("because of", "due to") else ""
    elif question.question_word == "how":
        preposition = (
            passage_preposition
            if passage_preposition in ("by", "through", "via") and verb not in ("", "describe")
            else ""
        )
    elif question.question_word in ("how long", "how old") and _NUMERAL_PATTERN.search(answer.text):
        if question.question_word == "how long" and answer.is_number:
            return None
        if question.form == "copula" or verb == "last":
            return (
                f"{GAP} old"
                if question.question_word == "how old" and answer.text.split()[-1] in UNITS
                else GAP
            )
        is_duration = passage_preposition == "for" or (
            join_words(question.auxiliary) in BE_FORMS and answer.text.split()[-1] in UNITS
        )
        preposition = "for" if question.question_word == "how long" and is_duration and verb != "take" else ""
    elif question.question_word in _DIMENSION_WH_PHRASES and question.form == "copula":
        return f"{GAP} {question.wh[1].lower}" if re.fullmatch(r"[0-9.,]+ \w+", answer.text) else None
    else:
        return None
    return f"{preposition} {GAP}" if preposition else None


def _has_number_disagreement(question: ParsedQuestion, answer: AnswerPhrase) -> bool:
    """Return whether `answer`, as the subject, disagrees in number with the finite verb of `question`."""
    verb = get_finite_verb(question)
    if verb.text in ("are", "were", "have"):
        return not answer.is_plural
    is_plural_name = re.fullmatch(r"[\w-]+[^aeiosu]s", answer.text) and question.question_word == "what"
    return bool(answer.is_plural or is_plural_name) and (verb.text == "was" or matches_verb_form(verb, "VBZ"))


def _select_copula(question: ParsedQuestion, plural: bool) -> str:
    verb = get_finite_verb(question)
    if verb.text in ("was", "were") or (matches_verb_form(verb, "VBD") and verb.text not in MODALS):
        return "were" if plural else "was"
    return "are" if plural else "is"
