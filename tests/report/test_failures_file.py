"""Tests of failures.csv, passage excerpts and prediction files."""

import csv
import json

from hypothesis import given
from hypothesis import strategies as st

import toughqa
from toughqa.data.formats.predictions import read_predictions
from toughqa.data.formats.reading import read_examples
from toughqa.report.excerpts import create_excerpt

import support
from support import BRIDGES


def test_failures_csv_round_trips_as_dataset_and_as_predictions(tmp_path):
    special_character_row = {
        "question": "'=Who?",
        "context": "-1 | 2 or -1 | 2",
        "answer": "-1 | 2",
        "answer_start": 10,
    }
    suites = ["typos", "evidence_removed", "true_false"]
    audit_result = toughqa.audit(
        lambda *_: "@ river", [*BRIDGES, special_character_row], out=tmp_path, suites=suites, yes_no=True
    )
    examples = read_examples(tmp_path / "failures.csv")
    expected = [row for suite in audit_result.suites for row in suite.examples]
    for name in ("id", "question", "context", "answers", "kind", "passage_id"):
        assert [getattr(row, name) for row in examples] == [getattr(row, name) for row in expected]
    assert set(read_predictions(tmp_path / "failures.csv", examples).values()) == {"@ river"}
    assert toughqa.explain_dataset(lambda *_: "river", tmp_path / "failures.csv", ["reduce"], limit=2)[
        0
    ].records


def test_failures_csv_of_format_version_1_is_readable(tmp_path):
    (tmp_path / "failures.csv").write_text(
        "model,suite,id,question,expected,predicted,original_question,original_predicted,context\n"
        "m,original,1,Who?,Ada | Bo,(no answer),,,Ada and Bo.\n"
        "m,original,2,Why?,(no answer),Ada,,,Ada and Bo.\n"
    )
    assert [[a.text for a in row.answers] for row in read_examples(tmp_path / "failures.csv")] == [
        ["Ada", "Bo"],
        [],
    ]


def test_long_passages_are_excerpted_to_bound_report_size_and_csv_cell_length(tmp_path):
    padding = "The river floods in spring, when the snow melts on the hills. " * 400
    context = padding.join(row["context"] for row in BRIDGES[:5])
    rows = [row | {"context": context} for row in BRIDGES[:5]]
    toughqa.audit(lambda _, passage: passage, rows, out=tmp_path, suites=["letter_case", "distractor_low"])
    assert (tmp_path / "report.html").stat().st_size < 4 * len(context)
    with (tmp_path / "failures.csv").open(encoding="utf-8-sig", newline="") as file:
        assert max(len(cell) for cells in csv.reader(file) for cell in cells) <= 16_000
    assert all(row.located_answers for row in read_examples(tmp_path / "failures.csv"))


@given(st.lists(st.integers(0, 995), min_size=1, max_size=3), st.integers(100, 1200))
def test_excerpt_respects_max_length_and_retains_text_at_anchor_offsets(anchor_offsets, max_length):
    passage = "".join(chr(0x4E00 + index) for index in range(1000))
    excerpt = create_excerpt(passage, anchor_offsets, max_length)
    assert len(excerpt.text) <= max_length
    for anchor in anchor_offsets:
        ((start, end),) = excerpt.map_ranges([(anchor, anchor + 5)])
        assert excerpt.text[start:end] == passage[anchor : anchor + 5]


def test_predict_writes_offsets_and_probabilities_that_score_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.json").write_text(json.dumps(BRIDGES[:1]))
    support.run_toughqa(
        "predict", support.DISTILBERT, "--data", "data.json", "--out", "out.jsonl", "--details"
    )
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert (row["prediction_text"], row["start"], row["end"]) == ("Ana Ruiz", 0, 8)
    assert 0.9 < row["score"] <= 1
    assert (
        "100.00" in support.run_toughqa("score", "--data", "data.json", "--predictions", "out.jsonl").stdout
    )
