"""Sentences that resemble an answer to a question, and are about something else.

Unlike the distractor suites, these need no parse of the question, and take names and false answers from the
user's other rows (Wang and Bansal, 2018). A clumsy sentence costs a training nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from random import Random
from typing import NamedTuple

from toughqa.example import Answer, Example
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, find_mentions
from toughqa.nlp.analysis.phrases import is_common_noun
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.generation.false_answers import generate_false_answer
from toughqa.nlp.generation.insertion import find_insertion_offsets, insert_sentence
from toughqa.nlp.generation.rough_statements import convert_without_parse, get_question_word
from toughqa.nlp.generation.similar_entities import (
    WordSwap,
    apply_word_swap,
    list_key_word_swaps,
    swap_question_word,
)
from toughqa.nlp.generation.statements import Statement, generate_statements
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.tokens import split_words
from toughqa.scoring.metrics import score_answer
from toughqa.suites.generator import Generator
from toughqa.suites.suite import DISTRACTOR_FAMILY

_MAX_ANSWER_WORDS = 5
_DRAW_COUNT = 5
MAX_POOL_SIZE = 3000  # every question in the pool is parsed
_POSITION_WEIGHTS = {"start": 4, "middle": 2, "end": 3}  # the start is the hardest to learn


class CompetingFact(NamedTuple):
    """Two rows with the added sentence: `row` keeps its question, and `fact_row` asks about the sentence.

    Unless the question `is_parsed`, the sentence may not state the answer of `fact_row`.
    """

    row: Example
    fact_row: Example
    is_parsed: bool


class CompetingFacts:
    """Draws its names and false answers from the first `MAX_POOL_SIZE` rows of `pool`."""

    def __init__(self, pool: Sequence[Example]) -> None:
        self._pool = pool[:MAX_POOL_SIZE]

    def add_fact(self, example: Example, rng: Random) -> Iterator[Example]:
        """Yield `example` with one such sentence, as `rng` decides, unless no word can be swapped."""
        if fact := self.generate_fact(example, rng):
            yield fact.row

    def ask_about_fact(self, example: Example, rng: Random) -> Iterator[Example]:
        """Like `add_fact` for `example` and `rng`, but the question asks about the added sentence."""
        if (fact := self.generate_fact(example, rng)) and fact.is_parsed:
            yield fact.fact_row

    def generate_fact(self, example: Example, rng: Random) -> CompetingFact | None:
        """Like `add_fact` for `example` and `rng`, with the question that the added sentence answers."""
        parsed = next(iter(generate_statements(example)), None)
        statement = parsed or convert_without_parse(example.question, example.answers[0].text)
        false_answer = _find_unused_text(self._draw_false_answers(example, statement, rng), example)
        if not (false_answer and (swaps := self._draw_swaps(example, statement, rng))):
            return None
        statement = reduce(apply_word_swap, swaps, statement.with_answer(false_answer))
        offsets = {"start": [0]} | find_insertion_offsets(example)
        (position,) = rng.choices(list(offsets), [_POSITION_WEIGHTS[position] for position in offsets])
        offset = rng.choice(offsets[position])
        row = insert_sentence(example, statement.text, position, offset)
        start = row.context.index(statement.text, offset) + len(statement.before)
        fact_row = row.with_question(reduce(swap_question_word, swaps, example.question)).with_answers(
            Answer(row.context[start : start + len(statement.answer)], start)
        )
        return CompetingFact(row.with_tags(position=position), fact_row, parsed is not None)

    def swap_words(self, example: Example, rng: Random) -> str | None:
        """Return the question of `example` with names or key words changed by `rng`, if it has any."""
        swaps = self._draw_swaps(example, Statement(example.question, "", ""), rng)
        return reduce(swap_question_word, swaps, example.question) if swaps else None

    @cached_property
    def _answers_by_type(self) -> dict[tuple[str, bool, bool], list[str]]:
        answers = defaultdict(list)
        for example in self._pool:
            if example.answers and len(example.answers[0].text.split()) <= _MAX_ANSWER_WORDS:
                answers[_get_answer_type(example)].append(example.answers[0].text)
        return answers

    @cached_property
    def _names_by_type(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = defaultdict(list)
        for example in self._pool:
            for mention in find_mentions(example.question):
                if mention.type not in NUMERIC_TYPES:
                    names[mention.type].append(mention.text)
        return names

    def _draw_swaps(self, example: Example, statement: Statement, rng: Random) -> list[WordSwap]:
        swaps, antonyms = (
            [swap for swap in candidates if apply_word_swap(statement, swap) != statement]
            for candidates in (self._list_swaps(example, rng), _list_antonym_swaps(example.question))
        )
        # An antonym alone is the hardest change to notice, and few questions have one.
        if antonyms and (not swaps or rng.random() < 0.5):
            return [rng.choice(antonyms)]
        return rng.sample(swaps, rng.randint(1, len(swaps))) if swaps else []

    def _draw_false_answers(self, example: Example, statement: Statement, rng: Random) -> Iterator[str]:
        """Mixed sources, so that no vocabulary marks a sentence as false."""
        answers = self._answers_by_type[_get_answer_type(example)]
        for _ in range(_DRAW_COUNT):
            is_drawn = answers and rng.random() < 0.5
            answer = rng.choice(answers) if is_drawn else generate_false_answer(statement, example, rng)
            if answer and score_answer(example, answer).is_failure:
                yield answer
        yield rng.choice(load_distractor_lexicon().singular_answers)

    def _list_swaps(self, example: Example, rng: Random) -> list[WordSwap]:
        type_by_name = {mention.text: mention.type for mention in find_mentions(example.question)}
        swaps = []
        for swap in list_key_word_swaps(example, rng):
            names = self._names_by_type[type_by_name.get(swap.old, "")]
            drawn = rng.choices(names, k=_DRAW_COUNT) if names and rng.random() < 0.7 else []
            swaps.append(WordSwap(swap.old, _find_unused_text(drawn, example) or swap.new))
        if swaps:
            return swaps
        # The first noun is often the type of the answer, as in "which river".
        nouns = [word for word in tag_words(example.question)[2:] if is_common_noun(word)]
        lexicon = load_distractor_lexicon().nouns
        return [
            WordSwap(word.text, noun + "s" * (word.tag == "NNS"))
            for word in nouns[-2:]
            if (noun := _find_unused_text(rng.choices(lexicon, k=_DRAW_COUNT), example))
        ]


def _list_antonym_swaps(question: str) -> list[WordSwap]:
    antonyms, words = load_distractor_lexicon().loose_antonyms, split_words(question)
    return [
        WordSwap(word, antonyms[word]) for word in words if word in antonyms and antonyms[word] not in words
    ]


def _get_answer_type(example: Example) -> tuple[str, bool, bool]:
    text = example.answers[0].text
    return get_question_word(example.question), any(map(str.isdigit, text)), text.islower()


def _find_unused_text(candidates: Iterable[str], example: Example) -> str | None:
    """Return the first of `candidates` that is in neither the question nor the passage of `example`."""
    used_text = f"{example.question} {example.context}".casefold()
    return next((text for text in candidates if text.casefold() not in used_text), None)


GENERATOR = Generator.from_pool_function(
    "competing_fact",
    "The question, with key words changed, is stated with a false answer. It may be ungrammatical.",
    DISTRACTOR_FAMILY,
    "stays",
    lambda pool: CompetingFacts(pool).add_fact,
)
ADDED_FACT_GENERATOR = Generator.from_pool_function(
    "added_fact",
    "The sentence of competing_fact is added, and the question asks about it.",
    "Contrast",
    "changes",
    lambda pool: CompetingFacts(pool).ask_about_fact,
)
