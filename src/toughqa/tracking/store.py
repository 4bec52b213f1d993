"""The MLflow store: a server, or an SQLite database in the project's mlruns directory."""

import platform
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from os import environ
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException

from toughqa.utils.atomic_writes import wrap_write_errors, write_atomically
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint
from toughqa.utils.project import get_project_directory

KEY_TAG, MACHINE_TAG, OWNER_TAG = "toughqa.key", "toughqa.machine", "toughqa.owner"
_EXPERIMENT_TAGS = {"mlflow.experimentKind": "custom_model_development"}  # runs, and not traces
_URI_ESCAPES = str.maketrans({"%": "%25", "?": "%3F"})  # what SQLAlchemy reads as syntax
_PATH_COLUMNS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)


class TrackingStore:
    """The server at MLFLOW_TRACKING_URI, or else the database in the project's mlruns directory."""

    def __init__(self) -> None:
        self.server = environ.get("MLFLOW_TRACKING_URI")
        self._project_directory = get_project_directory()
        self._directory = (self._project_directory / "mlruns").resolve()
        self.database = self._directory / "mlflow.db"
        self.uri = self.server or f"sqlite:///{self.database.as_posix().translate(_URI_ESCAPES)}"
        self._registry_uri = environ.get("MLFLOW_REGISTRY_URI") or self.uri

    @property
    def machine_id(self) -> str:
        """The same for all processes that see each other's locks."""
        return compute_fingerprint(platform.node(), str(get_cache_directory()) if self.server else "")

    @contextmanager
    def open_client(self) -> Iterator[MlflowClient]:
        """Yield a client, and convert an MLflow error in the block to an `InputError` without credentials."""
        try:
            yield (
                MlflowClient(self.uri, self._registry_uri) if self.server else self._create_embedded_client()
            )
        except (MlflowException, sqlite3.Error) as error:
            location = "MLFLOW_TRACKING_URI" if self.server else self.database
            reason = re.sub(r"//[^/\s]*@", "//", " ".join(str(error).split()))[:200]
            raise InputError(
                f"{location}: MLflow failed ({reason}); check the store, and the run's or model's name"
            ) from error

    def get_or_create_experiment(self, client: MlflowClient, name: str) -> str:
        """Return the id of the experiment `name` in `client`, or of the one in MLFLOW_EXPERIMENT_NAME.

        Raises:
            InputError: It is deleted on a server, where it may be someone else's.
        """
        name = environ.get("MLFLOW_EXPERIMENT_NAME") or name
        if not (experiment := client.get_experiment_by_name(name)):
            location = (self._directory / "artifacts" / compute_fingerprint(name)).as_uri()
            return client.create_experiment(name, None if self.server else location, _EXPERIMENT_TAGS)
        if experiment.lifecycle_stage != "active":
            if self.server:
                raise InputError(
                    f"MLFLOW_TRACKING_URI: the experiment {name!r} is deleted; "
                    "restore it, or name another in MLFLOW_EXPERIMENT_NAME"
                )
            client.restore_experiment(experiment.experiment_id)
        return str(experiment.experiment_id)

    def get_owner_id(self) -> str:
        """Return the project's random id, which distinguishes its runs on a server from other people's."""
        path = self._directory / "owner_id"
        with wrap_write_errors(path):
            self._directory.mkdir(exist_ok=True)
            with FileLock(path.with_suffix(".lock")):
                if not path.exists():
                    with write_atomically(path) as temporary_path:
                        temporary_path.write_text(uuid4().hex)
            return path.read_text()

    def create_run_lock(self, key: str) -> FileLock:
        """Return the lock that is held while the run `key` is written. A process's death releases it."""
        return self.create_lock(compute_fingerprint(key))

    def create_lock(self, name: str = "mlflow") -> FileLock:
        """Return the inter-process lock `name`. The default one guards the whole store."""
        directory = (get_cache_directory() if self.server else self._directory) / "locks"
        with wrap_write_errors(directory):
            directory.mkdir(parents=True, exist_ok=True)
        return FileLock(directory / f"{name}.lock")

    def _create_embedded_client(self) -> MlflowClient:
        with self.create_lock():  # processes that create the database together corrupt it
            with closing(sqlite3.connect(self.database, timeout=60)) as database:
                database.execute("PRAGMA schema_version")  # detects a corrupt file
            client = MlflowClient(self.uri, self._registry_uri)
            self._update_artifact_paths()
        with suppress(OSError):  # so that a bare `mlflow ui` finds the runs
            (self._project_directory / "mlflow.db").symlink_to(Path("mlruns", "mlflow.db"))
        return client

    def _update_artifact_paths(self) -> None:
        """MLflow records absolute paths, which become invalid when the project's directory moves."""
        prefix, pattern = f"{self._directory.as_uri()}/artifacts/", "%/mlruns/artifacts/%"
        with closing(sqlite3.connect(self.database, timeout=60)) as database, database:
            for table, column in _PATH_COLUMNS:
                paths = database.execute(f"SELECT {column} FROM {table} WHERE {column} LIKE ?", [pattern])
                moves = [(prefix + old.rpartition("/mlruns/artifacts/")[2], old) for (old,) in paths]
                update = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                database.executemany(update, [(new, old) for new, old in moves if new != old])
