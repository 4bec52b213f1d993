"""How the commands match, combine and protect their input files."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from toughqa.cli.app import app
from toughqa.data.json_files import write_json_lines
from toughqa.utils.errors import InputError

NOTES, ENGINE = "Who wrote it?,Ada wrote it.", "Who built it?,Charles built it."
DUPLICATE_IDS = (
    "id,question,context,answer,is_impossible\n1,Who paid?,Nobody knows.,,false\n"
    f"1,{NOTES},Ada,false\n1,{ENGINE},Charles,false\n"
)


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer_first_word(question, context):
    return context.split()[0]


def invoke_cli(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def compute_f1(predictions, options=""):
    return json.loads(invoke_cli(f"score --data data.csv --predictions {predictions} --json {options}"))["f1"]


@pytest.mark.parametrize(
    "table",
    [
        f"question,context,answer,response\n{NOTES},Ada,wrong\n",
        f"question,contexts,ground_truth,answer\n{NOTES},Ada,wrong\n",
    ],
)
def test_score_reads_labels_and_predictions_from_one_file(table):
    Path("data.csv").write_text(table)
    assert compute_f1("data.csv") == 0


@pytest.mark.parametrize("options", ["", "--column prediction=answer"])
def test_score_rejects_label_column_as_prediction(options):
    Path("data.csv").write_text(f"question,context,answer,mine\n{NOTES},Ada,wrong\n")
    with pytest.raises(InputError, match=r"'answer' would be both.*--column prediction=NAME"):
        compute_f1(Path("data.csv").resolve(), options)
    assert compute_f1("data.csv", "--column prediction=mine") == 0


def test_predict_and_score_assign_equal_ids_if_a_row_is_skipped():
    Path("data.csv").write_text(DUPLICATE_IDS)
    invoke_cli(f"predict python:{__name__}.answer_first_word --data data.csv --out answers.json")
    assert compute_f1("answers.json") == 100


@pytest.mark.parametrize(
    ("data", "predictions"),
    [
        (DUPLICATE_IDS, "id,question,prediction\n1,Who built it?,Charles\n1,Who wrote it?,Ada\n"),
        (
            f"id,question,context,answer\n1,{NOTES},Ada\n1,{ENGINE},Charles\n",
            "id,question,prediction,score\n1,Who wrote it?,Ada,0.5\n1,Who wrote it?,it,0.1\n"
            "1,Who built it?,Charles,0.8\n1,Who paid?,Nobody,0.9\n",
        ),
        (
            "id,question,context,answer\n1,Who?,Ada left.,Ada\n1,Who?,Bo left.,Bo\n",
            "id,question,context,prediction\n1,Who?,Bo left.,Bo\n1,Who?,Ada left.,Ada\n",
        ),
        (
            "id,question,context,answer\n1,Who?,Ada left.,Ada\n1,Who?,Bo left.,Bo\n",
            "id,question,prediction\n1#2,Who?,Bo\n1,Who?,Ada\n",
        ),
        (f"id,question,context,answer\n1,{NOTES},Ada\n", "id,question,prediction\n1,who wrote it,Ada\n"),
    ],
)
def test_score_matches_duplicate_ids_by_question_and_context(data, predictions):
    Path("data.csv").write_text(data)
    Path("answers.csv").write_text(predictions)
    assert compute_f1("answers.csv") == 100


@pytest.mark.parametrize(
    ("labels", "expected_ids"),
    [({"answer": "Ada"}, ["a", "b"]), ({}, ["b"]), ({"answer": "Ada", "kind": "invalid"}, ["b"])],
)
def test_leaks_uses_answers_and_counts_unlabeled_rows(labels, expected_ids, caplog):
    passage = "Ada published them in 1843."
    write_json_lines(Path("train.jsonl"), [{"question": "When?", "context": passage}])
    row = {
        "id": "a",
        "question": "Who wrote the notes?",
        "contexts": ["Who wrote the notes is disputed.", passage],
    }
    unlabeled_row = {"id": "b", "question": "Why?", "contexts": [passage]}
    if labels:
        unlabeled_row |= {"answer": "", "is_impossible": False}
    write_json_lines(Path("test.jsonl"), [row | labels, unlabeled_row])
    result = json.loads(invoke_cli("leaks --train train.jsonl --test test.jsonl --json"))
    assert (result["n"], result["ids"]) == (2, expected_ids)
    assert "skipped" not in caplog.text


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("perturb --data data.csv --suite my.yaml --out my.yaml", "the output is JSON"),
        ("predict python:reader.answer --data data.csv --out reader.py", "the output is JSON"),
        ("predict m --data data.csv --out answers.csv", "the output is JSON"),
        ("augment --data data.csv --method eda --out more.TSV.gz", "the output is JSON"),
        ("augment --data data.csv --method eda --out more.xls", "the output is JSON"),
        ("predict m --data data.csv --out saved", "is a directory"),
        ("predict m --data data.csv --prompt saved/checks.md --out saved/checks.md", "is an input"),
        ("predict m --data saved --out saved/state.json", "is an input"),
        ("predict m --data saved --out saved/link.json", "is an input"),
        ("explain m --method lime --data saved/explanations.json --out saved", "is an input"),
        ("attack m --data saved --out saved/report", "is an input"),
        ("audit m --data data.csv --prompt saved/checks.md --out saved", "is an input"),
    ],
)
def test_invalid_output_path_is_rejected_before_the_run(command, message):
    Path("saved").mkdir()
    for name in ("data.csv", "blob", "saved/checks.md", "saved/explanations.json"):
        Path(name).touch()
    Path("saved/link.json").symlink_to("../blob")
    with pytest.raises(InputError, match=message):
        invoke_cli(command)
