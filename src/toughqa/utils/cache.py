"""The cache directory, and key-value stores in it."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from toughqa.utils.errors import InputError


def get_cache_directory() -> Path:
    """Return TOUGHQA_CACHE or the user's cache directory, and create it.

    Raises:
        InputError: It cannot be created.
    """
    directory = Path(os.environ.get("TOUGHQA_CACHE") or user_cache_path("toughqa")).expanduser()
    with _wrap_cache_errors(directory):
        directory.mkdir(parents=True, exist_ok=True)
    return directory


@contextmanager
def _wrap_cache_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"{path}: the cache cannot be used ({error}); delete it, or set TOUGHQA_CACHE"
        ) from error


class CacheStore:
    """A named map from string keys to JSON values, in an SQLite file that processes may share."""

    def __init__(self, name: str) -> None:
        self.path = get_cache_directory() / f"{name}.sqlite"

    def get_values(self, keys: Iterable[str]) -> dict[str, Any]:
        """Return the stored value of each of `keys` that has one."""
        query = "SELECT key, value FROM entries WHERE key IN (SELECT value FROM json_each(?))"
        with self._open_transaction() as database:
            rows = database.execute(query, [json.dumps(list(keys))])
            return {key: json.loads(value) for key, value in rows}

    def put_values(self, entries: Mapping[str, Any]) -> None:
        """Store `entries` in one transaction, replacing earlier values."""
        rows = [(key, json.dumps(value)) for key, value in entries.items()]
        with self._open_transaction() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", rows)

    @contextmanager
    def _open_transaction(self) -> Iterator[sqlite3.Connection]:
        with (
            _wrap_cache_errors(self.path),
            closing(sqlite3.connect(self.path, timeout=60)) as database,
            database,
        ):
            database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT)")
            yield database
