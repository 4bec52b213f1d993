"""Streams a training's loss curve to its MLflow run."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mlflow import MlflowClient
from mlflow.entities import Metric
from mlflow.exceptions import MlflowException

LOSS_METRIC = "loss"
_FLUSH_INTERVAL = 5000  # milliseconds


def create_metric(name: str, value: float, step: int = 0) -> Metric:
    """Return the metric `name` with `value` at `step`, timestamped now."""
    return Metric(name, value, int(1000 * time.time()), step)


@contextmanager
def open_loss_log(client: MlflowClient, run_id: str) -> Iterator[Callable[[int, float], None]]:
    """Yield a function that logs a step's loss to `run_id` through `client`."""
    pending: list[Metric] = []
    is_reachable = True

    def flush_losses() -> None:
        nonlocal is_reachable
        try:
            if is_reachable:
                client.log_batch(run_id, pending)
        except MlflowException:  # the training must continue; publication completes the curve
            is_reachable = False
        pending.clear()

    def log_loss(step: int, loss: float) -> None:
        pending.append(create_metric(LOSS_METRIC, loss, step))
        if pending[-1].timestamp - pending[0].timestamp > _FLUSH_INTERVAL:
            flush_losses()

    try:
        yield log_loss
    finally:
        flush_losses()
