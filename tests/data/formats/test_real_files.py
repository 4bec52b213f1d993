"""The commands on files in the layouts of users and other tools.

label_studio_min.json and label_studio.csv are label_studio_tasks.json, converted by label-studio-sdk 2.1.6.
"""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from toughqa.cli.app import app
from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_stored_examples
from toughqa.utils.errors import InputError

from support import run_toughqa

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(autouse=True)
def inputs_working_directory(monkeypatch):
    monkeypatch.chdir(INPUTS)


def invoke_cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("data", "predictions", "question_count", "f1"),
    [
        ("impossible.csv", "right.json", 3, 100),
        ("impossible_text.json", "right.json", 3, 100),
        ("row_per_answer.csv", "right.json", 3, 100),
        ("list_in_answer.csv", "right.json", 3, 100),
        ("yesno.csv", "yesno_pred.json", 3, 100),
        ("ids_column.csv", "right.json", 3, 100),
        ("apostrophe.csv", "apostrophe_pred.json", 2, 100),
        ("sheets.xlsx", "sheets_pred.json", 2, 100),
        ("ru_cp1251.csv", "ru_pred.json", 1, 100),
        ("unspaced.jsonl", "unspaced_pred.json", 1, 250 / 3),
        ("zh.csv", "zh_pred.json", 5, 80),
        ("haystack_export.csv", "right.json", 2, 100),
        ("label_studio.json", "right.json", 2, 100),
        ("flattened.jsonl", "right.json", 1, 100),
        ("passage.jsonl", "right.json", 1, 100),
        ("plain.csv", "prediction_list.json", 3, 100),
    ],
)
def test_score_command_reads_each_input_file(data, predictions, question_count, f1):
    row = json.loads(invoke_cli("score", "--data", data, "--predictions", predictions, "--json"))
    assert (row["n"], row["f1"], row["missing"]) == (question_count, pytest.approx(f1), 0)


def test_rows_without_ids_merge_by_question():
    (row,) = read_examples(Path("long_form.csv"))
    assert [answer.text for answer in row.answers] == ["Ana Ruiz", "Tom Bell"]


def test_id_mismatch_error_shows_an_id_from_each_file():
    process = run_toughqa("score", "--data", "yesno.csv", "--predictions", "right.json", status=2)
    assert "'q1'" in process.stderr and "'b1'" in process.stderr


@pytest.mark.parametrize(
    ("data", "text_before"), [("offset_dropped.jsonl", "ran the "), ("crlf.csv", "Minutes\n")]
)
def test_a_given_offset_selects_the_mention(tmp_path, data, text_before):
    invoke_cli("augment", "--data", data, "--method", "word_dropout", "--out", tmp_path / "out.jsonl")
    (row,) = read_stored_examples(tmp_path / "out.jsonl")
    assert row.context[: row.answers[0].start].endswith(text_before)


def test_english_edits_skip_german(tmp_path, caplog):
    invoke_cli("perturb", "--data", "german.jsonl", "--suite", "paraphrase", "--out", tmp_path / "out.jsonl")
    assert read_stored_examples(tmp_path / "out.jsonl") == []
    assert "they need English questions: paraphrase" in caplog.text


def test_word_deletion_preserves_urls(tmp_path):
    invoke_cli("augment", "--data", "address.jsonl", "--method", "delete", "--out", tmp_path / "out.jsonl")
    assert [
        row
        for row in read_stored_examples(tmp_path / "out.jsonl")
        if "www.example.org/mill" not in row.context
    ] == []


@pytest.mark.parametrize("name", ["label_studio_tasks.json", "label_studio_min.json", "label_studio.csv"])
def test_each_label_studio_export_gives_the_same_examples(name, caplog):
    labels_by_id = {
        row.id: (row.kind, [answer.text for answer in row.answers]) for row in read_examples(Path(name))
    }
    assert labels_by_id == {
        "1": ("span", ["1874", "in 1874"]),
        "2": ("span", ["Ada Brenn"]),
        "3": ("none", []),
    }
    assert "skipped 1 questions that nobody has labelled" in caplog.text
    assert len(read_examples(Path(name), labeled=False)) == 4


def test_column_option_maps_names_in_score_and_leaks(tmp_path):
    path = tmp_path / "fragen.csv"
    path.write_text("Nr;Frage;Absatz;Antwort\nq2;Wer kam?;Ada Brenn kam.;Ada Brenn\n")
    with pytest.raises(InputError, match=r"found: 'Nr', 'Frage', 'Absatz', 'Antwort'.*--column"):
        read_examples(path)
    columns = [f"--column={pair}" for pair in ("id=nr", "question=Frage", "context=Absatz", "answer=Antwort")]
    assert '"f1": 100.0' in invoke_cli(
        "score", "--data", path, "--predictions", "right.json", "--json", *columns
    )
    assert "0 of 1" in invoke_cli("leaks", "--train", "plain.csv", "--test", path, *columns)
    with pytest.raises(InputError, match="no column is named 'Nr'"):
        read_examples(Path("plain.csv"), columns={"id": "Nr"})


def test_terminal_output_has_no_control_characters(tmp_path):
    row = {"id": "\x1b]0;x\x07\x9b2J", "question": "Who?", "context": "Ada left the town.", "answer": "Bo"}
    (path := tmp_path / "rows.json").write_text(json.dumps(row))
    for process in (
        run_toughqa("leaks", "--train", path, "--test", path, status=1),
        run_toughqa("score", "--data", path, "--predictions", "right.json", status=2),
        run_toughqa("predict", "python:math.sqrt", "--data", path, "--out", tmp_path / "out", status=2),
    ):
        assert "]0;x" in process.stdout + process.stderr
        assert not set("\x1b\x07\x9b") & set(process.stdout + process.stderr)
