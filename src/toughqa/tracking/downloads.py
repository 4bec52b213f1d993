"""Local copies of the checkpoints that `runs:/` and `models:/` name."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow.artifacts import download_artifacts

from toughqa.tracking.store import TrackingStore
from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint

_MODEL_URI = re.compile(r"models:/+(?P<name>[^/@]+)(?:/(?P<version>\d+)|@(?P<alias>[^/]+))/?")


def download_checkpoint(uri: str) -> Path:
    """Return the cached directory of a checkpoint in MLflow. An alias is resolved on every call.

    Args:
        uri: `runs:/ID`, `models:/NAME/VERSION` or `models:/NAME@ALIAS`.

    Raises:
        InputError: There is no store, or it has no such checkpoint.
    """
    if uri.startswith("runs:"):
        run_id = uri.removeprefix("runs:").strip("/").partition("/")[0]
        return _download_once(run_id, lambda directory: _download_from_run(run_id, directory))
    if not (match := _MODEL_URI.fullmatch(uri)):
        raise InputError(f"{uri}: write models:/NAME/VERSION or models:/NAME@ALIAS")
    store, name = _open_existing_store(uri), match["name"]
    with store.open_client() as client:
        if match["alias"]:
            model = client.get_model_version_by_alias(name, match["alias"])
        else:
            model = client.get_model_version(name, match["version"])
        source = client.get_model_version_download_uri(name, model.version)
        # A deleted model's name and version can be used again.
        return _download_once(
            [source, model.creation_timestamp],
            lambda directory: download_artifacts(source, dst_path=directory, tracking_uri=store.uri),
        )


def _download_from_run(run_id: str, directory: str) -> str:
    with _open_existing_store(f"runs:/{run_id}").open_client() as client:
        if f"toughqa.published.{CHECKPOINT_ARTIFACT}" not in client.get_run(run_id).data.tags:
            raise InputError(f"runs:/{run_id}: the run holds no checkpoint; give the id of a study's run")
        return client.download_artifacts(run_id, CHECKPOINT_ARTIFACT, directory)


def _open_existing_store(uri: str) -> TrackingStore:
    store = TrackingStore()
    if not (store.server or store.database.exists()):
        raise InputError(f"{uri}: there is no mlruns/mlflow.db here; run from the study's directory")
    return store


def _download_once(identity: object, download: Callable[[str], str]) -> Path:
    """`download` writes under the given directory and returns the path. The copy appears atomically."""
    directory = get_cache_directory() / "runs" / compute_fingerprint(identity)
    if not directory.is_dir():
        directory.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=directory.parent) as temporary_directory:
            (destination := Path(temporary_directory, "download")).mkdir()
            downloaded = Path(download(str(destination)))
            if not directory.is_dir():  # another process may have finished first
                downloaded.rename(directory)
    return directory
