"""Tests for the `negation` suite."""

import re

import pytest

from toughqa.suites.perturbations.negation import negate_question_or_evidence

from support import create_example

EVIDENCE, UNRELATED = "Anna Voss designed the bridge.", "Winters are cold in Olm."


def test_neither_question_nor_passage_alone_predicts_label():
    rows = negate_question_or_evidence.generate_rows(
        create_example(f"{UNRELATED} {EVIDENCE}", "Who designed the bridge?", "Anna Voss")
    )
    evidence_negated, other_negated = (
        f"{UNRELATED} Anna Voss did not design the bridge.",
        f"Winters are not cold in Olm. {EVIDENCE}",
    )
    assert [(row.tags["form"], row.question, row.context, row.kind) for row in rows] == [
        ("both", "Who did not design the bridge?", evidence_negated, "span"),
        ("passage", "Who designed the bridge?", evidence_negated, "none"),
        ("question", "Who did not design the bridge?", other_negated, "none"),
        ("elsewhere", "Who designed the bridge?", other_negated, "span"),
    ]
    assert [answer.start for row in rows for answer in row.answers] == [25, 29]
    assert {row.tags["evidence"] for row in rows} == {"original"}


@pytest.mark.parametrize("seed", range(6))
def test_added_evidence_gives_the_same_four_forms(seed):
    passage = "The Lisbon bridge is the work of Anna Voss."
    rows = negate_question_or_evidence.generate_rows(
        create_example(passage, "Who designed the bridge of Lisbon?", "Anna Voss"), seed
    )
    both, passage_only, question_only, elsewhere = rows
    place = re.fullmatch(r"Who designed the bridge of (.+)\?", elsewhere.question)[1]
    [answer] = elsewhere.answers
    assert place not in passage
    assert answer.text not in passage
    assert [(row.tags["form"], row.question, row.kind) for row in rows] == [
        ("both", f"Who did not design the bridge of {place}?", "span"),
        ("passage", f"Who designed the bridge of {place}?", "none"),
        ("question", f"Who did not design the bridge of {place}?", "none"),
        ("elsewhere", f"Who designed the bridge of {place}?", "span"),
    ]
    assert (both.context, elsewhere.context) == (passage_only.context, question_only.context)
    assert both.context[both.answers[0].start :].startswith(f"{answer.text} did not design the bridge of")
    assert elsewhere.context[answer.start :].startswith(f"{answer.text} designed the bridge of {place}.")
    assert [row.context.count(" not ") for row in rows] == [1, 1, 1, 1]
    assert {row.tags["evidence"] for row in rows} == {"added"}


@pytest.mark.parametrize(
    ("passage", "question"),
    [
        (EVIDENCE, "Who designed the bridge?"),
        (f"{UNRELATED} {EVIDENCE}", "Who drew the bridge?"),
        (f"{UNRELATED} {EVIDENCE} The bridge made Voss famous.", "Who designed the bridge?"),
        (f"{UNRELATED} {EVIDENCE} Tomas Reed designed the bridge with her.", "Who designed the bridge?"),
        (f"{UNRELATED} {EVIDENCE} Reed never designed anything.", "Who designed the bridge?"),
        (f"{UNRELATED} Anna Voss designed the bridge, winning a prize.", "Who designed the bridge?"),
    ],
)
def test_ambiguous_original_evidence_is_not_negated(passage, question):
    rows = negate_question_or_evidence.generate_rows(create_example(passage, question, "Anna Voss"))
    assert [row.tags["evidence"] for row in rows] == ["added"] * 4
    assert all(passage.split(". ")[-1] in row.context for row in rows)


def test_skips_negative_question():
    source = create_example(f"{UNRELATED} {EVIDENCE}", "Who never designed the bridge?", "Anna Voss")
    assert negate_question_or_evidence.generate_rows(source) == []
