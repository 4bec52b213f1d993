"""What format version 1 (commit b5eae5a) stored opens whole.

version_1.tar.xz is a study that this commit created in /srv/study, with `toughqa init` and `dvc repro`: the
mixtures `squad` and `hardened`, a few rows of the sample corpus, and a random encoder of 8 dimensions.
"""

import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json, write_examples
from toughqa.data.sources import PROVENANCE_SCHEMA
from toughqa.evaluation.runs import RUN_SCHEMA
from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.report.explanations import EXPLANATIONS_SCHEMA
from toughqa.suites.storage import CARDS_SCHEMA
from toughqa.tracking.downloads import download_checkpoint
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.publication import REPORTED_MODELS_SCHEMA, publish_study
from toughqa.workflows.study.records import PART_COUNTS_SCHEMA, PARTS_SCHEMA, SETTINGS_SCHEMA, TRAINING_SCHEMA

from support import run_command

ARTIFACTS = ArtifactPaths(Path("artifacts"))
MODEL = ARTIFACTS.get_model_directory("hardened", 0)
MIXTURE = ARTIFACTS.get_mixture_directory("hardened", 0)
EVALUATION = ARTIFACTS.get_evaluation_directory("hardened", 0)


@pytest.fixture(autouse=True)
def stored_study(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("version_1.tar.xz")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "study")


def assert_contains(actual, expected):
    """Every stored key and value is still there. A later release may add keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


def read_mlflow_tables():
    queries = [
        "SELECT run_uuid, name, status FROM runs",
        "SELECT run_uuid, key, value FROM params",
        "SELECT run_uuid, key, step, value FROM metrics",
    ]
    with closing(sqlite3.connect("mlruns/mlflow.db")) as database:
        return [sorted(database.execute(query)) for query in queries]


def test_an_examples_file_keeps_every_field(tmp_path):
    kinds = set()
    for path in ARTIFACTS.suites.glob("*.jsonl"):
        write_examples(tmp_path / "copy.jsonl", examples := read_examples(path))
        actual, expected = (file.read_text().splitlines() for file in (tmp_path / "copy.jsonl", path))
        assert list(map(json.loads, actual)) == list(map(json.loads, expected))
        kinds |= {example.kind for example in examples}
    assert kinds == {"span", "none", "yes", "no"}


@pytest.mark.parametrize(
    ("schema", "directory"),
    [
        (PROVENANCE_SCHEMA, ARTIFACTS.sources),
        (CARDS_SCHEMA, ARTIFACTS.suites),
        (PARTS_SCHEMA, MIXTURE),
        (PART_COUNTS_SCHEMA, MIXTURE),
        (SETTINGS_SCHEMA, MIXTURE),
        (TRAINING_SCHEMA, MODEL),
        (RUN_SCHEMA, EVALUATION),
        (RESULTS_SCHEMA, EVALUATION),
        (EXPLANATIONS_SCHEMA, ARTIFACTS.get_explanation_directory("squad", 0)),
        (REPORTED_MODELS_SCHEMA, ARTIFACTS.report),
    ],
    ids=lambda value: getattr(value, "file_name", ""),
)
def test_a_json_file_keeps_every_key_and_value(schema, directory, tmp_path):
    schema.write(tmp_path, schema.read(directory))
    assert_contains(read_json(tmp_path / schema.file_name), read_json(directory / schema.file_name))


def test_a_moved_mlflow_store_keeps_its_runs_and_serves_its_checkpoint():
    before = read_mlflow_tables()
    publish_study(ARTIFACTS)
    assert read_mlflow_tables() == before
    (run_id,) = (run_id for run_id, name, _ in before[0] if name == "hardened")
    downloaded = download_checkpoint(f"runs:/{run_id}")
    for file in MODEL.iterdir():
        assert (downloaded / file.name).read_bytes() == file.read_bytes()


def test_the_stored_pipeline_reports_the_same_scores():
    expected = {(row["model"], row["suite"]): row["f1"] for row in RESULTS_SCHEMA.read(ARTIFACTS.report)}
    shutil.rmtree(ARTIFACTS.report)
    run_command("git", "init")
    run_command("dvc", "repro", "--single-item", "report")
    actual = {(row["model"], row["suite"]): row["f1"] for row in RESULTS_SCHEMA.read(ARTIFACTS.report)}
    assert actual == pytest.approx(expected)
