"""Ends the runs whose process was killed, which MLflow would show as running forever."""

import logging
import time
from contextlib import suppress

from filelock import Timeout
from mlflow import MlflowClient
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from toughqa.tracking.losses import LOSS_METRIC
from toughqa.tracking.store import KEY_TAG, MACHINE_TAG, OWNER_TAG, TrackingStore

log = logging.getLogger(__name__)

_HEARTBEAT_TIMEOUT = 3600  # seconds without a logged loss


def end_abandoned_runs(store: TrackingStore, client: MlflowClient) -> None:
    """Mark this project's abandoned runs in `store` as killed, through `client`. A refusal is only logged."""
    condition = (
        f"tags.`{OWNER_TAG}` = '{store.get_owner_id()}'" if store.server else f"tags.`{KEY_TAG}` != ''"
    )
    try:
        experiments = [experiment.experiment_id for experiment in client.search_experiments()]
        for run in client.search_runs(experiments, f"status = 'RUNNING' AND {condition}"):
            _end_run_if_abandoned(store, client, run)
    except MlflowException as error:
        log.warning("MLflow could not end this study's abandoned runs (%s)", error.error_code)


def _end_run_if_abandoned(store: TrackingStore, client: MlflowClient, run: Run) -> None:
    """On the run's own machine its lock decides, and elsewhere the age of its last loss."""
    if run.data.tags.get(MACHINE_TAG) == store.machine_id:
        with suppress(Timeout), store.create_run_lock(run.data.tags[KEY_TAG]).acquire(timeout=0):
            if client.get_run(run.info.run_id).info.status == "RUNNING":  # it may just have ended
                client.set_terminated(run.info.run_id, "KILLED")
    else:
        timestamps = [metric.timestamp for metric in client.get_metric_history(run.info.run_id, LOSS_METRIC)]
        if time.time() - max(run.info.start_time, 0, *timestamps) / 1000 > _HEARTBEAT_TIMEOUT:
            client.set_terminated(run.info.run_id, "KILLED")
