"""Exchange of two entities throughout a passage. It only relabels them, so an answer follows its position."""

import re
from collections.abc import Hashable, Iterator

from toughqa.example import Example
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, Mention, extract_year
from toughqa.nlp.analysis.evidence import join_question_and_evidence
from toughqa.nlp.analysis.name_similarity import has_same_position, is_same_kind
from toughqa.nlp.analysis.referents import PLACE_KIND_QUESTION, find_full_name, find_referents, is_group_name
from toughqa.nlp.analysis.rival_answers import is_distinguished_by_question
from toughqa.nlp.generation.person_exchange import pair_person_names
from toughqa.nlp.generation.renaming import (
    find_occurrences,
    has_stated_location,
    is_in_coordinated_list,
    is_renamable,
    is_renamable_person,
    is_renamable_place,
    list_demonyms,
)
from toughqa.nlp.generation.renumbering import extract_replaceable_number, has_unstated_comparison
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon, map_demonyms_to_places
from toughqa.nlp.lexicon.numbers import SMALL_NUMBER_WORDS, WEEKDAYS, parse_number
from toughqa.nlp.lexicon.tokens import split_words

_MAX_SWAP_CANDIDATES = 8
_MAX_QUANTITY_RATIO = 50
_PERSON_QUESTION = re.compile(r"(?i)^(?:\w+ )?whom?\b|\bwhom?\W*$")
_NUMBER_WORD = rf"\b(?i:{'|'.join(SMALL_NUMBER_WORDS)})\b"
_RANGE = re.compile(
    rf"(?:[0-9%]|{_NUMBER_WORD}) (?:to|and|or|until|(?:out )?of(?: the)?) (?:[$£€]?[0-9]|{_NUMBER_WORD})"
)


def generate_exchanges(answer: Mention, example: Example) -> Iterator[dict[str, str]]:
    """Yield the replacements that exchange `answer` with each interchangeable entity of `example`.

    The nearest entity is first, since it is the strongest distractor. Those in the question are last.
    """
    category = _get_category(answer, example)
    if _is_in_question(answer, example) or not _is_exchangeable(answer, example):
        return
    if answer.type in NUMERIC_TYPES and has_unstated_comparison(answer, example):
        return
    mentions = [m for m in find_referents(example) if m.type == answer.type and not extract_year(m)]
    mentions.sort(key=lambda mention: abs(answer.start - mention.start))
    nearest_by_text = {m.text: m for m in reversed(mentions)}
    candidates = [
        m
        for m in mentions
        if nearest_by_text.get(m.text) is m
        and m.text != answer.text
        and _get_category(m, example) == category
    ]
    for candidate in sorted(candidates[:_MAX_SWAP_CANDIDATES], key=lambda m: _is_in_question(m, example)):
        if (
            _is_exchangeable(candidate, example)
            and _is_wrong_answer(candidate, answer, example)
            and (replacements := _pair_forms(answer, candidate, example))
        ):
            yield replacements


def _extract_rare_words(mention: Mention) -> set[str]:
    """Return the words that may be a short form of `mention`: not "Warsaw" of "Warsaw Citadel"."""
    words = {word for word in split_words(mention.text) if word.istitle() and not is_common_word(word)}
    if mention.type not in ("name", "organisation"):
        return words
    place_names = load_name_lexicon().place_types
    return {word for word in words if word not in place_names and word not in map_demonyms_to_places()}


def _is_in_question(mention: Mention, example: Example) -> bool:
    return bool(find_occurrences(example.question, mention.text, *_extract_rare_words(mention)))


def _is_wrong_answer(candidate: Mention, answer: Mention, example: Example) -> bool:
    """Return whether `candidate` cannot answer the question as well as `answer`."""
    if any(find_occurrences(span.text, candidate.text) for span in example.answers):
        return False
    if not _is_in_question(candidate, example):
        return is_distinguished_by_question(answer, candidate, example)
    # The question is renamed too. In "Who taught Ada?", Ada is not the answer.
    if candidate.type == "person":
        name = find_full_name(candidate.text, find_referents(example))
        asks_for_person = bool(_PERSON_QUESTION.search(example.question))
        return asks_for_person and _is_standalone_name(example.question, name, *name.split())
    return (
        candidate.type in ("name", "organisation")
        and is_same_kind(answer, candidate, example.context)
        and _is_standalone_name(example.question, candidate.text)
    )


def _is_standalone_name(question: str, *forms: str) -> bool:
    """Return whether `question` has one of `forms`, and never next to a title or another name."""
    matches = find_occurrences(question, *forms)
    return bool(matches) and not any(
        re.search(r" [A-Z]\S* $", question[: match.start()]) or re.match(" [A-Z]", question[match.end() :])
        for match in matches
    )


def _get_category(mention: Mention, example: Example) -> Hashable:
    """Return what two mentions of one type must share to be interchangeable."""
    lexicon, context, text = load_name_lexicon(), example.context, mention.text
    match mention.type:
        case "person":
            return None
        case "number":  # the currency or the percent sign; a count must stay an integer
            unit = re.search("[$£€¥%]", re.sub("per ?cent", "%", text))
            return unit[0] if unit else "." in text and not text[-1].isalpha()
        case "date":
            return text in WEEKDAYS, len(text.split()), text[0].isdigit()
    has_article = context.endswith(("the ", "The "), 0, mention.start)
    if mention.type == "place":
        head_word = next((word for word in text.split() if word in lexicon.place_words), None)
        asks_for_kind = PLACE_KIND_QUESTION.search(example.question)
        return has_article, head_word, asks_for_kind and lexicon.place_types.get(text, "city")
    if is_group_name(text):
        return "group", text in lexicon.nationalities, text.endswith("s"), text.endswith(("ism", "ity"))
    is_quoted = context.endswith(('"', "“"), 0, mention.start)
    return has_article, is_quoted, text.isupper()


def _is_exchangeable(mention: Mention, example: Example) -> bool:
    context, text, referents = example.context, mention.text, find_referents(example)
    is_parenthesized = context.endswith("(", 0, mention.start)
    if mention.type in NUMERIC_TYPES:
        if is_parenthesized and context.startswith(" ", mention.end):  # a conversion: "a hectare (2.5 acres)"
            return False
        is_in_range = _RANGE.search(context, max(0, mention.start - 15), mention.end + 15)
        return not is_in_range and bool(extract_replaceable_number(mention, example))
    if is_parenthesized:  # an alias of the preceding name
        return False
    if mention.type == "person":
        name = find_full_name(text, referents)
        is_quoted = context.endswith(('"', "“"), 0, mention.start)  # an alias or a title
        return not is_quoted and is_renamable_person(name, example)
    if is_in_coordinated_list(mention, example):
        return False
    if mention.type == "place":
        # The demonyms stay, so they must not contradict the evidence.
        local_text = join_question_and_evidence(example)
        is_located = has_stated_location(text, example) or find_occurrences(
            local_text, *list_demonyms(text, example)
        )
        return not is_located and is_renamable_place(text, example)
    # A name that shares a rare word with another may have a short form, which the exchange would miss.
    rare_words = _extract_rare_words(mention)
    has_other_form = any(m.text != text and rare_words.intersection(split_words(m.text)) for m in referents)
    is_proper_name = not is_common_word(text)
    return is_proper_name and not has_other_form and is_renamable(text, example)


def _pair_forms(answer: Mention, candidate: Mention, example: Example) -> dict[str, str]:
    """Map the forms of `answer` and `candidate` to each other, or return `{}` if the two do not match."""
    if answer.type == "person":
        return pair_person_names(answer.text, candidate.text, example)
    if answer.type in ("name", "organisation") and not _has_asked_kind(candidate, answer, example.question):
        return {}
    if answer.type == "name" and not _has_similar_usage(answer, candidate, example.context):
        return {}
    if answer.type == "number":
        low, high = sorted(parse_number(mention.text) for mention in (answer, candidate))
        if (
            not low < high <= low * _MAX_QUANTITY_RATIO
            or answer.text[0].isupper() != candidate.text[0].isupper()
        ):
            return {}
    elif find_occurrences(candidate.text, answer.text) or find_occurrences(answer.text, candidate.text):
        return {}
    return {answer.text: candidate.text, candidate.text: answer.text}


def _has_asked_kind(candidate: Mention, answer: Mention, question: str) -> bool:
    """Return whether `candidate` has each word of `answer` that is lowercase in `question`: "court"."""
    kind_words = {word.lower() for word in split_words(answer.text) if word.istitle() and len(word) > 3}
    return kind_words.intersection(split_words(question)) <= set(split_words(candidate.text.lower()))


def _has_similar_usage(answer: Mention, candidate: Mention, text: str) -> bool:
    return (
        is_group_name(answer.text)
        or is_same_kind(answer, candidate, text)
        or has_same_position(answer, candidate, text)
    )
