"""Rule-based parser for wh-questions, which rejects a question if its structure is ambiguous."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from toughqa.nlp.analysis.verbs import (
    AUXILIARIES,
    BE_FORMS,
    DO_FORMS,
    HAVE_FORMS,
    get_lemmas,
    matches_verb_form,
)
from toughqa.nlp.analysis.words import Word, tag_words

Words = tuple[Word, ...]
QuestionForm = Literal["subject", "inverted", "copula", "in_place"]

WH_WORDS = frozenset({"what", "which", "who", "whom", "whose", "when", "where", "why", "how"})
CLAUSE_OPENERS = WH_WORDS | {"that", "if", "because", "while", "although", "whether", "once"}
NAMING_VERBS = frozenset(
    {"called", "named", "nicknamed", "renamed", "termed", "titled", "considered", "dubbed"}
)
_PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they", "this", "one", "there"})
_MAX_WORD_COUNT = 40


@dataclass(frozen=True, slots=True)
class ParsedQuestion:
    """The constituents of a question in source order, without the question mark. Absent ones are empty.

    subject:  [Which] [team] [won] [the cup]
              wh, noun, auxiliary or verb, rest
    inverted: [In] [what] [year] [did] [Ada] [move] [to Rome]
              preposition, wh, noun, auxiliary, subject, verb, rest
    copula:   [What] [is] [the capital of Peru]
              preposition, wh, noun, auxiliary, subject
    in_place: [Ada moved to] [which] [city] [in 1840]
              lead, wh, noun, rest

    In the first three forms, `lead` is an introductory phrase such as "In 1840,". `wh` includes the word
    after "how". A preverbal adverb ("did Ada first move") ends `subject`, or `noun` in the subject form.
    """

    form: QuestionForm
    lead: Words = ()
    preposition: Words = ()
    wh: Words = ()
    noun: Words = ()
    auxiliary: Words = ()
    subject: Words = ()
    verb: Words = ()
    rest: Words = ()

    @property
    def question_word(self) -> str:
        """The lowercase text of `wh`, such as "who" or "how many"."""
        return join_words(self.wh).lower()


def join_words(phrase: Words) -> str:
    """Return the text of `phrase`, with one space between words that were not adjacent in the source."""
    tail = "".join(
        word.text if word.start == previous.end else f" {word.text}" for previous, word in pairwise(phrase)
    )
    return phrase[0].text + tail if phrase else ""


def is_preposition(word: Word) -> bool:
    """Return whether `word` is a preposition, as opposed to a subordinating conjunction."""
    return word.tag in ("IN", "TO") and word.lower not in CLAUSE_OPENERS


@lru_cache(maxsize=4096)
def parse_question(text: str) -> ParsedQuestion | None:
    """Return the constituents of the wh-question `text`, or None if it is unsupported or ambiguous."""
    words = tag_words(text.rstrip().rstrip("?. "))
    if not 2 <= len(words) <= _MAX_WORD_COUNT or any(word.text in "?!;:" for word in words):
        return None
    wh_indices = [i for i, word in enumerate(words) if word.lower in WH_WORDS]
    if not wh_indices or _has_coordinated_wh_word(words, wh_indices):
        return None
    for wh_index in wh_indices:
        start = wh_index - 1 if wh_index and is_preposition(words[wh_index - 1]) else wh_index
        is_clause_initial = start == 0 or words[start - 1].text == ","
        if (
            is_clause_initial
            and not _has_finite_verb(words[:start])
            and (question := _parse_wh_fronted(words[wh_index:]))
        ):
            if start < wh_index and question.form == "subject":
                return None
            return replace(question, lead=words[:start], preposition=words[start:wh_index])
    return _parse_wh_in_situ(words, wh_indices[-1]) if wh_indices[0] else None


def _has_coordinated_wh_word(words: Words, wh_indices: list[int]) -> bool:
    return any(words[i - 1].lower in ("and", "or") for i in wh_indices if i)


def _has_finite_verb(phrase: Words) -> bool:
    return any(word.text in AUXILIARIES or word.tag in ("VBD", "VBZ") for word in phrase)


def _split_wh_words(phrase: Words) -> tuple[Words, Words]:
    """Split `phrase` after its wh-word, or after both words of a pair such as "how many"."""
    wh_length = 2 if phrase[0].lower == "how" and phrase[1:] and phrase[1].lower not in AUXILIARIES else 1
    return phrase[:wh_length], phrase[wh_length:]


def _parse_wh_in_situ(words: Words, wh_index: int) -> ParsedQuestion | None:
    """Parse a question whose wh-word is not fronted, such as "Ada moved to which city"."""
    lead, (wh, after_wh) = words[:wh_index], _split_wh_words(words[wh_index:])
    has_verb = any(word.tag in ("VBD", "VBN", "VBZ", "VBP", "VB", "MD") for word in lead)
    if not has_verb or lead[0].lower in AUXILIARIES or lead[0].tag == "VB" or lead[-1].text == ",":
        return None
    if any(word.text in AUXILIARIES for word in after_wh[:4]) or (
        wh[0].lower in ("who", "when", "where") and after_wh
    ):
        return None
    noun_length = 0
    while noun_length < len(after_wh) and (
        after_wh[noun_length].tag[:2] in ("NN", "JJ", "CD") or after_wh[noun_length].text == "of"
    ):
        noun_length += 1
    if noun_length and after_wh[noun_length - 1].text == "of":
        noun_length -= 1
    if (
        after_wh[noun_length:]
        and not is_preposition(after_wh[noun_length])
        and after_wh[noun_length].lower not in ("when", ",")
    ):
        return None
    if wh[0].lower == "which" and not noun_length:
        return None
    return ParsedQuestion(
        "in_place", lead=lead, wh=wh, noun=after_wh[:noun_length], rest=after_wh[noun_length:]
    )


def _parse_wh_fronted(phrase: Words) -> ParsedQuestion | None:
    """Parse a `phrase` that starts with its wh-word."""
    wh, after_wh = _split_wh_words(phrase)
    first_verb_index = _find_first_verb_index(after_wh)
    if first_verb_index is None:
        return None
    noun, first_verb, rest = (
        after_wh[:first_verb_index],
        after_wh[first_verb_index],
        after_wh[first_verb_index + 1 :],
    )
    question = ParsedQuestion("subject", wh=wh, noun=noun)
    takes_noun = question.question_word in ("what", "which", "whose", "how many", "how much")
    if not takes_noun and any(word.tag != "RB" for word in noun):
        return None
    can_be_subject = takes_noun or question.question_word == "who"
    if first_verb.text not in AUXILIARIES:
        return replace(question, verb=(first_verb,), rest=rest) if can_be_subject else None
    if not rest or rest[0].lower == "n't":
        return None
    question = replace(question, auxiliary=(first_verb,), rest=rest)
    if _is_followed_by_predicate(first_verb, rest):
        return question if can_be_subject else None
    main_verb_index = (
        _find_participle_index(question)
        if first_verb.text in BE_FORMS | HAVE_FORMS
        else _find_bare_infinitive_index(rest)
    )
    if main_verb_index is not None:
        return replace(
            question,
            form="inverted",
            subject=rest[:main_verb_index],
            verb=(rest[main_verb_index],),
            rest=rest[main_verb_index + 1 :],
        )
    if first_verb.text in BE_FORMS:
        return replace(question, form="copula", subject=rest, rest=())
    return (
        question
        if first_verb.text in HAVE_FORMS and can_be_subject and not is_preposition(rest[-1])
        else None
    )


def _is_inside_noun_phrase(phrase: Words, index: int) -> bool:
    """Return whether the word before `index` requires a following noun."""
    if (
        index == 0
        or phrase[index - 1].lower in _PRONOUNS
        or (index > 1 and phrase[index - 1].text == "first" and _is_noun_or_pronoun(phrase[index - 2]))
    ):
        return False
    previous = phrase[index - 1]
    if previous.lower in ("'s", "most") or is_preposition(previous):
        return True
    return previous.tag in ("DT", "PRP$", "CC") or (
        previous.tag[:2] == "JJ" and previous.text.islower() and not get_lemmas(previous.text, "NOUN")
    )


def _is_noun_or_pronoun(word: Word) -> bool:
    return word.tag[:2] == "NN" or word.tag == "PRP"


def _find_first_verb_index(phrase: Words) -> int | None:
    """Return the index of the verb or auxiliary that follows the wh-phrase, or None if it is ambiguous."""
    clause_end = next((i for i, word in enumerate(phrase) if word.lower in CLAUSE_OPENERS), len(phrase))
    outside_noun_phrase = [i for i in range(clause_end) if not _is_inside_noun_phrase(phrase, i)]
    auxiliary_index = next((i for i in range(clause_end) if phrase[i].text in AUXILIARIES), None)
    if auxiliary_index is not None and phrase[auxiliary_index].text in DO_FORMS:
        return auxiliary_index
    if auxiliary_index and phrase[auxiliary_index - 1].text == "to":
        auxiliary_index = None
    candidates = [i for i in outside_noun_phrase if matches_verb_form(phrase[i], "VBD", "VBZ", "VBP")]
    tagged_verbs = [
        i for i in candidates if phrase[i].tag[:2] == "VB" and not _is_noun_modifier(phrase, i, candidates)
    ]
    if auxiliary_index is not None:
        return min(
            [
                auxiliary_index,
                *(i for i in tagged_verbs if i < auxiliary_index - 1 and not is_preposition(phrase[i + 1])),
            ]
        )
    present_tense_verbs = [i for i in candidates if _has_present_tense_agreement(phrase, i)]
    if tagged_verbs:
        earlier_verbs = [
            i for i in present_tense_verbs if i < tagged_verbs[0] and phrase[i + 1].tag in ("DT", "PRP$")
        ]
        return (earlier_verbs or tagged_verbs)[0]
    return present_tense_verbs[0] if len(present_tense_verbs) == 1 else None


def _has_present_tense_agreement(phrase: Words, verb_index: int) -> bool:
    follows_plural = verb_index > 0 and phrase[verb_index - 1].tag in ("NNS", "NNPS")
    return matches_verb_form(phrase[verb_index], "VBP" if follows_plural else "VBZ")


def _is_noun_modifier(phrase: Words, index: int, verb_indices: list[int]) -> bool:
    """Return whether a verb candidate belongs to the wh-phrase.

    Examples are "armed" in "which armed group won" and "sung" in "which song sung by Ada won".
    """
    if not matches_verb_form(phrase[index], "VBD"):
        return not _has_present_tense_agreement(phrase, index) or (
            index + 1 in verb_indices and phrase[index + 1].tag in ("VBD", "VBN")
        )
    later_verbs = [j for j in verb_indices if j > index and phrase[j].tag in ("VBD", "VBZ", "VBN")]
    if index + 1 == len(phrase):
        return False
    next_word = phrase[index + 1]
    return next_word.text == "by" or (
        index == 0 and next_word.tag in ("NN", "NNS") and any(j <= index + 3 for j in later_verbs)
    )


def _is_followed_by_predicate(auxiliary: Word, rest: Words) -> bool:
    """Return whether `rest` starts with a predicate, not a subject: "who was elected", "what can be done"."""
    rest = rest[next((i for i, word in enumerate(rest) if word.tag != "RB" or not word.text.islower()), 0) :]
    first_word = rest[0]
    if auxiliary.text not in BE_FORMS | HAVE_FORMS:
        verb_index = _find_bare_infinitive_index(rest)
        # In "what may increase cardiovascular risk", no subject ends before "risk".
        has_object = (
            verb_index and auxiliary.text not in DO_FORMS and rest[verb_index - 1].tag in ("JJ", "VB")
        )
        is_verb = has_object or (first_word.tag[:2] == "VB" and verb_index is None) or first_word.text == "be"
        return matches_verb_form(first_word, "VB") and bool(is_verb)
    if first_word.text in ("more", "most", "less", "least") and len(rest) > 2:
        return rest[1].tag in ("JJ", "RB") and is_preposition(rest[2])
    is_progressive = (
        matches_verb_form(first_word, "VBG") and len(rest) > 2 and rest[1].text in ("for", "to", "with")
    )
    if first_word.text == "been" or is_preposition(first_word) or is_progressive:
        return True
    precedes_noun = len(rest) > 1 and rest[1].tag in ("NN", "NNS", "JJ")
    if first_word.tag in ("VBN", "VBD", "VBG") and first_word.text.islower():
        return not (precedes_noun and any(word.tag in ("VBN", "VBD") for word in rest[2:5]))
    return (
        first_word.tag[:2] == "JJ"
        and first_word.text.islower()
        and (len(rest) == 1 or is_preposition(rest[1]))
    )


def _list_subject_end_indices(after_auxiliary: Words) -> list[int]:
    """List the indices at which a subject with no clause and no unclosed quote or parenthesis can end."""
    end_indices = []
    for i in range(1, len(after_auxiliary)):
        if after_auxiliary[i].lower in CLAUSE_OPENERS:
            break
        subject_text = join_words(after_auxiliary[:i])
        is_balanced = subject_text.count('"') % 2 == 0 and subject_text.count("(") == subject_text.count(")")
        if is_balanced and not _is_inside_noun_phrase(after_auxiliary, i):
            end_indices.append(i)
    return end_indices


def _find_bare_infinitive_index(after_auxiliary: Words) -> int | None:
    """Return the index of the main verb after "do" or a modal, or None if it is absent or ambiguous."""
    candidates = [
        i
        for i in _list_subject_end_indices(after_auxiliary)
        if matches_verb_form(after_auxiliary[i], "VB") and after_auxiliary[i].tag not in ("RB", "IN")
    ]
    if not candidates:
        return None
    first_candidate = candidates[0]
    following = after_auxiliary[first_candidate + 1 : first_candidate + 2]
    if after_auxiliary[first_candidate - 1].lower in _PRONOUNS or (
        following and following[0].tag in ("DT", "PRP$", "PRP", "TO")
    ):
        verb_index = first_candidate
    elif tagged_verbs := [i for i in candidates if after_auxiliary[i].tag[:2] == "VB"]:
        verb_index = tagged_verbs[0]
        if verb_index + 1 in tagged_verbs:
            return None
    elif len(candidates) == 1:
        verb_index = first_candidate
    elif candidates[1:] == [first_candidate + 1] and after_auxiliary[first_candidate - 1].tag in ("JJ", "NN"):
        verb_index = first_candidate + 1
    else:
        return None
    return None if _has_finite_verb(after_auxiliary[1:verb_index]) else verb_index


def _find_participle_index(question: ParsedQuestion) -> int | None:
    """Return the index of the main verb in `question.rest` after "be" or "have", or None if there is none."""
    rest = question.rest
    participle_tags = ("VBN", "VBG") if question.auxiliary[0].text in BE_FORMS else ("VBN",)
    candidates = [
        i
        for i in _list_subject_end_indices(rest)
        if matches_verb_form(rest[i], *participle_tags) and rest[i].tag[:2] == "VB"
    ]
    candidates = [
        i
        for i in candidates
        if rest[i - 1].text not in ("be", "have")
        and rest[i].text not in ("following", "according", "including", "regarding")
    ]
    if not candidates:
        return None
    naming_verbs = [
        i
        for i in candidates
        if rest[i].text in NAMING_VERBS
        and (i + 1 == len(rest) or is_preposition(rest[i + 1]) or rest[i + 1].lower in CLAUSE_OPENERS)
    ]
    if naming_verbs:
        return naming_verbs[-1]
    if len(candidates) > 1 and candidates[-1] == len(rest) - 1 and candidates[-2] < candidates[-1] - 2:
        return candidates[-1]  # "where is the hall named after Ada located"
    if question.question_word in ("what", "who", "which") and not question.noun:
        # "What is the name given to X" has no gap after its participle; "what is X made of" has.
        has_stranded_preposition = is_preposition(rest[-1]) or any(
            is_preposition(a) and is_preposition(b) for a, b in pairwise(rest[candidates[0] :])
        )
        following = rest[candidates[0] + 1 :][:1]  # "what is the trouble with the old roasting tin"
        is_progressive = rest[candidates[0]].tag == "VBG" and not any(
            w.tag in ("NN", "NNS") for w in following
        )
        if not has_stranded_preposition and question.auxiliary[0].text in BE_FORMS and not is_progressive:
            return None
    return candidates[0]
