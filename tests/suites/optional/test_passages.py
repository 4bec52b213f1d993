"""The suites with several passages, and those with noise."""

import pytest

from toughqa.example import PASSAGE_SEPARATOR
from toughqa.scoring.metrics import tokenize_answer
from toughqa.suites.registry import discover_generators, find_generator, list_optional_generators

from support import create_example, read_sample_examples

ROWS = read_sample_examples()


def list_pairs(name):
    generator = find_generator(name).with_pool(ROWS)
    pairs = [(source, row) for source in ROWS[::13] for row in generator.generate_rows(source)]
    assert pairs
    return pairs


@pytest.mark.parametrize("name", list_optional_generators())
def test_an_optional_suite_keeps_offsets_right_and_is_no_default(name):
    assert name not in discover_generators()
    for source, row in list_pairs(name):
        assert all(row.context[answer.start : answer.end] == answer.text for answer in row.answers)
        assert row.passage_id == source.passage_id
        if find_generator(name).expectation == "stays":
            assert [answer.text for answer in row.answers] == [answer.text for answer in source.answers]


@pytest.mark.parametrize(
    ("name", "expected"), [("negatives_1", 2), ("negatives_9", 10), ("gold_removed", 3), ("gold_position", 5)]
)
def test_only_the_source_passage_holds_the_answer(name, expected):
    for source, row in list_pairs(name):
        answer = " ".join(tokenize_answer(source.answers[0].text))
        holders = [passage for passage in row.passages if answer in " ".join(tokenize_answer(passage))]
        assert len(set(row.passages)) == expected
        assert holders == ([source.context] if row.kind == "span" else [])
        if position := row.tags.get("position"):
            assert row.passages[{"first": 0, "middle": 2, "last": 4}[position]] == source.context


def test_the_negative_is_the_most_similar_passage_without_the_answer():
    contexts = [
        "Ada built the Orla Bridge.",
        "Ada crossed the Orla Bridge.",
        "The Orla Bridge is red.",
        "Bees hum.",
    ]
    pool = [create_example(context, "Who built the Orla Bridge?", "Ada") for context in contexts]
    (row,) = find_generator("negatives_1").with_pool(pool).generate_rows(pool[0])
    assert set(row.passages) == {contexts[0], contexts[2]}


def test_a_negative_lacks_the_accepted_answers_that_are_not_in_the_passage():
    question = "Where was Nora born?"
    source = create_example("Nora was born in America.", question, "America", "USA", id="a")
    others = [create_example(text, id=text) for text in ("Nora was born in the USA.", "Bees hum.")]
    (row,) = find_generator("negatives_1").with_pool([source, *others]).generate_rows(source)
    assert set(row.passages) == {source.context, "Bees hum."}


@pytest.mark.parametrize(
    ("answer", "other_spelling"), [("four", "4"), ("12", "Twelve"), ("two", "Two-horned")]
)
def test_a_negative_lacks_another_spelling_of_a_number(answer, other_spelling):
    source = create_example(f"Nora has {answer} goats.", "How many goats has Nora?", answer, id="a")
    others = [
        create_example(text, id=text) for text in (f"{other_spelling} goats follow Nora.", "It was 1946.")
    ]
    (row,) = find_generator("negatives_1").with_pool([source, *others]).generate_rows(source)
    assert set(row.passages) == {source.context, "It was 1946."}


def test_gold_position_moves_the_passage_among_those_of_the_row():
    passages = [*(f"Bee {letter} hums." for letter in "abcdef"), "Ada built the Orla Bridge."]
    passages.insert(1, passages.pop())
    source = create_example(PASSAGE_SEPARATOR.join(passages), "Who built the Orla Bridge?", "Ada")
    rows = find_generator("gold_position").generate_rows(source)
    indices = {row.tags["position"]: row.passages.index(row.answer_passage) for row in rows}
    assert indices == {"first": 0, "middle": 3, "last": 6}
    assert all(sorted(row.passages) == sorted(passages) for row in rows)


def test_no_passage_beside_a_counterfactual_has_the_old_surname():
    passage = "The Ninth Ferry is a film of 1974. It was directed by Anton Merisalu."
    source = create_example(passage, "Who directed The Ninth Ferry?", "Anton Merisalu", id="a")
    texts = ("The Ninth Ferry was directed by Merisalu.", "Bees hum.", "Cats sleep.")
    pool = [source, *(create_example(text, id=text) for text in texts)]
    (row,) = find_generator("counterfactual").with_pool(pool).generate_rows(source)
    assert "Merisalu" not in row.context


def test_counterfactual_always_changes_the_answer():
    assert all(row.answers[0].text != source.answers[0].text for source, row in list_pairs("counterfactual"))


def test_line_breaks_can_be_undone():
    for source, row in list_pairs("pdf_lines"):
        assert row.context.replace("-\n", "").replace("\n", " ") == source.context
