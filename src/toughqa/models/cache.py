"""The one cache loop of all readers: no input is computed twice, and each result is stored as it arrives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tqdm import tqdm

from toughqa.utils.cache import CacheStore

SaveResults = Callable[[Mapping[str, Any]], None]


class ResultCache:
    """JSON values by key, in memory and, with a `store`, across runs."""

    def __init__(self, store: CacheStore | None) -> None:
        self.store = store
        self.results: dict[str, Any] = {}
        self.loaded_count = 0

    def has_results(self, keys: Sequence[str]) -> bool:
        """Return whether each of `keys` has a result, in memory or in the store."""
        self._load_results(keys)
        return all(key in self.results for key in keys)

    def get_or_compute[T](
        self, keys: Sequence[str], inputs: Sequence[T], compute: Callable[[dict[str, T], SaveResults], None]
    ) -> list[Any]:
        """Return the result for each of `keys`, or `None` where `compute` gave none.

        Args:
            keys: The cache key of each input.
            inputs: What the results are computed from.
            compute: Called with the uncached inputs by key, if there are any, and with a function that saves
                results by key. It may call that function repeatedly, from any thread.
        """
        self._load_results(keys)
        missing = {key: value for key, value in zip(keys, inputs, strict=True) if key not in self.results}

        def save_results(results: Mapping[str, Any]) -> None:
            self.results.update(results)
            if self.store:
                self.store.put_values(results)
            progress.update(len(results))

        if missing:
            with tqdm(desc="Answering", total=len(missing), unit="input", delay=2, mininterval=2) as progress:
                compute(missing, save_results)
        return [self.results.get(key) for key in keys]

    def _load_results(self, keys: Sequence[str]) -> None:
        if self.store and (unknown_keys := {key for key in keys if key not in self.results}):
            stored = self.store.get_values(unknown_keys)
            self.results |= stored
            self.loaded_count += len(stored)
