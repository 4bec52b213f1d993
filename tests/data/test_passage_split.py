"""The split of a user's rows into train, tune and test."""

from dataclasses import replace
from itertools import batched, combinations
from random import Random

from toughqa.data.leaks import find_leaked_examples
from toughqa.data.passage_split import split_by_passage
from toughqa.example import PASSAGE_SEPARATOR, Edit, count_passages

from support import create_example, read_sample_examples


def test_near_duplicate_passages_never_cross_splits_and_row_order_has_no_effect():
    rows = read_sample_examples()
    rows += [replace(row.append("One more sentence."), id=f"{row.id}-copy") for row in rows[::10]]
    split = split_by_passage(rows, 0)
    assert split == split_by_passage(rows[::-1], 0) != split_by_passage(rows, 1)
    assert min(map(count_passages, split)) >= 10
    for first, second in combinations(split, 2):
        assert not find_leaked_examples(first, second)


def test_rows_with_several_passages_are_split_by_the_passage_of_the_answer():
    rng, sources = Random(0), read_sample_examples()
    passages = sorted({row.context for row in sources})
    rows = [
        row.edit(Edit(0, 0, PASSAGE_SEPARATOR.join([*rng.sample(passages, 4), ""])))
        for row in sources
        if row.located_answers
    ]
    passage_by_id = {row.id: row.context for row in sources}
    split = split_by_passage(rows, 0)
    assert sum(map(len, split)) > 0.9 * len(rows)
    for first, second in combinations(split, 2):
        assert {passage_by_id[row.id] for row in first}.isdisjoint(passage_by_id[row.id] for row in second)
    assert len(find_leaked_examples(sources, rows)) == len(rows)


def test_questions_on_the_same_list_of_passages_stay_together():
    sources = {row.context: row for row in read_sample_examples() if row.located_answers}.values()
    rows = [
        create_example(
            PASSAGE_SEPARATOR.join(row.context for row in group), row.question, row.context, id=row.id
        )
        for group in batched(sources, 2, strict=False)
        for row in group
    ]
    split = split_by_passage(rows, 0)
    assert sum(map(len, split)) == len(rows)
    for first, second in combinations(split, 2):
        assert {row.context for row in first}.isdisjoint(row.context for row in second)
    assert find_leaked_examples(rows[:1], rows[1:2]) == rows[1:2]


def test_without_a_located_answer_the_passage_that_matches_the_question_counts():
    passages = ["Bees hum in the garden.", "Ada Marsh designed the bridge."]
    row = create_example(PASSAGE_SEPARATOR.join(passages), "Did Ada design the bridge?", kind="yes")
    assert row.answer_passage == passages[1]
