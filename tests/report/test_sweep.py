"""Tests of the sweep report."""

import numpy as np
import pytest
from scipy.stats import ttest_rel

from toughqa.data.json_files import read_json, write_json
from toughqa.report.sweep import JobGroup, SweepPoint, _mark_significant_points, save_sweep
from toughqa.scoring.intervals import compute_paired_t_test
from toughqa.utils.errors import InputError
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.records import TRAINING_SCHEMA, TrainingRecord
from toughqa.workflows.study.sweeps import read_sweep


def write_job_artifacts(sweep_directory, seed, example_count, augmentation_rate, f1, data_fingerprint=""):
    artifacts = ArtifactPaths(sweep_directory / f"{seed}-{example_count}-{augmentation_rate}")
    training = TrainingRecord(
        "",
        "laptop",
        "<eda>",
        seed,
        {"training": {"epochs": 1}},
        "",
        example_count,
        data_fingerprint,
        "",
        0,
        [],
    )
    TRAINING_SCHEMA.write(artifacts.get_model_directory("<eda>", seed), training)
    write_json(
        artifacts.get_mixture_directory("<eda>", seed) / "parts.json",
        [{"source": "squad/train", "augment": "eda", "rate": augmentation_rate}],
    )
    if f1:
        write_json(
            artifacts.get_evaluation_directory("<eda>", seed) / "results.json", [{"suite": "tune", "f1": f1}]
        )
    return artifacts


@pytest.mark.parametrize("changed_file", ["sources/squad--train.jsonl", "suites/original.jsonl"])
def test_jobs_with_other_sources_or_suites_are_not_pooled(tmp_path, changed_file):
    for seed, content in enumerate(["old", "old", "new"]):
        write_json(write_job_artifacts(tmp_path, seed, 100, 0.1, 50).root / changed_file, content)
    first, second = read_sweep(tmp_path)
    assert (list(first.f1), list(second.f1)) == ([0, 1], [2])
    assert first.settings != second.settings


def test_jobs_with_one_seed_and_different_rows_all_count(tmp_path):
    for name, f1 in {"a": 50, "b": 60}.items():
        write_job_artifacts(tmp_path / name, 0, 100, 0.1, f1, data_fingerprint=name)
    assert [group.list_f1_scores("tune") for group in read_sweep(tmp_path)] == [[50], [60]]


def test_only_jobs_that_differ_in_their_seed_are_pooled(tmp_path, page):
    jobs = [(0, 100, 0.1, 50), (1, 100, 0.1, 54), (2, 100, 0.1, 58), (3, 100, 0.1, None), (0, 200, 0.1, 70)]
    for settings in [*jobs, (0, 100, 0.01, 60)]:
        write_job_artifacts(tmp_path, *settings)
    save_sweep(read_sweep(tmp_path), [], tmp_path)
    assert [tuple(point.values())[:6] for point in read_json(tmp_path / "sweep.json")] == [
        ("<eda> parts.0.rate=0.1", 200, "tune", 1, 70, None),
        ("<eda> parts.0.rate=0.01", 100, "tune", 1, 60, None),
        ("<eda> parts.0.rate=0.1", 100, "tune", 3, 54, 4),
    ]
    page.goto((tmp_path / "sweep.html").as_uri())
    cells = page.locator("tr").last.locator("th, td").all_inner_texts()
    assert cells == ["<eda> parts.0.rate=0.1", "100", "3", "54.0 ± 4.0"]
    assert "the ranking is not tested" in page.locator("#decision").inner_text()
    assert page.locator("img").evaluate("image => image.naturalWidth") > 0


def test_settings_are_compared_by_a_paired_test_over_seeds_and_exported(tmp_path):
    f1_by_rate = {0.1: [50, 60, 70], 0.2: [47.9, 58, 68.1], 0.3: [55, 50, 66]}
    for rate, scores in f1_by_rate.items():
        for seed, f1 in enumerate(scores):
            write_job_artifacts(tmp_path, seed, 100, rate, f1)
    save_sweep(read_sweep(tmp_path), [], tmp_path)
    _, *others = read_json(tmp_path / "sweep.json")
    expected = [ttest_rel(f1_by_rate[rate], f1_by_rate[0.1]).pvalue for rate in (0.2, 0.3)]
    assert [point["p_value"] for point in others] == pytest.approx(expected)
    assert [point["significant"] for point in others] == [True, False]
    assert "1 of the 2 others could be as good" in (tmp_path / "sweep.html").read_text()
    assert all("58.0" in (tmp_path / f"table.{suffix}").read_text() for suffix in ("md", "csv", "tex"))


def test_empty_sweep_directory_or_unknown_suite_raises_input_error(tmp_path):
    with pytest.raises(InputError, match="no finished job"):
        read_sweep(tmp_path)
    write_job_artifacts(tmp_path, 0, 100, 0.1, 50)
    with pytest.raises(InputError, match="choose from tune"):
        save_sweep(read_sweep(tmp_path), ["tnue"], tmp_path)


def test_equal_settings_get_a_mark_in_at_most_5_percent_of_sweeps():
    rng, marked_count = np.random.default_rng(0), 0
    for _ in range(200):
        scores = sorted(rng.normal(70, 1, (20, 5)).tolist(), key=sum, reverse=True)
        points = [
            SweepPoint("", 1, "tune", 5, 0, 0, 0, compute_paired_t_test(np.subtract(row, scores[0])))
            for row in scores[1:]
        ]
        _mark_significant_points(points, len(scores))
        marked_count += any(point.significant for point in points)
    assert marked_count <= 10


def test_scores_on_different_tuning_parts_are_not_compared(tmp_path):
    groups = [
        JobGroup(
            {"mixture": name, "tuning part": name}, 1, {s: {"tune": f1 + s, "original": f1} for s in (0, 1)}
        )
        for name, f1 in {"a": 70, "b": 50}.items()
    ]
    save_sweep(groups, [], tmp_path)
    assert [point["difference"] for point in read_json(tmp_path / "sweep.json")] == [None, None, None, -20]
    assert all("none is the best" in (tmp_path / name).read_text() for name in ("sweep.html", "table.md"))
