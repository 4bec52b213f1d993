"""Every generator on other languages, on addresses, and on answers that the passage lacks."""

import re
from dataclasses import replace

import pytest

import toughqa
from toughqa.data.rows import to_row
from toughqa.example import NOT_IN_PASSAGE, Answer
from toughqa.nlp.analysis.language import is_english
from toughqa.nlp.lexicon.addresses import has_modified_address
from toughqa.suites.augmenters.registry import METHODS, load_augmenter
from toughqa.suites.registry import discover_generators

from support import create_example, read_sample_examples

NON_ENGLISH_EXAMPLES = [
    create_example(
        "Die Mühle am Fluss wurde 1874 von Ada Brenn gebaut.", "Wann wurde die Mühle gebaut?", "1874", id="de"
    ),
    create_example("Le pont a été construit par Ana en 1901.", "Qui a construit le pont ?", "Ana", id="fr"),
    create_example("北光公司由林小雨于1921年在青岛创办。", "谁创办了北光公司？", "林小雨", id="zh"),
]
ADDRESSES = ["https://www.example.org/large/house?year=1874", "Ada.Brenn@example.org", "example.com/Paris"]
ALL_GENERATORS = [*discover_generators().values(), *(load_augmenter(name, 0.5) for name in METHODS)]


def test_is_english_rejects_other_languages():
    assert all(map(is_english, read_sample_examples()))
    assert not any(map(is_english, NON_ENGLISH_EXAMPLES))


def test_non_english_data_skips_english_only_suites_and_reports_reason(tmp_path):
    result = toughqa.audit(lambda *_: "Ana", map(to_row, NON_ENGLISH_EXAMPLES), out=tmp_path)
    assert {suite.card.name: len(suite.examples) for suite in result.suites} == {
        "original": 3,
        "letter_case": 2,
        "punctuation": 3,
    }
    assert re.search(
        "since they need English questions: .*paraphrase.*checklist", (tmp_path / "report.html").read_text()
    )


@pytest.mark.parametrize("generator", ALL_GENERATORS, ids=lambda generator: generator.name)
def test_generators_preserve_urls_and_email_addresses(generator):
    for source in read_sample_examples()[::22]:
        source = source.append(f"See {ADDRESSES[0]} or {ADDRESSES[2]}, or write to {ADDRESSES[1]} today.")
        for row in generator.generate_rows(source) + generator.generate_rows(
            source.with_question(f"On {ADDRESSES[0]}, {source.question}")
        ):
            remainder = re.sub("|".join(map(re.escape, ADDRESSES)), " ", f"{row.question} {row.context}")
            assert not re.search(r"(?i)example\.|://|@|\.org|\.com", remainder)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("Ada: www.example.org/mill.", False),
        ("Ada left.", False),
        ("Ada:.example.org/mill.", True),
        ("Ada: www.example/mill.", True),
        ("ADA: WWW.EXAMPLE.ORG/MILL.", True),
    ],
)
def test_modified_address_is_detected(edited, expected):
    assert has_modified_address("Ada left: www.example.org/mill.", edited) == expected


def test_unlocated_alias_does_not_affect_generation_and_is_kept_only_with_unchanged_answer():
    alias = Answer("another name", NOT_IN_PASSAGE)
    for generator in discover_generators().values():
        for source in read_sample_examples()[::40]:
            rows = generator.generate_rows(replace(source, answers=(alias, *source.answers)))
            assert [replace(row, answers=row.located_answers) for row in rows] == generator.generate_rows(
                source
            )
            for row in rows:
                has_same_answers = {answer.text for answer in row.located_answers} == {
                    answer.text for answer in source.answers
                }
                assert (alias in row.answers) == (has_same_answers and generator.expectation != "new")
