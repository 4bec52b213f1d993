"""Numeric comparisons in the style of DROP (Dua et al., 2019), over values stated in the passage."""

from collections.abc import Iterator
from random import Random

from toughqa.example import Answer, Example
from toughqa.nlp.analysis.evidence import find_evidence_sentence
from toughqa.nlp.analysis.facts import (
    Fact,
    find_counted_nouns,
    find_dated_events,
    find_percentages,
    find_years,
    is_used_as_year,
)
from toughqa.suites.generator import suite

# (question for the lower value, question for the higher value)
_QuestionPair = tuple[str, str]
_EVENT_QUESTIONS = ('Which happened earlier: "{}" or "{}"?', 'Which happened later: "{}" or "{}"?')
_COUNT_QUESTIONS = (
    "For which does the passage give the smaller number: {} or {}?",
    "For which does the passage give the larger number: {} or {}?",
)
_YEAR_QUESTIONS = (
    "What is the earliest year that the passage mentions?",
    "What is the latest year that the passage mentions?",
)
_PERCENTAGE_QUESTIONS = (
    "What is the lowest percentage in the passage?",
    "What is the highest percentage in the passage?",
)
# Passages mostly list dates in ascending order and quantities in descending order. Cases in that order
# are downsampled, so that position in the passage does not predict the answer.
_TYPICAL_ORDER_KEEP_PROBABILITY = 0.25


@suite("Numerical", "changes", needs_english=True, name="numerical")
def generate_numeric_comparison(example: Example, rng: Random) -> Iterator[Example]:
    """The passage's figures must be compared: which event came first, which count or percentage is higher."""
    context = example.context
    for form, choice_facts, choice_questions, extreme_facts, extreme_questions in (
        ("dates", find_dated_events(context), _EVENT_QUESTIONS, find_years(context), _YEAR_QUESTIONS),
        (
            "numbers",
            find_counted_nouns(context),
            _COUNT_QUESTIONS,
            find_percentages(context),
            _PERCENTAGE_QUESTIONS,
        ),
    ):
        row = _generate_pairwise_comparison(example, choice_facts, choice_questions, rng)
        if row := row or _generate_min_max_question(example, extreme_facts, extreme_questions, rng):
            yield row.with_tags(form=form)


def _generate_pairwise_comparison(
    example: Example, facts: tuple[Fact, ...], questions: _QuestionPair, rng: Random
) -> Example | None:
    pairs = _list_comparable_pairs(facts, example)
    if questions == _EVENT_QUESTIONS:
        out_of_order_pairs = [(low, high) for low, high in pairs if low.start > high.start]
        pairs = out_of_order_pairs or (pairs if rng.random() < _TYPICAL_ORDER_KEEP_PROBABILITY else [])
    if not pairs:
        return None
    pair, question_index = rng.choice(pairs), rng.randrange(2)
    question = questions[question_index].format(*(fact.text for fact in rng.sample(pair, 2)))
    if any(pair[question_index].text == answer.text for answer in example.answers):
        return None
    return _replace_question_and_answer(example, question, pair[question_index]).with_tags(task="choice")


def _generate_min_max_question(
    example: Example, facts: tuple[Fact, ...], questions: _QuestionPair, rng: Random
) -> Example | None:
    if not _select_facts_in_evidence(facts, example) or len({fact.value for fact in facts}) < 3:
        return None
    question_index = rng.randrange(2)
    target = (min, max)[question_index](facts, key=lambda fact: fact.value)
    if questions == _YEAR_QUESTIONS and not is_used_as_year(target, example.context):
        return None
    typical_answer = facts[-question_index] if questions == _YEAR_QUESTIONS else facts[question_index - 1]
    if target.value == typical_answer.value and rng.random() > _TYPICAL_ORDER_KEEP_PROBABILITY:
        return None
    if any(target.text in answer.text for answer in example.answers):
        return None
    return _replace_question_and_answer(example, questions[question_index], target).with_tags(task="extreme")


def _replace_question_and_answer(example: Example, question: str, answer_fact: Fact) -> Example:
    return example.with_question(question).with_answers(Answer(answer_fact.text, answer_fact.start))


def _list_comparable_pairs(facts: tuple[Fact, ...], example: Example) -> list[tuple[Fact, Fact]]:
    """Return pairs of `facts` with different amounts, the lower amount first."""
    return [
        (one, other) if one.value < other.value else (other, one)
        for one in _select_facts_in_evidence(facts, example)[:3]
        for other in facts
        if one.value != other.value
    ]


def _select_facts_in_evidence(facts: tuple[Fact, ...], example: Example) -> list[Fact]:
    """Return the `facts` in the evidence sentence, so that rows from one passage are seldom duplicates."""
    evidence = find_evidence_sentence(example)
    return [fact for fact in facts if evidence and evidence.start <= fact.start < evidence.end]
