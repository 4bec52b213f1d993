"""The CLI commands, run as subprocesses on the sample corpus."""

import json
import sys

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json
from toughqa.suites.registry import discover_generators

from support import SAMPLE, read_sample_examples, run_command, run_toughqa

DATA_PATH = SAMPLE / "ordinary.json"
# A lookup model: correct on the unmodified sample rows, and wrong on any other input.
MODEL_SOURCE = f"""
from pathlib import Path
from toughqa.data.formats.reading import read_examples
rows = read_examples(Path({str(DATA_PATH)!r}))
answers = {{(row.question, row.context): row.answers[0].text for row in rows}}
def answer(question, context):
    return answers.get((question, context), "wrong")
"""


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    (tmp_path / "lookup.py").write_text(MODEL_SOURCE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_cli_import_does_not_load_heavy_libraries():
    script = (
        "import sys, toughqa.cli.app; print({'numpy', 'torch', 'mlflow', 'pydantic'} & sys.modules.keys())"
    )
    assert run_command(sys.executable, "-c", script).stdout.strip() == "set()"


def test_score_reads_output_of_predict():
    run_toughqa("predict", "python:lookup.answer", "--data", DATA_PATH, "--out", "é, a b/answers.json")
    row = json.loads(
        run_toughqa("score", "--data", DATA_PATH, "--predictions", "é, a b/answers.json", "--json").stdout
    )
    assert (row["n"], row["f1"], row["missing"], row["passages"]) == (660, 100, 0, 66)
    assert 90 < row["f1_low"] < 100


def test_table_prints_with_ascii_output_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    process = run_toughqa(
        "audit",
        "python:lookup.answer",
        "--data",
        DATA_PATH,
        "--out",
        "out",
        "--suite",
        "true_false",
        "--limit",
        4,
    )
    assert "true_false" in process.stdout


def test_unusable_cache_error_names_environment_variable(monkeypatch):
    monkeypatch.setenv("TOUGHQA_CACHE", "lookup.py")
    process = run_toughqa(
        "predict", "python:lookup.answer", "--data", DATA_PATH, "--out", "o", "--cache-replies", status=2
    )
    assert "TOUGHQA_CACHE" in process.stderr


def test_suites_and_perturb_match_generator_registry(working_directory):
    assert [suite["name"] for suite in json.loads(run_toughqa("suites", "--json").stdout)] == list(
        discover_generators()
    )
    process = run_toughqa(
        "perturb", "--data", DATA_PATH, "--suite", "distractor_high", "--out", "out.jsonl", "--seed", 4
    )
    assert (
        read_examples(working_directory / "out.jsonl")
        == discover_generators()["distractor_high"].generate_from_sources(read_sample_examples(), 4).rows
    )
    assert "coverage" in process.stderr


@pytest.mark.parametrize(
    ("gates", "status"),
    [
        (["--fail-under", "original=100", "--max-drop", "100"], 0),
        (["--fail-under", "typos=50"], 1),
        (["--max-drop", "50"], 1),
    ],
)
def test_gates_set_the_exit_code(working_directory, gates, status):
    process = run_toughqa(
        "audit",
        "python:lookup.answer",
        "--data",
        DATA_PATH,
        "--out",
        "out",
        "--suite",
        "typos",
        *gates,
        status=status,
    )
    assert [(row["suite"], row["f1"]) for row in read_json(working_directory / "out/results.json")] == [
        ("original", 100),
        ("typos", 0),
    ]
    assert "of the 660 questions" in process.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "--data", "missing.json", "--predictions", "p.json"], "missing.json: cannot be read"),
        (["perturb", "--data", DATA_PATH, "--suite", "unknown", "--out", "o"], "choose from"),
        (["perturb", "--data", "lookup.py", "--suite", "typos", "--out", "lookup.py"], "is an input"),
        (["predict", "python:lookup.unknown", "--data", DATA_PATH, "--out", "o"], "cannot be imported"),
        (["audit", "m", "--data", DATA_PATH, "--out", "o", "--fail-under", "typo=1"], "no such suite"),
        (["audit", "m", "--data", DATA_PATH, "--out", "o", "--fail-under", "80"], "as in original=80"),
        (["audit", "m", "--data", DATA_PATH, "--out", "lookup.py"], "cannot be written"),
    ],
)
def test_invalid_input_prints_one_line_and_exits_with_2(arguments, message):
    process = run_toughqa(*arguments, status=2)
    assert (process.stdout, len(process.stderr.splitlines())) == ("", 1)
    assert message in process.stderr
