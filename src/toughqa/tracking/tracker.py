"""Publishes files and scores as MLflow runs. Publishing the same ones again changes nothing."""

import logging
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow import MlflowClient
from mlflow.entities import Param, Run, RunTag, ViewType
from mlflow.exceptions import MlflowException

from toughqa.tracking.abandoned import end_abandoned_runs
from toughqa.tracking.losses import LOSS_METRIC, create_metric, open_loss_log
from toughqa.tracking.store import KEY_TAG, MACHINE_TAG, OWNER_TAG, TrackingStore
from toughqa.utils.hashing import compute_fingerprint, hash_file

logging.getLogger("mlflow").setLevel(logging.WARNING)

CHECKPOINT_ARTIFACT = "checkpoint"
RUN_NAME_TAG, PARENT_RUN_TAG = "mlflow.runName", "mlflow.parentRunId"
_MODEL_TAG = "toughqa.published.mlflow_model"
_STALE_METRICS_TAG = "stale_metrics"
_MAX_VALUE_LENGTH = 6000  # characters in a parameter or a tag


@dataclass(frozen=True)
class Publication:
    """The content of one run. `key` is its identity, and `artifacts` has the files of each directory."""

    key: str
    name: str
    params: Mapping[str, object]
    tags: Mapping[str, object] = field(default_factory=dict)
    metrics: Mapping[str, float] = field(default_factory=dict)
    artifacts: Mapping[str, Sequence[Path]] = field(default_factory=dict)
    losses: Sequence[float] = ()


class Tracker(TrackingStore):
    """The operations on runs. Each raises `InputError` if the store fails."""

    @contextmanager
    def open_run(
        self, experiment: str, key: str, name: str, tags: Mapping[str, str] | None = None
    ) -> Iterator[str]:
        """Show a run as running for the duration of the context, and then as finished or failed.

        Args:
            experiment: The name of the experiment.
            key: The run's identity, under which it is published later.
            name: The run's display name.
            tags: Its initial tags.

        Yields:
            The run's id.
        """
        with self.open_client() as client, self.create_run_lock(key):
            info = self._get_or_create_run(client, experiment, key, name).info
            client.log_batch(info.run_id, tags=[RunTag(*tag) for tag in (tags or {}).items()])
            if info.status != "RUNNING":  # it has been published already
                client.update_run(info.run_id, "RUNNING")
            status = "FAILED"
            try:
                yield info.run_id
                status = "FINISHED"
            finally:
                with suppress(MlflowException):
                    client.set_terminated(info.run_id, status)

    @contextmanager
    def stream_losses(
        self, experiment: str, key: str, name: str, tags: Mapping[str, str] | None = None
    ) -> Iterator[Callable[[int, float], None]]:
        """Like `open_run` with `experiment`, `key`, `name` and `tags`. Yield a logger of a step's loss."""
        with (
            self.open_run(experiment, key, name, tags) as run_id,
            self.open_client() as client,
            open_loss_log(client, run_id) as log_loss,
        ):
            yield log_loss

    def publish(self, experiment: str, publication: Publication) -> str:
        """Log what the run of `publication` in `experiment` lacks, unless it is deleted. Return its id."""
        with self.open_client() as client, self.create_run_lock(publication.key):
            run = self._get_or_create_run(client, experiment, publication.key, publication.name)
            if run.info.lifecycle_stage == "active":
                _log_values(client, run, publication)
                _upload_artifacts(client, run, publication.artifacts)
                if CHECKPOINT_ARTIFACT in publication.artifacts and _MODEL_TAG not in run.data.tags:
                    _upload_model_files(client, run)
                if run.info.status != "FINISHED":
                    client.set_terminated(run.info.run_id)
            return str(run.info.run_id)

    def build_ui_command(self, port: int) -> list[str]:
        """End the abandoned runs, and return the command that serves the UI on `port` of 127.0.0.1."""
        with self.open_client() as client, self.create_lock():
            end_abandoned_runs(self, client)
        store_options = ["--backend-store-uri", self.uri, "--no-serve-artifacts"]
        server_options = ["--host=127.0.0.1", f"--port={port}", "--workers=1"]
        return [sys.executable, "-m", "mlflow", "ui", *store_options, *server_options]

    def list_run_pages(self) -> dict[str, str]:
        """Return, by experiment, the UI's path to its runs. The UI's own link opens its traces."""
        with self.open_client() as client:
            experiments = client.search_experiments(filter_string="name != 'Default'")
        return {
            e.name: f"/#/experiments/{e.experiment_id}/runs?workflowType=machine_learning"
            for e in experiments
        }

    def _get_or_create_run(self, client: MlflowClient, experiment: str, key: str, name: str) -> Run:
        with self.create_lock():
            end_abandoned_runs(self, client)
            experiment_id = self.get_or_create_experiment(client, experiment)
            runs = client.search_runs([experiment_id], f"tags.`{KEY_TAG}` = '{key}'", ViewType.ALL)
            tags = {KEY_TAG: key, MACHINE_TAG: self.machine_id}
            tags |= {OWNER_TAG: self.get_owner_id()} if self.server else {}
            return runs[0] if runs else client.create_run(experiment_id, tags=tags, run_name=name)


def _log_values(client: MlflowClient, run: Run, publication: Publication) -> None:
    """Log the parameters and tags, and those losses and metrics that `run` lacks."""
    logged_steps = {metric.step for metric in client.get_metric_history(run.info.run_id, LOSS_METRIC)}
    scores = {re.sub(r"[^\w\-. /]", "_", name): value for name, value in publication.metrics.items()}
    tags = dict(publication.tags)
    stale_names = sorted(run.data.metrics.keys() - scores.keys() - {LOSS_METRIC})
    if stale_names or _STALE_METRICS_TAG in run.data.tags:  # MLflow cannot delete a metric
        tags[_STALE_METRICS_TAG] = ", ".join(stale_names)[:_MAX_VALUE_LENGTH]
    losses = enumerate(publication.losses, 1)
    metrics = [create_metric(LOSS_METRIC, loss, step) for step, loss in losses if step not in logged_steps]
    metrics += [
        create_metric(name, value) for name, value in scores.items() if run.data.metrics.get(name) != value
    ]
    params = [Param(name, str(value)[:_MAX_VALUE_LENGTH]) for name, value in publication.params.items()]
    client.log_batch(
        run.info.run_id, metrics, params, [RunTag(name, str(value)) for name, value in tags.items()]
    )


def _upload_artifacts(client: MlflowClient, run: Run, artifacts: Mapping[str, Sequence[Path]]) -> None:
    """Upload each directory whose content differs from the fingerprint in its tag."""
    for directory, files in artifacts.items():
        tag, fingerprint = f"toughqa.published.{directory}", compute_fingerprint(list(map(hash_file, files)))
        if run.data.tags.get(tag) != fingerprint:
            for file in files:
                client.log_artifact(run.info.run_id, str(file), directory)
            client.set_tag(run.info.run_id, tag, fingerprint)


def _upload_model_files(client: MlflowClient, run: Run) -> None:
    """They go beside the checkpoint, so that the weights are stored once."""
    from toughqa.tracking.model_files import write_model_files  # loads mlflow.pyfunc

    with TemporaryDirectory() as temporary_directory:
        write_model_files(directory := Path(temporary_directory, "model"))
        client.log_artifacts(run.info.run_id, str(directory), CHECKPOINT_ARTIFACT)
    client.set_tag(run.info.run_id, _MODEL_TAG, "true")
