"""Tests for the four distractor suites."""

import re
from dataclasses import replace

import pytest

from toughqa.suites.perturbations.distractors import (
    _extract_question_topics,
    add_high_overlap_distractor,
    add_low_overlap_distractor,
    add_moderate_overlap_distractor,
    add_unrelated_sentence,
)

from support import create_example

GENERATORS = [
    add_high_overlap_distractor,
    add_moderate_overlap_distractor,
    add_low_overlap_distractor,
    add_unrelated_sentence,
]
PASSAGE = (
    "Trade grew quickly. Mary Smith built the largest barge in Lisbon in 1840. The harbour closed later."
)
SOURCE = create_example(PASSAGE, "When did Mary Smith build the largest barge in Lisbon?", "1840")


def extract_inserted_sentence(row):
    sentence = row.context
    for original in re.split(r"(?<=\.) ", PASSAGE):
        sentence = sentence.replace(original, "", 1)
    return sentence.strip()


def collect_insertion_positions(source):
    copies = (replace(source, id=str(index)) for index in range(40))
    return {row.tags["position"] for row in add_high_overlap_distractor.generate_from_sources(copies).rows}


def test_high_overlap_distractor_replaces_entity_and_answer():
    [row] = add_high_overlap_distractor.generate_rows(SOURCE)
    assert re.fullmatch(
        r"\w+ \w+ built the largest barge in Lisbon in 18\d\d\.", extract_inserted_sentence(row)
    )
    assert not {"Mary", "Smith", "1840."} & set(extract_inserted_sentence(row).split())


@pytest.mark.parametrize("seed", range(3))
def test_levels_decrease_in_overlap_and_share_position(seed):
    rows = [row for generator in GENERATORS for row in generator.generate_rows(SOURCE, seed)]
    assert [row.tags["overlap"] for row in rows] == ["0.67", "0.50", "0.33", "0.00"]
    assert len({row.tags["position"] for row in rows}) == 1


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda generator: generator.name)
def test_inserts_one_sentence_and_preserves_answer(generator):
    [row] = generator.generate_rows(SOURCE)
    [answer] = row.answers
    assert row.context[answer.start : answer.end] == "1840"
    assert row.context.replace(extract_inserted_sentence(row), "").split() == PASSAGE.split()
    assert row.question == SOURCE.question
    assert generator.generate_rows(SOURCE) == [row]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (PASSAGE, {"start", "middle", "end"}),
        ("Mary Smith came to town. She built it in 1840.", {"start", "end"}),
        ('Mary Smith wrote "The barge sank. Rain fell" in 1840', {"start"}),
        ("Mary Smith built her barge in 1840", {"start"}),
        ("She built her barge in 1840", set()),
    ],
)
def test_does_not_insert_before_pronoun_or_inside_quotation(passage, expected):
    assert collect_insertion_positions(create_example(passage, SOURCE.question, "1840")) == expected


@pytest.mark.parametrize(
    ("question", "answer", "expected_form", "expected_pattern"),
    [
        (
            "why did mary smith build the largest barge",
            "Trade grew quickly",
            "statement",
            r"(?!Mary)\w+ \w+ built the largest barge because of the \w+ \w+\.",
        ),
        (
            "What happened to the largest barge in Lisbon?",
            "closed later",
            "quotation",
            r'.+ "What happened to the largest barge in (?!Lisbon)[\w ]+\?".* with the \w+ \w+\.',
        ),
        ("When was it built?", "1840", "denial", r'.+ "When was it built\?".* with 18\d\d\.'),
        (
            "According to Mary Smith, when was it built?",
            "1840",
            "denial",
            r'.+ "According to Mary Smith, when was it built\?".* with 18\d\d\.',
        ),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_form_depends_on_conversion_and_swap(question, answer, expected_form, expected_pattern, seed):
    source = create_example(PASSAGE, question, answer)
    rows = [row for generator in GENERATORS for row in generator.generate_rows(source, seed)]
    sentence = extract_inserted_sentence(rows[0])
    assert rows[0].tags["form"] == expected_form
    assert re.fullmatch(expected_pattern, sentence)
    assert bool(re.search("lost a point|mistakenly|misprint", sentence)) == (expected_form == "denial")
    high, moderate, low, minimal = (float(row.tags["overlap"]) for row in rows)
    assert high >= moderate > low >= minimal == 0


@pytest.mark.parametrize("question", ["What is it?", "", "😀 (*"])
def test_skips_question_without_content_word(question):
    assert [
        row
        for generator in GENERATORS
        for row in generator.generate_rows(create_example(PASSAGE, question, "1840"))
    ] == []


def test_topics_exclude_adjectival_mentions():
    assert _extract_question_topics("When were Mexican presidents elected?") == ["the presidents"]
