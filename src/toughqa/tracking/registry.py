"""Registers a run's checkpoint as a version of a named MLflow model."""

import re

from toughqa.tracking.store import TrackingStore
from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT
from toughqa.utils.errors import InputError


def check_registration(name: str) -> None:
    """Raise `InputError` if no `models:/` URI can hold `name`, or if the store is unreachable."""
    if not re.fullmatch(r"\w[\w.-]{0,199}", name):
        raise InputError(f"--register {name}: write the name with letters, digits, '.', '_' and '-'")
    with TrackingStore().open_client() as client:
        client.search_registered_models(max_results=1)


def register_checkpoint(name: str, run_id: str) -> str:
    """Register the checkpoint of the run `run_id` under `name`, unless it is already. Return its URI."""
    store = TrackingStore()
    with store.open_client() as client, store.create_lock():
        if not client.search_registered_models(f"name = '{name}'"):
            client.create_registered_model(name)
        versions = client.search_model_versions(f"name = '{name}' AND run_id = '{run_id}'")
        source = f"{client.get_run(run_id).info.artifact_uri}/{CHECKPOINT_ARTIFACT}"
        model = versions[0] if versions else client.create_model_version(name, source, run_id)
        return f"models:/{name}/{model.version}"
