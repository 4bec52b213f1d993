"""The commands and stages open what format version 1 (commit b5eae5a) stored. No internal module is imported.

version_1.tar.xz is the study that test_version_1.py describes. The same commit wrote version_1_audit.tar.xz
in /srv/audit_project:

- examples.jsonl: sample rows and generated rows of every kind, and a row with an answer outside its passage.
- checkpoint/: an ELECTRA of 16 dimensions, fitted to those rows for 100 steps and saved with `POLICY`.
- predictions.json: the output of `toughqa predict checkpoint --data examples.jsonl`.
- audit/ and mlruns/: the output of `AUDIT_COMMAND --out audit`.
"""

import json
import shutil
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
import yaml

POLICY = {"window": 128, "overlap": 32, "abstain_threshold": 0.25, "verdicts": True}
AUDIT_COMMAND = "toughqa audit checkpoint --data examples.jsonl --suite original --limit 0 --track"
SCORE_KEYS = ("n", "exact_match", "f1", "policy", "suite_fingerprint")
MLFLOW_QUERIES = {
    "runs": "SELECT run_uuid, experiment_id, name, status, lifecycle_stage, start_time FROM runs",
    "params": "SELECT run_uuid, key, value FROM params",
    "metrics": "SELECT run_uuid, key, step, value, timestamp FROM metrics",
    "tags": "SELECT run_uuid, key, value FROM tags WHERE key NOT LIKE 'toughqa.published.%'",
}

# Runs each `toughqa ...` or `python -m ...` command in sys.argv, so that torch and MLflow are imported once.
_COMMAND_RUNNER = """
import runpy, sys
from importlib.metadata import entry_points

for command in sys.argv[1:]:
    sys.argv = command.removeprefix("python -m ").split()
    try:
        if sys.argv[0] == "toughqa":
            entry_points(group="console_scripts")["toughqa"].load()()
        else:
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as error:
        assert not error.code, f"{command}: exit status {error.code}"
"""


def run_commands(directory, *commands):
    """Run `commands` in `directory`, in one subprocess, and assert that each exits with status 0."""
    arguments = ["python", "-c", _COMMAND_RUNNER, *commands]
    process = subprocess.run(arguments, cwd=directory, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr[-3000:]


def extract_archive(file_name, output_directory):
    """Extract the archive `file_name` into `output_directory`, and return its top-level directory."""
    with tarfile.open(Path(__file__).with_name(file_name)) as archive:
        archive.extractall(output_directory)
    (directory,) = output_directory.iterdir()
    return directory


def read_json(path):
    """Return the content of the JSON file `path`, or the list of rows of a JSON Lines file."""
    content = path.read_bytes()
    return list(map(json.loads, content.splitlines())) if path.suffix == ".jsonl" else json.loads(content)


def read_stage_commands(study, *stage_names):
    """Return the commands that version 1 recorded for `stage_names` in the dvc.lock of `study`."""
    stages = yaml.safe_load((study / "dvc.lock").read_text())["stages"]
    return [stages[name]["cmd"] for name in stage_names]


def read_scores(results_path):
    """Return `SCORE_KEYS` of each row of `results_path`, by model, suite and key. An absent key is None."""
    rows = read_json(results_path)
    return {(row["model"], row["suite"], key): row.get(key) for row in rows for key in SCORE_KEYS}


def query_mlflow_store(directory, query):
    """Return the set of rows that `query` selects from the MLflow database in `directory`."""
    with closing(sqlite3.connect(directory / "mlruns/mlflow.db")) as database:
        return set(database.execute(query))


def assert_mlflow_store_preserved(actual, expected):
    """Assert that the store in `actual` has the runs of the one in `expected`, with all their content."""
    for table, query in MLFLOW_QUERIES.items():
        actual_rows, expected_rows = query_mlflow_store(actual, query), query_mlflow_store(expected, query)
        assert expected_rows, table
        assert actual_rows == expected_rows if table == "runs" else actual_rows >= expected_rows, table
    for (uri,) in query_mlflow_store(actual, "SELECT artifact_uri FROM runs"):
        run_directory = Path.from_uri(uri).relative_to(actual)
        paths = [path for path in (expected / run_directory).rglob("*") if path.is_file()]
        assert paths
        for path in paths:
            content = (actual / path.relative_to(expected)).read_bytes()
            assert content if path.parent.name == "report" else content == path.read_bytes(), path


@pytest.fixture(scope="module")
def stored_study(tmp_path_factory):
    """The study as version 1 wrote it. Tests only read it."""
    return extract_archive("version_1.tar.xz", tmp_path_factory.mktemp("stored_study"))


@pytest.fixture(scope="module")
def stored_audit(tmp_path_factory):
    """The audit project as version 1 wrote it. Tests only read it."""
    return extract_archive("version_1_audit.tar.xz", tmp_path_factory.mktemp("stored_audit"))


@pytest.fixture
def study(tmp_path):
    """A writable copy of the stored study, at another path than version 1 recorded."""
    return extract_archive("version_1.tar.xz", tmp_path)


@pytest.fixture(scope="module")
def repeated_audit(tmp_path_factory):
    """A copy of the stored audit project, after its `predict` and `audit` commands ran again."""
    directory = extract_archive("version_1_audit.tar.xz", tmp_path_factory.mktemp("repeated_audit"))
    predict_command = "toughqa predict checkpoint --data examples.jsonl --out new_predictions.json"
    run_commands(directory, predict_command, f"{AUDIT_COMMAND} --out new_audit")
    return directory


@pytest.fixture(scope="module")
def repeated_study(tmp_path_factory):
    """A copy of the stored study, after `evaluate` and `explain` ran on its models, and then `train`."""
    directory = extract_archive("version_1.tar.xz", tmp_path_factory.mktemp("repeated_study"))
    shutil.rmtree(directory / "artifacts/evaluations")
    shutil.rmtree(directory / "artifacts/explanations")
    stage_names = ("evaluate@squad-0", "evaluate@hardened-0", "explain", "train@hardened-0")
    run_commands(directory, *read_stage_commands(directory, *stage_names))
    return directory


def test_an_examples_file_round_trips_with_every_field(study, stored_audit):
    expected = read_json(Path(shutil.copy(stored_audit / "examples.jsonl", study / "data")))
    assert {row["kind"] for row in expected} == {"span", "none", "yes", "no"}
    assert {"suite", "source_id", "source_passage", "tags"} <= {key for row in expected for key in row}
    (command,) = read_stage_commands(study, "fetch")
    run_commands(study, f"{command} suites.sets.original.source=data/examples.jsonl")
    (path,) = (study / "artifacts/sources").glob("data--examples*")
    assert read_json(path) == expected


def test_a_checkpoint_predicts_the_stored_answers_of_every_kind(repeated_audit, stored_audit):
    assert read_json(stored_audit / "checkpoint/config.json")["toughqa_policy"] == POLICY
    expected = read_json(stored_audit / "predictions.json")
    assert {"", "yes", "no"} < set(expected.values())
    assert read_json(repeated_audit / "new_predictions.json") == expected


def test_a_repeated_audit_gives_the_stored_scores(repeated_audit, stored_audit):
    expected = read_scores(stored_audit / "audit/results.json")
    assert read_scores(repeated_audit / "new_audit/results.json") == pytest.approx(expected)


def test_a_repeated_audit_reuses_its_mlflow_run(repeated_audit, stored_audit):
    assert_mlflow_store_preserved(repeated_audit, stored_audit)


def test_report_gives_the_stored_scores_and_preserves_the_mlflow_store(study, stored_study):
    shutil.rmtree(study / "artifacts/report")
    run_commands(study, *read_stage_commands(study, "report"))
    results = "artifacts/report/results.json"
    assert read_scores(study / results) == pytest.approx(read_scores(stored_study / results))
    assert_mlflow_store_preserved(study, stored_study)


def test_evaluate_and_explain_read_the_stored_models_and_suites(repeated_study, stored_study):
    for name in ("squad-0", "hardened-0"):
        actual, expected = (root / "artifacts/evaluations" / name for root in (repeated_study, stored_study))
        for key in ("answers", "starts"):
            assert (
                read_json(actual / "predictions.json")[key] == read_json(expected / "predictions.json")[key]
            )
        assert read_scores(actual / "results.json") == pytest.approx(read_scores(expected / "results.json"))
    explanations = "artifacts/explanations/squad-0/explanations.json"
    assert read_json(repeated_study / explanations).keys() >= read_json(stored_study / explanations).keys()


def test_train_reads_the_stored_mixture_and_settings(repeated_study, stored_study):
    model = "artifacts/models/hardened-0"
    actual, expected = (read_json(root / model / "training.json") for root in (repeated_study, stored_study))
    assert actual["key"] != expected["key"], "the train stage did not replace the model"
    for key in ("settings", "examples", "data_fingerprint", "tuning_fingerprint"):
        assert actual[key] == expected[key]
    assert actual["losses"] == pytest.approx(expected["losses"], rel=0.01)
    policy = read_json(repeated_study / model / "config.json")["toughqa_policy"]
    assert policy["verdicts"]
    assert policy["abstain_threshold"] is not None


def test_the_stored_configuration_selects_the_same_rows(study, stored_study):
    shutil.rmtree(study / "artifacts")
    run_commands(study, *read_stage_commands(study, "fetch", "perturb", "mix@squad-0", "mix@hardened-0"))
    for name in (
        "sources/sample--ordinary.jsonl",
        "suites/original.jsonl",
        "mixtures/squad-0/train.jsonl",
        "mixtures/squad-0/tune.jsonl",
    ):
        assert read_json(study / "artifacts" / name) == read_json(stored_study / "artifacts" / name), name
    rebuilt, stored = (root / "artifacts/mixtures/hardened-0" for root in (study, stored_study))
    assert read_json(rebuilt / "settings.json") == read_json(stored / "settings.json") | {
        "continuation": None
    }
    expected_parts = [part | {"continuation": False} for part in read_json(stored / "parts.json")]
    assert read_json(rebuilt / "parts.json") == expected_parts
