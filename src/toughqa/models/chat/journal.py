"""Keeps an unfinished job's endpoint replies, so that the same job can resume."""

import time
from contextlib import suppress
from functools import cached_property

from toughqa.utils.cache import CacheStore, get_cache_directory
from toughqa.utils.hashing import compute_fingerprint

_MAX_AGE = 24 * 3600  # seconds; an endpoint's model can change under the same name


class ReplyJournal:
    """`job` holds the JSON values that identify the job. Without `resume`, earlier replies are discarded."""

    def __init__(self, *job: object, resume: bool = True) -> None:
        self._name, self._resume = f"unfinished-{compute_fingerprint(*job)}", resume

    @cached_property
    def store(self) -> CacheStore:
        """Created on first use, since only endpoints need it."""
        for path in get_cache_directory().glob("unfinished-*.sqlite"):
            with suppress(FileNotFoundError):  # another job may finish meanwhile
                if time.time() - path.stat().st_mtime > _MAX_AGE or (
                    path.stem == self._name and not self._resume
                ):
                    path.unlink()
        return CacheStore(self._name)

    def delete(self) -> None:
        """Delete the stored replies, once the job has finished."""
        if "store" in vars(self):
            self.store.path.unlink(missing_ok=True)
