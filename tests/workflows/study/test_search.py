"""Error handling in the recipe search."""

from dataclasses import replace

import pytest

from toughqa.data.json_files import write_examples
from toughqa.tracking.tracker import MlflowClient, Tracker
from toughqa.training.recipe import Encoder, Recipe
from toughqa.utils.errors import InputError
from toughqa.workflows.study import search
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.records import SETTINGS_SCHEMA, MixtureSettings
from toughqa.workflows.study.search_space import SearchPlan
from toughqa.workflows.study.train import TrainingJob

from support import read_sample_examples

RECIPE = Recipe(3, 4, 1e-3, 0.0, 0.0, None, False, 0.0, 64, 16)


@pytest.fixture
def run_search(tmp_path, monkeypatch, encoder):
    monkeypatch.chdir(tmp_path)
    artifacts = ArtifactPaths(tmp_path)
    directory = artifacts.get_mixture_directory("squad", 0)
    for name in ("train", "tune"):
        write_examples(directory / f"{name}.jsonl", read_sample_examples()[:4])
    SETTINGS_SCHEMA.write(directory, MixtureSettings({}, {}))
    job = TrainingJob("sample", "squad", 0, Encoder(encoder), RECIPE)
    return lambda space, **job_overrides: search.search_recipe(
        SearchPlan(2, "clean", (), space), replace(job, **job_overrides), artifacts
    )


@pytest.mark.parametrize("space", [{"learning_rate": [1e30]}, {"epochs": [0]}])
def test_a_diverging_or_invalid_recipe_prunes_its_trial(run_search, space):
    with pytest.raises(InputError, match="all 2 trials failed"):
        run_search(space)
    assert {run.info.status for run in MlflowClient(Tracker().uri).search_runs(["1"])} == {"FAILED"}


def test_a_missing_encoder_stops_the_search(run_search, tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        run_search({"epochs": [1]}, encoder=Encoder(str(tmp_path)))


def test_an_unexpected_runtime_error_stops_the_search(run_search, monkeypatch):
    def fail_training(*arguments):
        raise RuntimeError("shape mismatch")

    monkeypatch.setattr(search, "train_and_record", fail_training)
    with pytest.raises(RuntimeError, match="shape mismatch"):
        run_search({"epochs": [1]})


def test_the_search_shows_as_running_until_it_ends(run_search, monkeypatch):
    def list_statuses():
        return [
            run.info.status
            for run in MlflowClient(Tracker().uri).search_runs(["1"], "run_name LIKE 'search%'")
        ]

    statuses, run_trial = [], search._run_trial
    monkeypatch.setattr(
        search, "_run_trial", lambda *arguments: statuses.extend(list_statuses()) or run_trial(*arguments)
    )
    run_search({"epochs": [1]})
    assert statuses + list_statuses() == ["RUNNING", "RUNNING", "FINISHED"]
