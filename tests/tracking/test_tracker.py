"""Publication to MLflow, and cleanup of stale runs."""

import shutil
import signal
import sys
import time
from pathlib import Path

import pytest
from mlflow.exceptions import MlflowException
from mlflow.protos.databricks_pb2 import PERMISSION_DENIED

from toughqa.tracking.downloads import download_checkpoint
from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT, MlflowClient, Publication, Tracker
from toughqa.utils.errors import InputError

from support import run_command

KILLED_TRAINING_SCRIPT = """
import os, signal
from toughqa.tracking.tracker import Tracker
with Tracker().stream_losses("study", "killed", "killed"):
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (directory := tmp_path / "my project, é").mkdir()
    (directory / "weights").write_text("trained")
    monkeypatch.chdir(directory)


def publish_run():
    artifacts = {CHECKPOINT_ARTIFACT: [Path("weights")]}
    return Tracker().publish(
        "study", Publication("key", "squad", {"seed": 0}, {}, {"a+b/f1": 1.5}, artifacts, [3, 2, 1])
    )


def test_publish_finishes_live_run_idempotently_and_project_is_relocatable(tmp_path, monkeypatch):
    with Tracker().stream_losses("study", "key", "squad") as log_loss:
        log_loss(1, 3)
    run_id, client = publish_run(), MlflowClient(Tracker().uri)
    assert publish_run() == run_id
    assert [(point.step, point.value) for point in client.get_metric_history(run_id, "loss")] == [
        (1, 3),
        (2, 2),
        (3, 1),
    ]
    assert [point.value for point in client.get_metric_history(run_id, "a_b/f1")] == [1.5]

    monkeypatch.chdir(shutil.move(Path.cwd(), tmp_path / "moved"))
    assert (download_checkpoint(f"runs:/{run_id}") / "weights").read_text() == "trained"
    with pytest.raises(InputError, match="MLflow failed"):
        download_checkpoint("runs:/unknown")


def test_interrupted_training_is_marked_failed():
    with pytest.raises(KeyboardInterrupt), Tracker().stream_losses("study", "key", "squad"):
        raise KeyboardInterrupt
    assert [run.info.status for run in MlflowClient(Tracker().uri).search_runs(["1"])] == ["FAILED"]


def get_run_statuses():
    return {run.info.run_name: run.info.status for run in MlflowClient(Tracker().uri).search_runs(["1"])}


def test_killed_training_is_marked_killed_and_live_training_stays_running():
    with Tracker().stream_losses("study", "live", "live"):
        run_command(sys.executable, "-c", KILLED_TRAINING_SCRIPT, status=-signal.SIGKILL)
        assert get_run_statuses() == {"live": "RUNNING", "killed": "RUNNING"}
        publish_run()
        assert get_run_statuses() == {"live": "RUNNING", "killed": "KILLED", "squad": "FINISHED"}


def test_remote_run_is_marked_killed_after_one_hour_of_inactivity():
    publish_run()
    client, stale_start_time = MlflowClient(Tracker().uri), int(1000 * (time.time() - 4000))
    tags = {"toughqa.key": "other", "toughqa.machine": "elsewhere"}
    client.create_run("1", stale_start_time, tags, "stale")
    client.log_metric(client.create_run("1", stale_start_time, tags, "active").info.run_id, "loss", 1.0)
    client.create_run("1", stale_start_time, {}, "external")
    Tracker().build_ui_command(5000)
    assert get_run_statuses() == {
        "squad": "FINISHED",
        "stale": "KILLED",
        "active": "RUNNING",
        "external": "RUNNING",
    }


@pytest.fixture
def server_client(tmp_path, monkeypatch):
    """A store outside the project, which the tracker treats as a shared server."""
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path / 'server.db'}")
    return MlflowClient(Tracker().uri)


def create_stale_run(client, name, tags):
    tags = {"toughqa.key": name, "toughqa.machine": "elsewhere"} | tags
    return client.create_run("1", int(1000 * (time.time() - 4000)), tags, name)


def test_only_stale_runs_of_this_study_are_terminated_on_server(server_client):
    publish_run()
    create_stale_run(server_client, "this study", {"toughqa.owner": Tracker().get_owner_id()})
    create_stale_run(server_client, "other study", {"toughqa.owner": "other"})
    create_stale_run(server_client, "untagged", {})
    publish_run()
    assert get_run_statuses() == {
        "squad": "FINISHED",
        "this study": "KILLED",
        "other study": "RUNNING",
        "untagged": "RUNNING",
    }


def test_permission_error_on_termination_does_not_block_training(server_client, monkeypatch, caplog):
    def raise_permission_denied(*_):
        raise MlflowException("403", PERMISSION_DENIED)

    publish_run()
    create_stale_run(server_client, "this study", {"toughqa.owner": Tracker().get_owner_id()})
    monkeypatch.setattr(MlflowClient, "set_terminated", raise_permission_denied)
    with Tracker().stream_losses("study", "new", "new"):
        assert "new" in get_run_statuses()
    assert "PERMISSION_DENIED" in caplog.text


def test_a_deleted_experiment_on_a_server_is_not_restored(server_client, monkeypatch):
    server_client.delete_experiment(server_client.create_experiment("study"))
    with pytest.raises(InputError, match="MLFLOW_EXPERIMENT_NAME"):
        publish_run()
    monkeypatch.setenv("MLFLOW_EXPERIMENT_NAME", "custom")
    assert (
        server_client.get_run(publish_run()).info.experiment_id
        == server_client.get_experiment_by_name("custom").experiment_id
    )


@pytest.mark.parametrize("name", ["feature%2Fx", "why?"])
def test_the_store_stays_in_a_directory_whose_name_has_uri_syntax(tmp_path, monkeypatch, name):
    shutil.copytree(Path.cwd(), directory := tmp_path / "parent" / name)
    monkeypatch.chdir(directory)
    assert (download_checkpoint(f"runs:/{publish_run()}") / "weights").read_text() == "trained"
    assert list(directory.parent.iterdir()) == [directory]


def test_a_corrupt_store_is_an_input_error():
    Path("mlruns").mkdir()
    Path("mlruns/mlflow.db").write_text("not a database, but long enough to be read as one")
    with pytest.raises(InputError, match="not a database"):
        publish_run()
