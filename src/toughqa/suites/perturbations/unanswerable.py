"""Make a question unanswerable by removing its evidence or replacing one of its entities."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from toughqa.example import Edit, Example
from toughqa.nlp.analysis.entities import (
    NAME_PARTICLES,
    NAME_TYPES,
    EntityType,
    Mention,
    extract_year,
    find_mentions,
    find_mentions_in_range,
    get_answer_entity_type,
)
from toughqa.nlp.analysis.evidence import extract_content_stems, find_evidence_sentence, overlaps_answer
from toughqa.nlp.analysis.referents import extract_proper_part, find_referents
from toughqa.nlp.analysis.sentences import Sentence, group_sentences_by_passage, split_sentences
from toughqa.nlp.generation.renaming import find_occurrences, is_renamable, replace_phrases
from toughqa.nlp.generation.substitutes import generate_substitute, generate_surname
from toughqa.nlp.lexicon.names import load_name_lexicon
from toughqa.nlp.lexicon.tokens import extract_stems, split_words
from toughqa.suites.generator import suite

_MIN_REMAINING_WORDS = 30
_MIN_REMAINING_FRACTION = 0.4
_KEY_STEM_COUNT = 2
_MAX_CANDIDATES = 8
_BACKWARD_REFERENCE = re.compile(
    r"\W*(?:\w+,? )?(?i:he|she|it|they|his|her|its|their|this|these|that|those|such|both|the latter)\b|[a-z]"
)
# Expressions that may allow one date to be derived from another.
_RELATIVE_TIME = re.compile(r"(?i)\b(?:same|next|following|that|previous) (?:year|day|month)|later|earlier")
# These questions depend on the whole passage, so no single sentence is all of their evidence.
_OPINION_QUESTION = re.compile(
    r"(?i)\b(?:how (?!many|much|long|old|far|often)|why|reason|think|feel|opinion|like|dislike|love|recommend"
    r"|describe|problem|issue|complain|wrong|good|bad|benefit|advantage|product|item|review|or\b)"
)
# After these words, an entity is an exclusion or a bound, and the question is answerable without it.
_EXCLUSION_OR_BOUND_WORD = re.compile(
    r"(?i)\b(?:besides?|other|another|else|aside|apart|addition|along|except|unlike|like|than|instead|outside"
    r"|according|before|after|since|until|prior|between|and)\b(?:\W+\w+){0,3}\W+$"
)
_OPEN_INTERVAL = re.compile(r"(?i)\b(?:since|from|until|by|after|before|as of|start\w*|beg[aiu]n\w*)\b")
_GENERALIZATION = re.compile(r"\b(?:other|all|most|many|every\w*|world\w*)\b")
_NAME_CONTINUATION = re.compile(
    rf"[-–/]|['’](?!s)\w|,? (?:and )?[A-Z0-9(]| (?:y|e|of|{'|'.join(sorted(NAME_PARTICLES))}) [A-Z]"
)


@suite("Unanswerable", "disappears", needs_english=True, name="evidence_removed")
def remove_evidence(example: Example, rng: Random) -> Iterator[Example]:
    """Every sentence that holds the answer or the question's key words is removed."""
    evidence, sentences = find_evidence_sentence(example), split_sentences(example.context)
    if not evidence or not (key_stems := _select_key_stems(example, evidence)):
        return
    removed = _select_sentences_to_remove(example, evidence, key_stems)
    remaining_text = " ".join(sentence.text for sentence in sentences if sentence not in removed)
    min_word_count = max(_MIN_REMAINING_WORDS, _MIN_REMAINING_FRACTION * len(example.context.split()))
    if len(remaining_text.split()) < min_word_count or remaining_text.endswith(":"):
        return
    passages = group_sentences_by_passage(example.context)
    if any(map(removed.issuperset, passages)):  # an empty passage would predict the label
        return
    if not _is_answerable_without_evidence(example, remaining_text):
        deletions = (edit for passage in passages for edit in _build_deletions(passage, removed))
        yield example.with_kind("none").edit(*deletions)


@suite("Unanswerable", "disappears", needs_english=True, name="entity_swap")
def swap_question_entity(example: Example, rng: Random) -> Iterator[Example]:
    """The question asks about a name or a year that the passage never mentions."""
    question, evidence = example.question, find_evidence_sentence(example)
    if not evidence or re.search(r"(?i)\b(?:not|or)\b|n['’]t", question):
        return
    candidates = _find_question_entities(example)
    rng.shuffle(candidates)
    for entity in candidates[:_MAX_CANDIDATES]:
        if _is_evidence_specific_to_entity(entity, example, evidence) and (
            replacement := _generate_absent_entity(entity, example, rng)
        ):
            new_question = replace_phrases(question, {entity.text: replacement})
            yield example.with_question(new_question).with_kind("none").with_tags(entity=entity.type)
            return


def _select_key_stems(example: Example, evidence: Sentence) -> set[str]:
    """Return the rarest stems that the question shares with `evidence`, or none if there are too few."""
    stems = sorted(extract_content_stems(example.question) & extract_stems(evidence.text))
    if len(stems) < _KEY_STEM_COUNT:
        return set()
    counts = Counter(stem for s in split_sentences(example.context) for stem in extract_stems(s.text))
    return set(sorted(stems, key=counts.__getitem__)[:_KEY_STEM_COUNT])


def _select_sentences_to_remove(example: Example, evidence: Sentence, key_stems: set[str]) -> set[Sentence]:
    """Return the sentences that repeat the answer or match the question, and those that refer to them."""
    question_stems = extract_content_stems(example.question)
    evidence_overlap = len(question_stems & extract_stems(evidence.text))
    texts = [answer.text for answer in example.answers]
    answer_stems = extract_content_stems(" ".join(texts)) - question_stems
    related_names = [name for text in texts for name in load_name_lexicon().related_names.get(text, ())]
    phrases = [phrase.lower() for phrase in (*texts, *related_names)]
    answer_type = get_answer_entity_type(example.question, example.context, example.answers[0])
    removed: set[Sentence] = set()
    is_removed = False
    for sentence in split_sentences(example.context):
        stems = extract_stems(sentence.text)
        is_removed = bool(
            overlaps_answer(sentence, example)
            or (answer_stems | key_stems) & stems
            or any(phrase in sentence.text.lower() for phrase in phrases)
            or (
                2 * len(question_stems & stems) >= evidence_overlap
                and _has_competing_answer(sentence, answer_type, example.question)
            )
            or (is_removed and _BACKWARD_REFERENCE.match(sentence.text))
        )
        if is_removed:
            removed.add(sentence)
    return removed


def _build_deletions(sentences: Sequence[Sentence], removed: set[Sentence]) -> Iterator[Edit]:
    """Delete each run of `removed` sentences with the whitespace before it, or after it if it is first."""
    runs = [list(run) for _, run in groupby(sentences, key=removed.__contains__)]
    for index, run in enumerate(runs):
        if run[0] in removed:
            yield (
                Edit(runs[index - 1][-1].end, run[-1].end, "")
                if index
                else Edit(run[0].start, runs[1][0].start, "")
            )


def _has_competing_answer(sentence: Sentence, answer_type: EntityType | None, question: str) -> bool:
    """Return whether `sentence` may have another answer of `answer_type`. Any text may, if it is None."""
    types = next((group for group in (NAME_TYPES, ("year", "date")) if answer_type in group), ("number",))
    return answer_type is None or any(
        m.type in types and m.text not in question for m in find_mentions(sentence.text)
    )


def _is_answerable_without_evidence(example: Example, remaining_text: str) -> bool:
    answer = example.answers[0]
    if not find_mentions_in_range(example.context, answer.start, answer.end):
        return bool(_OPINION_QUESTION.search(example.question))
    is_time = get_answer_entity_type(example.question, example.context, answer) in ("year", "date")
    return is_time and bool(_RELATIVE_TIME.search(remaining_text))


def _find_question_entities(example: Example) -> list[Mention]:
    """Return the passage's entities that the question repeats in any letter case, one mention for each.

    A name is reduced to its distinctive part. Title words are excluded: many questions contain them, so
    they would predict the answerable label.
    """
    words = set(split_words(example.question.lower())) - set(
        split_words(example.title.lower().replace("_", " "))
    )
    entities: dict[str, Mention] = {}
    for mention in find_referents(example):
        if words.isdisjoint(split_words(mention.text.lower())):
            continue
        if mention.type == "person":
            text: str | None = mention.text.split()[-1]
        elif year := extract_year(mention):
            text, mention = year.text, year
        elif mention.type in ("number", "year", "date"):
            continue
        else:
            is_whole_name = (
                mention.type == "organisation" or mention.text in load_name_lexicon().nationalities
            )
            is_whole_name |= bool(re.fullmatch("[A-Z]{3,6}", mention.text))
            text = extract_proper_part(mention.text) or (mention.text if is_whole_name else None)
        if text and words.issuperset(split_words(text.lower())):
            entities.setdefault(text, replace(mention, text=text))
    return list(entities.values())


def _is_evidence_specific_to_entity(entity: Mention, example: Example, evidence: Sentence) -> bool:
    """Return whether `evidence` is about `entity` specifically, so it says nothing about a substitute."""
    question = example.question
    if len(matches := find_occurrences(question, entity.text)) != 1:
        return False
    before, after = question[: matches[0].start()], question[matches[0].end() :]
    if (
        before.endswith(("-", "/"))
        or _EXCLUSION_OR_BOUND_WORD.search(before)
        or re.search(r"[A-Z]\w*, $", before)
    ):
        return False
    if entity.type == "year":
        times = [m for m in find_mentions(evidence.text) if m.type in ("year", "date")]
        return (
            before.lower().endswith(("in ", "the ", "of "))
            and not _NAME_CONTINUATION.match(after)
            and [time.text[-4:] for time in times] == [entity.text]
            and not _OPEN_INTERVAL.search(evidence.text)
        )
    if not is_renamable(entity.text, example) or find_occurrences(example.answers[0].text, entity.text):
        return False
    if entity.type == "person":
        return not _NAME_CONTINUATION.match(after)
    if load_name_lexicon().place_types.get(entity.text) in ("continent", "country with article"):
        return False  # a substitute may contain the place, or be an alias of it
    is_regional = entity.type == "place" or entity.text in load_name_lexicon().nationalities
    return not (is_regional and _GENERALIZATION.search(evidence.text))


def _generate_absent_entity(entity: Mention, example: Example, rng: Random) -> str | None:
    texts = (example.context, example.question)
    if entity.type == "person":  # any given name stays: a common one would also predict the label
        return generate_surname(entity.text, rng, texts)
    replacement = generate_substitute(entity.text, entity.type, rng, texts)
    # A nearby year could be derived from "two years later".
    is_near_year = replacement and entity.type == "year" and abs(int(replacement) - int(entity.text)) < 4
    return None if is_near_year else replacement
