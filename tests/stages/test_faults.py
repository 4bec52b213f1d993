"""Killed processes, full disks and concurrent jobs, with real subprocesses."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

from toughqa.data.json_files import read_json
from toughqa.tracking.tracker import MlflowClient, Tracker

from support import SAMPLE, edit_yaml, load_saved_weights, run_command, run_toughqa, wait_until

MODEL_DIRECTORY = Path("artifacts/models/squad-0")
TRAIN_COMMAND = ("python", "-m", "toughqa.stages.train", "hydra.run.dir=artifacts")
LIMITED_TRAINING_SCRIPT = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))
runpy.run_module("toughqa.stages.train", run_name="__main__", alter_sys=True)
"""


def list_mlflow_runs():
    return MlflowClient(Tracker().uri).search_runs(["1"])


def test_killed_training_resumes_through_dvc_to_identical_weights(small_study):
    with edit_yaml(Path("conf/study/sample.yaml")) as study:
        study["training"] |= {"epochs": 25, "dropout": 0.1, "save_seconds": 0}
    pipeline = subprocess.Popen(["dvc", "repro", "train"], start_new_session=True)
    wait_until(Path("artifacts/unfinished/squad-0/progress.pt").exists)
    os.killpg(pipeline.pid, signal.SIGKILL)
    pipeline.wait()
    assert not MODEL_DIRECTORY.exists()

    assert "Resuming after step" in run_command("dvc", "repro", "train").stderr
    resumed_weights = load_saved_weights(MODEL_DIRECTORY)
    assert len(read_json(MODEL_DIRECTORY / "training.json")["losses"]) == 75
    assert sorted(mlflow_run.info.status for mlflow_run in list_mlflow_runs()) == ["FINISHED", "KILLED"]
    assert not any(Path("artifacts/unfinished").iterdir())

    assert "Resuming" not in run_command(sys.executable, *TRAIN_COMMAND[1:]).stderr
    torch.testing.assert_close(resumed_weights, load_saved_weights(MODEL_DIRECTORY), rtol=0, atol=0)


def test_full_disk_leaves_no_output_marked_complete(mixed_study):
    """A file size limit simulates a full disk by failing a partial write."""
    run_command(*TRAIN_COMMAND)
    for overrides in ([], ["training.save_seconds=0"]):
        process = run_command(
            "python", "-c", LIMITED_TRAINING_SCRIPT, *TRAIN_COMMAND[3:], *overrides, status=2
        )
        assert "cannot be written" in process.stderr.splitlines()[-1]
        assert not (MODEL_DIRECTORY / "training.json").exists()
    assert not list(Path("artifacts/unfinished").glob("*/*"))
    assert sorted(mlflow_run.info.status for mlflow_run in list_mlflow_runs()) == [
        "FAILED",
        "FAILED",
        "FINISHED",
    ]


def test_four_concurrent_jobs_share_new_store_and_cache(tmp_path, monkeypatch, checkpoint):
    monkeypatch.chdir(tmp_path)

    def run_audit(seed):
        options = ["--suite", "original", "--seed", seed, "--out", f"audit-{seed}", "--track"]
        run_toughqa("audit", checkpoint, "--data", SAMPLE / "ordinary.json", *options)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run_audit, range(4)))
    assert sorted(
        (mlflow_run.data.params["seed"], mlflow_run.info.status) for mlflow_run in list_mlflow_runs()
    ) == [(str(seed), "FINISHED") for seed in range(4)]
