"""Distributed training, and Hydra's launchers for a sweep. All processes use only 127.0.0.1."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import torch

from toughqa.data.json_files import read_json
from toughqa.tracking.tracker import MlflowClient, Tracker

from support import edit_yaml, find_free_port, load_saved_weights, run_command, run_server

SWEEP_COMMAND = ("python", "-m", "toughqa.stages.experiment", "-m", "seed=0,1")


def list_mlflow_runs():
    client = MlflowClient(Tracker().uri)
    return client.search_runs([client.get_experiment_by_name("sample").experiment_id])


def assert_both_jobs_are_published():
    (sweep_directory,) = Path("artifacts/experiments").iterdir()
    stored_f1 = [read_json(sweep_directory / job / "report/results.json")[0]["f1"] for job in "01"]
    logged_f1 = {
        mlflow_run.data.params["seed"]: mlflow_run.data.metrics["original/f1"]
        for mlflow_run in list_mlflow_runs()
    }
    assert logged_f1 == dict(zip("01", stored_f1, strict=True))
    assert [mlflow_run.info.status for mlflow_run in list_mlflow_runs()] == ["FINISHED"] * 2


def test_two_process_training_matches_single_process_and_logs_one_run(small_study, monkeypatch):
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    with edit_yaml(Path("conf/study/sample.yaml")) as study:
        # Adam would amplify the rounding error of a zero gradient to a full-size update.
        study["training"] |= {"optimiser": "sgd", "learning_rate": 0.05}
    with edit_yaml(Path("params.yaml")) as params:
        params["launcher"] = (
            "accelerate launch --multi_gpu --num_processes 2 --mixed_precision no "
            f"--main_process_ip 127.0.0.1 --main_process_port {find_free_port()}"
        )
    run_command("dvc", "repro", "train")
    distributed_weights = load_saved_weights("artifacts/models/squad-0")
    (mlflow_run,) = list_mlflow_runs()
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "no")
    run_command("python", "-m", "toughqa.stages.train", "hydra.run.dir=artifacts")
    torch.testing.assert_close(
        distributed_weights, load_saved_weights("artifacts/models/squad-0"), rtol=0, atol=1e-5
    )
    assert mlflow_run.info.status == "FINISHED"


@pytest.mark.parametrize(
    "launcher",
    [
        ("hydra/launcher=joblib", "hydra.launcher.n_jobs=2"),
        pytest.param(("hydra/launcher=submitit_local",), marks=pytest.mark.slow),
    ],
)
def test_local_sweep_publishes_both_jobs(small_study, launcher):
    run_command(*SWEEP_COMMAND, *launcher)
    assert_both_jobs_are_published()


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="Ray has no build for this Python")
def test_a_sweep_on_a_ray_cluster_logs_to_a_server(small_study, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray on 127.0.0.1
    # Without this file, Ray queries cloud metadata services, even with usage statistics disabled.
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    run_command("ray", "get-auth-token", "--generate")
    mlflow_port, ray_port = find_free_port(), find_free_port()
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{mlflow_port}")
    server_command = (
        f"mlflow server --host 127.0.0.1 --port {mlflow_port} --workers 1 --backend-store-uri sqlite:///db"
    )
    cluster_command = (
        f"ray start --head --block --node-ip-address 127.0.0.1 --port {ray_port} --include-dashboard false"
    )
    with (
        TemporaryDirectory() as short_directory,  # Unix socket paths have a length limit
        run_server(server_command.split(), mlflow_port, cwd=tmp_path),
        run_server(
            [*cluster_command.split(), "--num-cpus", "2", "--temp-dir", short_directory],
            ray_port,
            cwd=tmp_path,
        ),
    ):
        run_command(
            *SWEEP_COMMAND,
            "hydra/launcher=ray_cluster",
            env=os.environ | {"RAY_ADDRESS": f"127.0.0.1:{ray_port}"},
        )
        assert_both_jobs_are_published()
    assert not Path("mlruns/mlflow.db").exists()
