"""Keeps the rows of the built-in suites, under a hash of the data, the settings and the generators' code."""

import json
import time
from collections.abc import Sequence
from compression import zstd
from contextlib import suppress
from pathlib import Path

from toughqa.data.rows import fingerprint_examples, from_row, to_row
from toughqa.example import Example
from toughqa.suites.generator import GenerationResult, Generator
from toughqa.suites.parallel import run_built_in_generators
from toughqa.suites.registry import list_built_in_generators
from toughqa.utils.atomic_writes import write_atomically
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code, fingerprint_libraries

_MAX_AGE = 7 * 24 * 3600  # seconds without use; the entries hold users' passages
_LIBRARIES = ("faker", "inflect", "lemminflect", "py3langid", "scikit-learn", "syntok", "textblob")
# Rows repeat their passage, which may be a megabyte long.
_COMPRESSION_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.window_log: 24,
    zstd.CompressionParameter.enable_long_distance_matching: 1,
}


def run_generators(
    generators: Sequence[Generator], sources: Sequence[Example], seed: int, limit: int | None
) -> list[GenerationResult]:
    """Give each generator's `generate_from_sources` result, from the cache where possible.

    A user's generator is never cached, since it can read anything.

    Args:
        generators: What to run.
        sources: The questions, in the order of use.
        seed: Decides every edit.
        limit: The number of rows at which a generator stops.

    Returns:
        The results, in the order of `generators`.

    Raises:
        InputError: The cache directory cannot be written, or a user's generator fails.
    """
    directory, built_in = _open_directory(), list_built_in_generators()
    key = compute_fingerprint(fingerprint_examples(sources), seed, limit, fingerprint_generator_code())
    paths = {g.name: directory / f"{key}-{g.name}.jsonl.zst" for g in generators if g in built_in}
    results = {name: result for name, path in paths.items() if (result := _read_result(path))}
    missing_names = [name for name in paths if name not in results]
    for name, result in run_built_in_generators(missing_names, sources, seed, limit).items():
        _write_result(paths[name], result)
        results[name] = result
    return [
        results[g.name] if g in built_in else g.with_pool(sources).generate_from_sources(sources, seed, limit)
        for g in generators
    ]


def fingerprint_generator_code() -> str:
    """Hash all code that decides a built-in generator's rows."""
    return compute_fingerprint(
        fingerprint_code("suites", "nlp", "scoring", "data", "example.py"), fingerprint_libraries(*_LIBRARIES)
    )


def _open_directory() -> Path:
    directory = get_cache_directory() / "suites"
    for path in directory.glob("*"):
        with suppress(FileNotFoundError):  # another process may remove it first
            if time.time() - path.stat().st_mtime > _MAX_AGE:
                path.unlink()
    return directory


def _read_result(path: Path) -> GenerationResult | None:
    """A missing or truncated entry is generated again."""
    try:
        with zstd.open(path) as lines:
            counts = json.loads(next(lines))
            result = GenerationResult([from_row(json.loads(line)) for line in lines], *counts)
    except FileNotFoundError, EOFError, StopIteration, zstd.ZstdError:
        return None
    path.touch()
    return result


def _write_result(path: Path, result: GenerationResult) -> None:
    with write_atomically(path) as temporary_path:
        temporary_path.touch(0o600)  # the passages may be private
        with zstd.open(temporary_path, "wt", options=_COMPRESSION_OPTIONS, encoding="ascii") as file:
            print(json.dumps([result.source_count, result.covered_count]), file=file)
            file.writelines(json.dumps(to_row(row)) + "\n" for row in result.rows)
