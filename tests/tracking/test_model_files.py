"""A published checkpoint is registered, served by a real MLflow server, and named as `models:/`."""

import json
import os
import shutil
from pathlib import Path
from urllib.request import Request, urlopen

import pandas as pd
import pytest
from mlflow import MlflowClient, MlflowException

from toughqa.data.json_files import read_json_values, write_examples
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.policy import Policy
from toughqa.models.loading import open_reader
from toughqa.models.serving import ServedModel
from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT, Publication, Tracker
from toughqa.utils.errors import InputError

from support import (
    create_example,
    create_tiny_electra,
    find_free_port,
    read_sample_examples,
    run_command,
    run_server,
    run_toughqa,
)

EXAMPLES = [
    *read_sample_examples()[::25],
    create_example(" ", id="blank"),
    create_example("Café 東京 🙂", id="unicode"),
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (directory := tmp_path / "project").mkdir()
    monkeypatch.chdir(directory)


def register_checkpoint(seed):
    """Publish a random model that abstains on about half of the examples, as a new version of `qa`."""
    checkpoint = load_checkpoint(
        directory := create_tiny_electra(Path(f"model-{seed}"), "ElectraForQuestionAnswering", seed)
    )
    checkpoint.record_policy(Policy(64, 16))
    checkpoint.save(Path(directory))
    margins = sorted(span.null_margin for span in open_reader(directory).load_model().find_spans(EXAMPLES))
    checkpoint.record_policy(Policy(64, 16, abstain_threshold=sum(margins[len(margins) // 2 :][:2]) / 2))
    checkpoint.save(Path(directory))
    files = {CHECKPOINT_ARTIFACT: sorted(Path(directory).iterdir())}
    run_id = Tracker().publish("study", Publication(directory, directory, {}, artifacts=files))
    script = f"import mlflow; mlflow.register_model('runs:/{run_id}/checkpoint', 'qa')"
    run_command("python", "-c", script)
    return directory


def test_a_served_model_gives_the_answers_of_predict(tmp_path):
    directory = register_checkpoint(0)
    write_examples(Path("data.jsonl"), EXAMPLES[:-2] + EXAMPLES[-1:])
    run_toughqa("predict", directory, "--data", "data.jsonl", "--out", "expected.jsonl", "--details")
    expected = list(read_json_values(Path("expected.jsonl")))
    # The server must not need toughqa itself.
    (tmp_path / "toughqa.py").write_text("raise ImportError")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    port = find_free_port()
    command = [
        "mlflow",
        "models",
        "serve",
        "-m",
        "models:/qa/1",
        "--env-manager",
        "local",
        "--port",
        str(port),
    ]
    records = [{"question": example.question, "context": example.context} for example in EXAMPLES]
    body = json.dumps({"dataframe_records": records}).encode()
    request = Request(f"http://127.0.0.1:{port}/invocations", body, {"Content-Type": "application/json"})
    with run_server(command, port, env=environment), urlopen(request) as response:
        actual = json.load(response)["predictions"]
    assert actual.pop(-2) == {"answer": "", "start": None, "end": None, "score": None}
    assert actual == [
        {
            "answer": row["prediction_text"],
            "start": row["start"],
            "end": row["end"],
            "score": row["score"] and pytest.approx(row["score"], rel=1e-3),
        }
        for row in expected
    ]
    assert {row["start"] is None for row in actual} == {True, False}


def test_versions_and_aliases_name_checkpoints_after_the_project_moves(tmp_path, monkeypatch):
    first, second = (open_reader(register_checkpoint(seed)).card.fingerprint for seed in (1, 2))
    assert first != second
    monkeypatch.chdir(shutil.move(Path.cwd(), tmp_path / "moved"))
    assert open_reader("models:/qa/1").card.fingerprint == first
    for version, expected in (("2", second), ("1", first)):
        MlflowClient(Tracker().uri).set_registered_model_alias("qa", "production", version)
        assert open_reader("models:/qa@production").card.fingerprint == expected
    with pytest.raises(InputError, match="MLflow failed"):
        open_reader("models:/qa/3")


@pytest.mark.parametrize(
    ("name", "expected"), [("models:/qa", "write models:/NAME"), ("models:/qa/1", "no mlruns")]
)
def test_an_invalid_name_or_a_missing_store_is_an_input_error(name, expected):
    with pytest.raises(InputError, match=expected):
        open_reader(name)


def test_a_served_model_names_an_input_that_is_not_a_string():
    model = ServedModel(create_tiny_electra(Path("model"), "ElectraForQuestionAnswering"))
    with pytest.raises(MlflowException, match="each context must be a string, and one is 1843"):
        model.predict(pd.DataFrame([{"question": "Who?", "context": 1843}]))
