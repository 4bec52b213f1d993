"""Distractor sentences at four levels of word overlap with the question.

The highest level follows AddSent (Jia and Liang, 2017). Overlap is the fraction of the question's content
words that the sentence repeats, and is stored in the `overlap` tag. A question is used only if it yields
all four levels. They share one insertion offset, so that they differ only in overlap.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from random import Random

from toughqa.example import Example
from toughqa.nlp.analysis.entities import Mention, find_mentions
from toughqa.nlp.analysis.phrases import compute_word_overlap, is_content_word, lemmatize_word
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.generation.false_statements import generate_false_phrase, generate_false_statement
from toughqa.nlp.generation.insertion import find_insertion_offsets, insert_sentence
from toughqa.nlp.generation.question_normalization import normalize_question
from toughqa.nlp.generation.similar_entities import (
    apply_word_swap,
    find_compound_nouns,
    list_key_word_swaps,
    swap_question_word,
)
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.suites.generator import suite

_MIN_HIGH_OVERLAP = 1 / 2
_TARGET_MODERATE_OVERLAP = 1 / 2
_MAX_LOW_OVERLAP = 1 / 3
# "end" has a lower weight because, unlike the others, it is nearly always a valid position.
_POSITION_WEIGHTS = {"start": 2, "middle": 2, "end": 1}


@dataclass(frozen=True, slots=True)
class DistractorPlan:
    """The sentence for each overlap level, their shared insertion point and the highest's form."""

    sentences: dict[str, str]
    position: str
    offset: int
    high_form: str


@dataclass(frozen=True, slots=True)
class DistractorCandidate:
    """The `sentences` of one `form`. The first has high overlap, and each later one has one more swap."""

    form: str
    sentences: list[str]
    false_answer: str


@suite("Distractors", "stays", needs_english=True, name="distractor_high")
def add_high_overlap_distractor(example: Example, rng: Random) -> Iterator[Example]:
    """The question, with one name or key word changed, is stated or quoted with a false answer.

    The `form` tag is "statement", or "quotation" if the question cannot be converted. It is "denial" if no
    word can be changed: the sentence then quotes the question itself, and rejects the false answer.
    """
    return _insert_distractor(example, rng, "high")


@suite("Distractors", "stays", needs_english=True, name="distractor_moderate")
def add_moderate_overlap_distractor(example: Example, rng: Random) -> Iterator[Example]:
    """A sentence with a false answer repeats about half of the question's words.

    It is the high-overlap sentence with more words replaced, or else an aside from a template.
    """
    return _insert_distractor(example, rng, "moderate")


@suite("Distractors", "stays", needs_english=True, name="distractor_low")
def add_low_overlap_distractor(example: Example, rng: Random) -> Iterator[Example]:
    """A sentence with a false answer repeats at most a third of the question's words."""
    return _insert_distractor(example, rng, "low")


@suite("Distractors", "stays", needs_english=True, name="distractor_minimal")
def add_unrelated_sentence(example: Example, rng: Random) -> Iterator[Example]:
    """An unrelated sentence shares no content word with the question, and offers no answer."""
    return _insert_distractor(example, rng, "minimal")


def _insert_distractor(example: Example, rng: Random, overlap_level: str) -> Iterator[Example]:
    if plan := _plan_distractors(example, rng):
        sentence = plan.sentences[overlap_level]
        edited = insert_sentence(example, sentence, plan.position, plan.offset)
        if overlap_level == "high":
            edited = edited.with_tags(form=plan.high_form)
        yield edited.with_tags(
            position=plan.position, overlap=f"{compute_word_overlap(example.question, sentence):.2f}"
        )


def _plan_distractors(example: Example, rng: Random) -> DistractorPlan | None:
    if not (offsets_by_position := find_insertion_offsets(example)):
        return None
    # Each suite has a separate `rng`, so the shared offset is seeded by `example.id` alone.
    shared_rng = Random(example.id)
    [position] = shared_rng.choices(
        list(offsets_by_position), [_POSITION_WEIGHTS[position] for position in offsets_by_position]
    )
    offset = shared_rng.choice(offsets_by_position[position])
    normalized = example.with_question(normalize_question(example.question, example.context))
    for candidate in _generate_candidates(normalized, rng):
        if sentences := _select_sentences_by_overlap_level(candidate, example.question, rng):
            return DistractorPlan(sentences, position, offset, candidate.form)
    return None


def _generate_candidates(example: Example, rng: Random) -> Iterator[DistractorCandidate]:
    """Yield the forms of the high-overlap sentence, from the most natural to the most widely applicable."""
    lexicon, swaps = load_distractor_lexicon(), list_key_word_swaps(example, rng)
    if swaps and (statement := generate_false_statement(example, rng)):
        effective_swaps = [swap for swap in swaps if apply_word_swap(statement, swap) != statement]
        _, *statements = accumulate(effective_swaps, apply_word_swap, initial=statement)
        if statements:
            yield DistractorCandidate("statement", [s.text for s in statements], statement.answer)
    if not (answer := generate_false_phrase(example, rng)):
        return
    question = re.sub('["“”]', "'", example.question)
    effective_swaps = [swap for swap in swaps if swap_question_word(question, swap) != question]
    _, *swapped_questions = accumulate(effective_swaps, swap_question_word, initial=question)
    for form, templates, questions in (
        ("quotation", lexicon.reply_templates, swapped_questions),
        ("denial", lexicon.denial_templates, [question, *swapped_questions]),
    ):
        template = rng.choice(templates)
        if sentences := [_fill_template(template, answer, question=text) for text in questions]:
            yield DistractorCandidate(form, sentences, answer)


def _select_sentences_by_overlap_level(
    candidate: DistractorCandidate, question: str, rng: Random
) -> dict[str, str] | None:
    """Return one sentence per level, with overlap non-increasing from high to minimal, or None."""
    compute_overlap = cache(partial(compute_word_overlap, question))
    topics = _extract_question_topics(question)
    fillers = [filler for filler in load_distractor_lexicon().filler_sentences if not compute_overlap(filler)]
    if not (topics and fillers):
        return None
    high, *multi_swap_sentences = candidate.sentences
    off_topic = f"the {rng.choice(load_distractor_lexicon().nouns)}"
    asides = [
        _generate_aside_sentence(topic_subset, candidate.false_answer, rng)
        for topic_subset in (topics[:2], topics[:1], [off_topic])
    ]
    moderate_candidates = [
        s
        for s in multi_swap_sentences + asides
        if s != high and 0 < compute_overlap(s) <= compute_overlap(high)
    ]
    if compute_overlap(high) < _MIN_HIGH_OVERLAP or not moderate_candidates:
        return None
    moderate = min(
        moderate_candidates,
        key=lambda s: (
            compute_overlap(s) == compute_overlap(high),
            abs(compute_overlap(s) - _TARGET_MODERATE_OVERLAP),
        ),
    )
    low = next(
        (
            s
            for s in multi_swap_sentences + asides
            if compute_overlap(s) <= _MAX_LOW_OVERLAP and compute_overlap(s) < compute_overlap(moderate)
        ),
        None,
    )
    return {"high": high, "moderate": moderate, "low": low, "minimal": rng.choice(fillers)} if low else None


def _extract_question_topics(question: str) -> list[str]:
    """Return the specific nouns of `question`, then its names, then its vague nouns, or else its words."""
    nouns = [phrase[-1] for phrase in find_compound_nouns(question)]
    vague = [
        f"the {noun.text}" for noun in nouns if lemmatize_word(noun) in load_distractor_lexicon().vague_nouns
    ]
    specific = [
        f"the {noun.text}"
        for noun in nouns
        if lemmatize_word(noun) not in load_distractor_lexicon().vague_nouns
    ]
    names = [
        "the " * question[: m.start].lower().endswith("the ") + m.text
        for m in find_mentions(question)
        if m.type != "number" and not _is_adjectival_mention(m, question)
    ]
    quoted_words = [f'the word "{word.lower}"' for word in tag_words(question) if is_content_word(word)]
    return list(dict.fromkeys(specific + names + vague or quoted_words))


def _is_adjectival_mention(mention: Mention, question: str) -> bool:
    """Return whether `mention` is an adjective, as in "Republican presidents", and so not a topic."""
    last_word = [word for word in tag_words(question) if word.start < mention.end][-1]
    return last_word.tag == "JJ" or mention.text.endswith(("ican", "ese", "ish", "ic", "ern"))


def _generate_aside_sentence(topics: list[str], false_answer: str, rng: Random) -> str:
    template = rng.choice(load_distractor_lexicon().mention_templates)
    return _fill_template(template, false_answer, topic=" and ".join(topics))


def _fill_template(template: str, answer: str, **fields: str) -> str:
    return re.sub(r"\.\.$", ".", template.format(answer=answer, **fields))
