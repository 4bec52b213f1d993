"""The rows of the remedies that need no parse of the question."""

from random import Random

import pytest

from toughqa.nlp.lexicon.tokens import split_words
from toughqa.suites.optional.competing_facts import CompetingFacts
from toughqa.suites.registry import find_generator

from support import create_example, read_sample_examples


@pytest.mark.parametrize("name", ["competing_fact", "attack_edits"])
def test_a_remedy_covers_lowercase_questions_and_keeps_the_answers(name):
    sources = [row.with_question(row.question.lower()) for row in read_sample_examples()[::11]]
    remedy = find_generator(name).with_pool(sources)
    pairs = [(source, row) for source in sources for row in remedy.generate_rows(source)]
    assert len(pairs) >= 0.85 * len(sources)
    for source, row in pairs:
        assert row.question == source.question
        assert len(row.context) > len(source.context)
        assert [row.context[a.start : a.end] for a in row.answers] == [a.text for a in source.answers]


def test_a_competing_fact_answers_the_swapped_question():
    source = create_example("Ada Marsh visited Paris in 1931.", "When did Ada Marsh visit Paris?", "1931")
    for seed in range(10):
        fact = CompetingFacts([source]).generate_fact(source, Random(seed))
        new_words = set(split_words(fact.fact_row.question)) - set(split_words(source.question))
        assert new_words
        assert new_words <= set(split_words(fact.row.context))
        (answer,) = fact.fact_row.answers
        assert fact.fact_row.context == fact.row.context
        assert fact.row.context[answer.start : answer.end] == answer.text
        assert answer.text not in source.context


@pytest.mark.parametrize(
    ("question", "expected_count"), [("When did Ada Marsh visit Paris?", 1), ("Ada Marsh, Paris: year?", 0)]
)
def test_an_added_fact_is_asked_about_only_if_the_question_parses(question, expected_count):
    source = create_example("Ada Marsh visited Paris in 1931.", question, "1931")
    facts = CompetingFacts([source])
    assert facts.generate_fact(source, Random(0))
    assert len(list(facts.ask_about_fact(source, Random(0)))) == expected_count
