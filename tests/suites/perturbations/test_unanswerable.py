"""Tests for the `evidence_removed` and `entity_swap` suites."""

import pytest

from toughqa.suites.perturbations.unanswerable import remove_evidence, swap_question_entity

from support import create_example

BEFORE = "The valley lies between two ranges of low hills, far from any road or railway line."
EVIDENCE = "Maria Okafor built the stone mill in 1840."
AFTER = "Farmers grow oats and barley on the lower slopes, and keep sheep on the higher ground."
QUESTION = "Who built the stone mill?"


def test_removes_only_evidence_sentence():
    (row,) = remove_evidence.generate_rows(
        create_example(f"{BEFORE} {EVIDENCE} {AFTER}", QUESTION, "Maria Okafor")
    )
    assert (row.context, row.question, row.kind, row.answers) == (f"{BEFORE} {AFTER}", QUESTION, "none", ())


@pytest.mark.parametrize(
    "next_sentence",
    [
        "Okafor died rich.",
        "She died rich.",
        "A mason built a stone mill nearby.",
    ],
)
def test_also_removes_sentence_that_repeats_or_refers_to_evidence(next_sentence):
    source = create_example(f"{BEFORE} {EVIDENCE} {next_sentence} {AFTER}", QUESTION, "Maria Okafor")
    assert [row.context for row in remove_evidence.generate_rows(source)] == [f"{BEFORE} {AFTER}"]


@pytest.mark.parametrize(("builder", "is_kept"), [("Peter Novak", False), ("A mason", True)])
def test_removes_similar_sentence_only_if_it_has_competing_answer(builder, is_kept):
    context = f"{BEFORE} {EVIDENCE} {builder} built a stone inn. {AFTER}"
    (row,) = remove_evidence.generate_rows(
        create_example(context, "Who built the stone mill in 1840?", "Maria Okafor")
    )
    assert (builder in row.context) == is_kept


def test_removes_first_and_last_sentences_without_leaving_whitespace():
    source = create_example(f"{EVIDENCE} {BEFORE} {AFTER} Okafor died rich.", QUESTION, "Maria Okafor")
    assert [row.context for row in remove_evidence.generate_rows(source)] == [f"{BEFORE} {AFTER}"]


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        (f"{BEFORE} {EVIDENCE}", QUESTION, "Maria Okafor"),
        (f"{BEFORE} {EVIDENCE} {AFTER}", "Who built it?", "Maria Okafor"),
        (
            f"{BEFORE} {EVIDENCE} {AFTER} A year later, in 1841, rain fell.",
            "When was the stone mill built?",
            "1840",
        ),
    ],
)
def test_skips_short_remainder_vague_question_and_derivable_date(context, question, answer):
    assert remove_evidence.generate_rows(create_example(context, question, answer)) == []


def test_skips_passage_that_would_end_with_colon():
    source = create_example(f"{BEFORE} {EVIDENCE} {AFTER} A sign reads:", QUESTION, "Maria Okafor")
    assert remove_evidence.generate_rows(source) == []


def test_entity_swap_replaces_surname_in_question():
    (row,) = swap_question_entity.generate_rows(
        create_example(EVIDENCE, "What did Maria Okafor build?", "the stone mill")
    )
    name = row.question.removeprefix("What did ").removesuffix(" build?")
    given_name, surname = name.split()
    assert given_name == "Maria"
    assert surname not in EVIDENCE
    assert (row.context, row.kind, row.tags) == (EVIDENCE, "none", {"entity": "person"})


@pytest.mark.parametrize(
    ("context", "question"),
    [
        ("Maria Okafor and a mason built the mill.", "Besides Maria Okafor, what did a mason build?"),
        ("Since 1840 the town has had the mill.", "What did the town have in 1840?"),
        ("Peru, like all other lands, has the mill.", "What does Peru have?"),
    ],
)
def test_entity_swap_skips_question_that_remains_answerable(context, question):
    assert swap_question_entity.generate_rows(create_example(context, question, "the mill")) == []


@pytest.mark.parametrize(
    ("context", "question", "expected"),
    [
        (
            "Zhukov said that he built the mill.",
            "what did zhukov build after the war",
            "what did weiss build after the war",
        ),
        (
            "In 1840 the Weavers Union built the mill.",
            "What did the Weavers Union build?",
            "What did the Stanmore Union build?",
        ),
        (
            "Some Polish monks built the mill.",
            "What did Polish monks build?",
            "What did Russian monks build?",
        ),
    ],
)
def test_entity_swap_replaces_name_of_any_type(context, question, expected):
    (row,) = swap_question_entity.generate_rows(create_example(context, question, "the mill"))
    assert row.question == expected


def test_entity_swap_skips_name_that_passage_lacks():
    assert (
        swap_question_entity.generate_rows(create_example(EVIDENCE, "What did Zhukov build?", "mill")) == []
    )


def test_entity_swap_skips_entity_in_article_title():
    source = create_example(EVIDENCE, "What did Maria Okafor build?", "the stone mill", title="Maria_Okafor")
    assert swap_question_entity.generate_rows(source) == []
