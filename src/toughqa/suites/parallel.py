"""Runs the built-in generators over many sources, on all cores where that is faster."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import batched
from statistics import fmean

from toughqa.example import Example
from toughqa.suites.generator import GenerationResult
from toughqa.suites.registry import find_generator
from toughqa.suites.workers import run_tasks

_CHUNK_SIZE = 100  # sources in one task

# For each generator's name, the rows of each source that it was given.
_ChunkRows = dict[str, list[list[Example]]]


def run_built_in_generators(
    names: Sequence[str], sources: Sequence[Example], seed: int, limit: int | None
) -> dict[str, GenerationResult]:
    """Give each generator's `generate_from_sources` result, whatever the number of processes.

    Args:
        names: The built-in generators to run.
        sources: The questions, in the order of use.
        seed: Decides every edit.
        limit: The number of rows at which a generator stops.

    Returns:
        The results by name.
    """
    results = {name: GenerationResult() for name in names}

    def generate_tasks() -> Iterator[tuple[dict[str, int | None], Sequence[Example], int]]:
        for chunk in batched(sources, _CHUNK_SIZE, strict=False):
            incomplete = {name: result for name, result in results.items() if not result.is_complete(limit)}
            if not incomplete:
                return
            yield (
                {name: limit and limit - len(result.rows) for name, result in incomplete.items()},
                chunk,
                seed,
            )

    def estimate_remaining_count(chunk_count: int) -> float:
        return _estimate_remaining_chunks(results, chunk_count, len(sources), limit)

    for chunk_rows in run_tasks(_generate_chunk, generate_tasks(), estimate_remaining_count):
        for name, rows_by_source in chunk_rows.items():
            for rows in rows_by_source:
                if not results[name].is_complete(limit):  # a worker may have been ahead of the count
                    results[name].add_source(rows)
    return results


def _estimate_remaining_chunks(
    results: Mapping[str, GenerationResult], chunk_count: int, source_count: int, limit: int | None
) -> float:
    """Return the mean over the incomplete generators, each of which is assumed to keep its yield so far."""
    totals = [
        min(
            source_count / _CHUNK_SIZE,
            chunk_count * limit / len(result.rows) if limit and result.rows else math.inf,
        )
        for result in results.values()
        if not result.is_complete(limit)
    ]
    return fmean(totals) - chunk_count if totals else 0


def _generate_chunk(limits: Mapping[str, int | None], sources: Sequence[Example], seed: int) -> _ChunkRows:
    """The generators take turns on each source, so that they share its cached parse."""
    chunk_rows: _ChunkRows = {name: [] for name in limits}
    row_counts = dict.fromkeys(limits, 0)
    for source in sources:
        for name, limit in limits.items():
            if limit is None or row_counts[name] < limit:
                chunk_rows[name].append(rows := find_generator(name).generate_rows(source, seed))
                row_counts[name] += len(rows)
    return chunk_rows
