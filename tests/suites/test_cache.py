from dataclasses import replace

import pytest

from toughqa.suites import cache, parallel, workers
from toughqa.suites.generator import Generator
from toughqa.suites.registry import find_generator
from toughqa.utils.cache import get_cache_directory

from support import read_sample_examples

SOURCES = read_sample_examples()[:60]
GENERATORS = [find_generator(name) for name in ("letter_case", "true_false", "checklist_negation")]


def generate_directly(sources=SOURCES, seed=0, limit=15, generators=GENERATORS):
    return [generator.generate_from_sources(sources, seed, limit) for generator in generators]


def generate_with_cache(sources=SOURCES, seed=0, limit=15, generators=GENERATORS):
    return cache.run_generators(generators, sources, seed, limit)


def test_a_second_run_generates_nothing(monkeypatch):
    expected = generate_directly()
    assert generate_with_cache() == expected
    monkeypatch.delattr(Generator, "generate_rows")
    assert generate_with_cache() == expected


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"limit": None},
        {"sources": [SOURCES[0].with_question("Who else?"), *SOURCES[1:]]},
        {"generators": [replace(GENERATORS[0], rewrite=lambda row, rng: [row.append("The end.")])]},
    ],
)
def test_other_settings_data_or_generators_miss_the_cache(change):
    assert generate_with_cache() != generate_directly(**change)
    assert generate_with_cache(**change) == generate_directly(**change)


def test_other_generator_code_misses_the_cache(monkeypatch):
    generate_with_cache()
    monkeypatch.setattr(cache, "fingerprint_code", lambda *paths: "edited")
    monkeypatch.setattr(Generator, "generate_rows", lambda *arguments: [])
    assert [result.rows for result in generate_with_cache()] == [[], [], []]


@pytest.mark.parametrize("fraction", [0, 0.5])
def test_a_truncated_entry_is_generated_again(fraction):
    expected = generate_with_cache()
    for path in (get_cache_directory() / "suites").iterdir():
        path.write_bytes(path.read_bytes()[: int(fraction * path.stat().st_size)])
    assert generate_with_cache() == expected


def test_entries_are_private_and_expire(monkeypatch):
    generate_with_cache()
    paths = list((get_cache_directory() / "suites").iterdir())
    assert {path.stat().st_mode & 0o077 for path in paths} == {0}
    monkeypatch.setattr(cache, "_MAX_AGE", -1)
    generate_with_cache(seed=1)
    assert not any(path.exists() for path in paths)


@pytest.mark.parametrize("limit", [None, 31])
def test_worker_processes_give_the_rows_of_one_process(monkeypatch, limit):
    monkeypatch.setattr(parallel, "_CHUNK_SIZE", 5)
    monkeypatch.setattr(workers, "_WORKER_START_SECONDS", -1)
    assert generate_with_cache(limit=limit) == generate_directly(limit=limit)
