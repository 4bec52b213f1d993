"""Gathers the jobs of a sweep, or the trials of a search, into groups that differ only in their seed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.report.sweep import TUNING_PART_SETTING, JobGroup
from toughqa.utils.dotted_keys import flatten_config
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint, hash_file
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.records import PARTS_SCHEMA, TRAINING_SCHEMA, TrainingRecord


class _Job(NamedTuple):
    """`input_fingerprint` covers its sources and suites, which may change under the same settings."""

    training: TrainingRecord
    settings: dict[str, object]
    input_fingerprint: str
    f1: dict[str, float]


def read_sweep(directory: Path) -> list[JobGroup]:
    """Group the jobs under `directory`. A failed job is skipped; of two equal ones, the later counts.

    Raises:
        InputError: No job has finished.
    """
    jobs_by_settings = defaultdict(list)
    for job in _read_jobs(directory):
        jobs_by_settings[compute_fingerprint(job.settings, job.training.examples)].append(job)
    if not jobs_by_settings:
        raise InputError(
            f"{directory}: holds no finished job; give a sweep's directory in artifacts/experiments"
        )
    return [group for jobs in jobs_by_settings.values() for group in _group_by_data(jobs)]


def _group_by_data(jobs: list[_Job]) -> list[JobGroup]:
    """Split `jobs` of equal settings by their inputs, and by their rows if one seed drew different ones."""
    draws = {(job.input_fingerprint, job.training.seed, job.training.data_fingerprint) for job in jobs}
    has_several_draws = len(draws) > len({draw[:2] for draw in draws})
    f1_by_data: dict[str, dict[int, dict[str, float]]] = defaultdict(dict)
    for training, _, input_fingerprint, f1 in jobs:
        key = compute_fingerprint(input_fingerprint, has_several_draws and training.data_fingerprint)
        f1_by_data[key][training.seed] = f1
    return [
        JobGroup(
            jobs[0].settings | ({"data": key} if len(f1_by_data) > 1 else {}), jobs[0].training.examples, f1
        )
        for key, f1 in f1_by_data.items()
    ]


def _read_jobs(directory: Path) -> Iterator[_Job]:
    for record in sorted(directory.rglob("models/*/training.json")):
        training, artifacts = TRAINING_SCHEMA.read(record.parent), ArtifactPaths(record.parents[2])
        evaluation_directory = artifacts.get_evaluation_directory(training.mixture, training.seed)
        if not RESULTS_SCHEMA.exists_in(evaluation_directory):
            continue
        parts = PARTS_SCHEMA.read(artifacts.get_mixture_directory(training.mixture, training.seed))
        settings = {"study": training.study, "mixture": training.name, **flatten_config(training.settings)}
        settings[TUNING_PART_SETTING] = training.tuning_fingerprint
        settings |= flatten_config({str(number): asdict(part) for number, part in enumerate(parts)}, "parts.")
        # A search's trial has neither.
        files = [artifacts.get_source_file(part.source) for part in parts]
        files += sorted(artifacts.suites.rglob("*.jsonl"))
        input_fingerprint = compute_fingerprint([hash_file(file) for file in files if file.is_file()])
        f1 = {row["suite"]: row["f1"] for row in RESULTS_SCHEMA.read(evaluation_directory)}
        yield _Job(training, settings, input_fingerprint, f1)
