"""Replace one entity throughout an example, to distinguish reading from memorization.

An entity in the answer is preferred. One in the question leaves the answer as it is, as in the invariance
tests of Ribeiro et al. (2020). The tag `answer` says which it was.
"""

from collections.abc import Callable, Iterator
from random import Random

from toughqa.example import BrokenAnswerError, Example
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, EntityType, Mention, extract_year
from toughqa.nlp.analysis.evidence import find_evidence_sentence
from toughqa.nlp.analysis.nested_places import find_nested_places
from toughqa.nlp.analysis.referents import (
    PLACE_KIND_QUESTION,
    extract_proper_part,
    find_full_name,
    find_referents,
)
from toughqa.nlp.generation.renaming import (
    find_occurrences,
    has_changed_answer,
    has_stated_location,
    infer_gender,
    is_in_coordinated_list,
    is_renamable,
    is_renamable_person,
    is_renamable_place,
    list_demonyms,
    rename_entities,
)
from toughqa.nlp.generation.renumbering import extract_replaceable_number, generate_same_rank_number
from toughqa.nlp.generation.substitutes import (
    derive_demonym,
    generate_fictional_name,
    generate_substitute,
    generate_surname,
)
from toughqa.nlp.lexicon.names import load_name_lexicon, map_demonyms_to_places
from toughqa.nlp.lexicon.tokens import split_words
from toughqa.suites.generator import suite

_MAX_CANDIDATES = 3  # from the answer, and from the question


@suite("Consistent edits", "changes", needs_english=True, name="person_swap")
def swap_person_name(example: Example, rng: Random) -> Iterator[Example]:
    """A person in the answer or the question gets another name throughout passage and question."""
    return _swap_first_entity(example, rng, _select_mentions(example, "person"), _rename_person)


@suite("Consistent edits", "changes", needs_english=True, name="place_swap")
def swap_place_name(example: Example, rng: Random) -> Iterator[Example]:
    """A place in the answer or the question gets another name, real or invented, throughout both texts."""
    # Of the untyped names, only demonyms stand for a place.
    demonyms = [m for m in find_referents(example) if m.type == "name" and m.text in map_demonyms_to_places()]
    mentions = _select_mentions(example, "place") + demonyms
    rows = list(_swap_first_entity(example, rng, mentions, _rename_place))
    yield from rows or _swap_first_entity(example, rng, find_nested_places(example), _rename_place)


@suite("Consistent edits", "changes", needs_english=True, name="number_swap")
def swap_number(example: Example, rng: Random) -> Iterator[Example]:
    """A number or a date in the answer or the question becomes another that keeps its rank."""
    return _swap_first_entity(example, rng, _select_mentions(example, *NUMERIC_TYPES), _replace_number)


def _select_mentions(example: Example, *entity_types: EntityType) -> list[Mention]:
    return [mention for mention in find_referents(example) if mention.type in entity_types]


def _swap_first_entity(
    example: Example,
    rng: Random,
    mentions: list[Mention],
    swap_entity: Callable[[Mention, Example, Random], Example | None],
) -> Iterator[Example]:
    answer, question_words = example.answers[0], set(split_words(example.question.lower()))
    answer_mentions = [m for m in mentions if answer.start < m.end and m.start < answer.end]
    question_mentions = [m for m in mentions if _is_in_question(m, question_words)]
    question_mentions.sort(key=lambda mention: abs(mention.start - answer.start))
    for mention in answer_mentions[:_MAX_CANDIDATES] + question_mentions[:_MAX_CANDIDATES]:
        try:
            row = swap_entity(mention, example, rng)
        except BrokenAnswerError:
            continue
        if row and (has_changed_answer(row, example) or row.question != example.question):
            yield row.with_tags(answer="changed" if has_changed_answer(row, example) else "same")
            return


def _is_in_question(mention: Mention, question_words: set[str]) -> bool:
    if mention.type == "person":
        return not question_words.isdisjoint(split_words(mention.text.lower()))
    text = (extract_year(mention) or mention).text
    if mention.type == "place":
        text = extract_proper_part(text) or text
    return question_words.issuperset(split_words(text.lower()))


def _rename_person(mention: Mention, example: Example, rng: Random) -> Example | None:
    """Replace the surname, also for relatives, and the given name if its gender is known."""
    name, texts = find_full_name(mention.text, find_referents(example)), (example.context, example.question)
    given_name, surname = name.split()[0], name.split()[-1]
    if not is_renamable_person(name, example):
        return None
    replacements = {surname: generate_surname(surname, rng, texts)}
    gender = infer_gender(name, example)
    # One word alone is more often a surname, unless it is a frequent given name.
    is_given_name = gender and (given_name != surname or name in load_name_lexicon().given_names[gender])
    if is_given_name and is_renamable(given_name, example):
        replacements[given_name] = generate_substitute(given_name, "person", rng, texts)
    return rename_entities(example, {old: new for old, new in replacements.items() if new})


def _rename_place(mention: Mention, example: Example, rng: Random) -> Example | None:
    old_name = map_demonyms_to_places().get(mention.text) or extract_proper_part(mention.text)
    texts = (example.context, example.question)
    if not old_name or not is_renamable_place(old_name, example):
        return None
    demonyms = list_demonyms(old_name, example)
    if _needs_geographic_knowledge(mention, [old_name, *demonyms], example):
        return None
    is_real = not demonyms and _can_use_real_place_name(old_name, example)
    new_name = (
        generate_substitute(old_name, "place", rng, texts)
        if is_real
        else generate_fictional_name(old_name, rng, texts)
    )
    if not new_name:
        return None
    replacements = {old_name: new_name} | {old: derive_demonym(new_name, old) for old in demonyms}
    row = rename_entities(example, replacements)
    return row and row.with_tags(name="real" if is_real else "invented")


def _replace_number(mention: Mention, example: Example, rng: Random) -> Example | None:
    number = extract_replaceable_number(mention, example)
    if not number or not (new_text := generate_same_rank_number(number, example, rng)):
        return None
    row = rename_entities(example, {number.text: new_text})
    return row and row.with_tags(entity=number.type)


def _needs_geographic_knowledge(mention: Mention, forms: list[str], example: Example) -> bool:
    """Return whether only world knowledge may link question and evidence, as "Iraq" and "Baghdad"."""
    if not find_occurrences(example.question, *forms):
        return is_in_coordinated_list(mention, example)
    evidence = find_evidence_sentence(example)
    if not evidence:
        return True
    return not find_occurrences(evidence.text, *forms) and any(
        other.type == "place" and evidence.start <= other.start < evidence.end
        for other in find_referents(example)
    )


def _can_use_real_place_name(place_name: str, example: Example) -> bool:
    """Return whether nothing else constrains the location, as "Glasgow, then Edinburgh" would."""
    kind, kind_match = (
        load_name_lexicon().place_types.get(place_name),
        PLACE_KIND_QUESTION.search(example.question),
    )
    if not kind or has_stated_location(place_name, example) or (kind_match and kind_match[1].lower() != kind):
        return False
    return {m.text for m in find_referents(example) if m.type == "place"} == {place_name}
