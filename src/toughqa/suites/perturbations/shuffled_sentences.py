"""Swap two adjacent sentences whose meaning does not depend on their order."""

import re
from collections.abc import Iterator
from itertools import takewhile
from random import Random

from toughqa.example import Edit, Example
from toughqa.nlp.analysis.evidence import overlaps_answer
from toughqa.nlp.analysis.sentences import Sentence, group_sentences_by_passage
from toughqa.nlp.analysis.verbs import AUXILIARIES, get_lemmas
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.tokens import split_words
from toughqa.suites.generator import suite

_BACKWARD_REFERENCE = re.compile(
    r"""\b(?:he|she|him|his|her|hers|it|they|them|theirs|this|these|those|such|there(?!\ (?:is|are))|here
      |former|latter|same|another|others?|also|too|again|however|thus|therefore|hence|then|later|earlier
      |afterwards?|subsequent(?:ly)?|consequently|meanwhile|moreover|furthermore|further|nevertheless
      |nonetheless|instead|otherwise|similar(?:ly)?|likewise|conversely|finally|eventually|next|following
      |previous(?:ly)?|thereafter|additional(?:ly)?|addition|result|examples?|instance|contrast|response
      |respectively|above|below|rest|remaining|soon|still|second(?:ly)?|third|turn|fact|indeed|accordingly
      |alternatively|(?:at|in|by|of|after|before|since|during|from|for)\ that|at\ the\ time
      |lastly|in\ total|as\ well(?!\ as))\b
      |^(?:and|but|or|so|yet|that|both|each|all|some|many|most|one|two|three|neither|either|even|now|plus
      |not|only|more|first|after|once|when)\b
      |^(?:\S+\ ){0,5}(?:its|their)\b  # later in a sentence, these usually refer to its subject
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A greeting, a sign-off or a postscript has a fixed position in a post.
_GREETING_OR_SIGN_OFF = re.compile(
    r"(?i)^(?:hi|hey|hello|howdy|greetings|dear|good (?:morning|afternoon|evening)|edit|update|p\.?s)\b"
    r"|\b(?:thanks?|cheers|tl;?dr|guys|title)\b"
)
_ORDER_DEPENDENT_QUESTION = re.compile(
    r"\b(?:first(?! \w+ (?:to|of|in)\b)"  # "the first ship to sink" does not depend on sentence order
    r"|second|third|last|final(?:ly)?|next|before|after|then|order(?! to)|prior|follow\w*|preced\w*"
    r"|previous\w*|later|earlier|mention\w*|list\w*|sentence|paragraph|passage)\b",
    re.IGNORECASE,
)
# Excludes a sentence truncated at an abbreviation such as "Rev.", or at the next list item's number.
_COMPLETE_SENTENCE = re.compile(r"[A-Z].{20,}(?:[a-z]{3}(?<!Capt|Prof)|[\d ,.–-]\d|\))\.")
_RUN_ON_SENTENCE = re.compile(r"[a-z][.!?]+[A-Z]|\.\.|\n")
_LOOKBACK_CHARACTERS = 1000  # maximum distance to an antecedent
_MAX_PHRASE_WORDS = 8


@suite("Same meaning", "stays", needs_english=True, name="shuffled_sentences")
def swap_adjacent_sentences(example: Example, rng: Random) -> Iterator[Example]:
    """Two neighbouring sentences change places, when neither they nor the next one lean on the order."""
    if _ORDER_DEPENDENT_QUESTION.search(example.question):
        return
    # A passage's first sentence is a title or introduces the topic, so it is never moved.
    pairs = [
        (sentences[index], sentences[index + 1])
        for sentences in group_sentences_by_passage(example.context)
        for index in range(1, len(sentences) - 1)
        if _is_swappable_pair(sentences[index : index + 3], example)
    ]
    evidence_pairs = [pair for pair in pairs if any(overlaps_answer(sentence, example) for sentence in pair)]
    if pairs:
        swapped = _swap_sentences(example, *rng.choice(evidence_pairs or pairs))
        yield swapped.with_tags(moved="evidence" if evidence_pairs else "other")


def _swap_sentences(example: Example, first: Sentence, second: Sentence) -> Example:
    """Move the sentence that has no answer across the other, so that answer offsets stay valid."""
    separator = example.context[first.end : second.start]
    if overlaps_answer(first, example):
        return example.edit(
            Edit(first.start, first.start, second.text + separator), Edit(first.end, second.end, "")
        )
    return example.edit(
        Edit(first.start, second.start, ""), Edit(second.end, second.end, separator + first.text)
    )


def _is_swappable_pair(window: list[Sentence], example: Example) -> bool:
    """Return whether the first two sentences of `window` can be swapped; a third is the one after them."""
    first, second = window[:2]
    if not all(_is_complete_sentence(s.text) for s in (first, second)) or any(
        _BACKWARD_REFERENCE.search(s.text) for s in window
    ):
        return False
    if any(_GREETING_OR_SIGN_OFF.search(s.text) for s in (first, second)) or _is_definition_before_use(
        first.text, second.text
    ):
        return False
    if len(window) > 2 and _has_definite_reference(window[2].text, f"{first.text} {second.text}"):
        return False
    if overlaps_answer(first, example) and overlaps_answer(second, example):
        return False
    if _find_numbers_shared_with_question(first.text, example) != _find_numbers_shared_with_question(
        second.text, example
    ):
        return False  # a date in one sentence may also apply to the next
    if any(
        a.start < boundary < a.end
        for a in example.answers
        for boundary in (first.start, first.end, second.end)
    ):
        return False
    preceding_text = example.context[max(first.start - _LOOKBACK_CHARACTERS, 0) : first.start]
    preceding_words = _extract_lowercase_words(preceding_text)
    first_nouns, second_nouns = _extract_anaphoric_nouns(first.text), _extract_anaphoric_nouns(second.text)
    return (
        preceding_text.count('"') % 2 == 0
        and preceding_text.rstrip()[-1:] in ("", ".")
        and first_nouns | second_nouns <= preceding_words
        and not (second_nouns - first_nouns) & _extract_lowercase_words(first.text)
        and not (_extract_proper_nouns(first.text) & _extract_proper_nouns(second.text)) - preceding_words
    )


def _is_definition_before_use(first: str, second: str) -> bool:
    """Return whether `first` defines a term in `second`, as in "A weir is a dam. Weirs are cheap"."""
    term = re.match(r"(?:An? )?((?:\w+ )?\w+) (?:is|are|was|refers)\b", first)
    return (
        term is not None and term[1].lower() in second.lower() and not term[1].startswith(("The ", "There"))
    )


def _has_definite_reference(text: str, preceding_text: str) -> bool:
    """Return whether a definite noun in `text`, such as "the choir", may refer to `preceding_text`."""
    # The tagger mistakes the verb of "The choir leads" for the noun, so the second word is checked too.
    return bool(
        {*_extract_anaphoric_nouns(text), *re.findall(r"^The ([a-z]+)", text)}
        & _extract_lowercase_words(preceding_text)
    )


def _extract_lowercase_words(text: str) -> set[str]:
    return set(split_words(text.lower()))


def _find_numbers_shared_with_question(text: str, example: Example) -> set[str]:
    return set(re.findall(r"\d+", text)) & set(re.findall(r"\d+", example.question))


def _is_complete_sentence(text: str) -> bool:
    is_balanced = text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "“”"))
    return (
        is_balanced
        and bool(_COMPLETE_SENTENCE.fullmatch(text))
        and not _RUN_ON_SENTENCE.search(text)
        and _has_subject_and_verb(text)
    )


def _has_subject_and_verb(text: str) -> bool:
    """Return False for a fragment such as "Works well.", whose subject is in the previous sentence."""
    first, *others = tag_words(text)
    starts_with_verb = first.lower in AUXILIARIES or (
        bool(get_lemmas(first.lower)) and first.tag.startswith("VB")
    )
    return not starts_with_verb and any(
        w.text in AUXILIARIES or w.tag in ("VBD", "VBZ", "VBP", "VBN") for w in others
    )


def _extract_proper_nouns(text: str) -> set[str]:
    return {word.lower for word in tag_words(text) if word.tag.startswith("NNP")}


def _extract_anaphoric_nouns(text: str) -> set[str]:
    """Return nouns that need an antecedent: "the bridge", but not "the Rhine" or "the mayor of Basel"."""
    tokens = tag_words(text)
    nouns = set()
    for index, word in enumerate(tokens):
        if word.lower == "the":
            following = tokens[index + 1 : index + _MAX_PHRASE_WORDS]
            phrase = (
                list(takewhile(lambda w: w.tag.startswith(("NN", "JJ", "CD")), following)) or following[:1]
            )
            has_of_complement = any(w.lower == "of" for w in following[len(phrase) :][:1])
            if phrase and phrase[-1].text.islower() and not has_of_complement:
                nouns.add(phrase[-1].lower)
    return nouns
