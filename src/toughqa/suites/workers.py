"""Runs generation tasks in this process, and on all cores once that is faster."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import batched
from typing import Any

_WORKER_START_SECONDS = 4  # a worker imports the language tools
_BATCH_SECONDS = 4  # of work for each worker between two waits for all of them
_MAX_WORKERS = 16  # each takes about 0.4 GB


def run_tasks[T](
    function: Callable[..., T],
    tasks: Iterable[tuple[Any, ...]],
    estimate_remaining_count: Callable[[int], float] = float,
) -> Iterator[T]:
    """Call a function for each task. The caller may stop early.

    Args:
        function: What to call, here or in a worker process.
        tasks: The arguments of each call.
        estimate_remaining_count: From the number of finished tasks to the number that will still be needed.
            The default expects as many again.

    Yields:
        The results, in the order of `tasks`.
    """
    remaining_tasks = iter(tasks)
    for count, task in enumerate(remaining_tasks, 1):
        start_time = time.perf_counter()
        result = function(*task)
        seconds = time.perf_counter() - start_time
        yield result
        # The first task's time includes imports.
        if count > 1 and seconds * estimate_remaining_count(count) > 3 * _WORKER_START_SECONDS:
            yield from _run_in_workers(function, remaining_tasks, math.ceil(_BATCH_SECONDS / seconds))


def _run_in_workers[T](
    function: Callable[..., T], tasks: Iterator[tuple[Any, ...]], tasks_per_worker: int
) -> Iterator[T]:
    """In batches, since joblib would run every task, however few results the caller takes."""
    from joblib import Parallel, cpu_count, delayed

    worker_count = min(cpu_count(), _MAX_WORKERS)
    pool = Parallel(worker_count, "loky", batch_size=1)  # in a sweep's job, the default would be threads
    for batch in batched(tasks, worker_count * tasks_per_worker, strict=False):
        yield from pool(delayed(function)(*task) for task in batch)
