"""Mixtures that are trained in two phases."""

import shutil
import sys
from pathlib import Path

import torch
import yaml

from toughqa.data.json_files import read_json

from support import edit_yaml, load_saved_weights, run_command

MODELS = Path("artifacts/models")


def test_a_shared_first_phase_is_trained_once_and_gives_the_same_weights(small_study):
    with edit_yaml(Path("conf/study/sample.yaml")) as study:
        study |= {"hardened_size": 234, "hardened_tuning_size": 50}
        study["training"] |= {"epochs": 1}
    with edit_yaml(Path("params.yaml")) as params:
        params |= {"mixtures": ["control", "hardened"], "reference": "control"}
        params["continuation"] = {"learning_rate": 1e-3}
    assert run_command("dvc", "repro", "train").stderr.count("Resuming after step 12") == 1
    control, hardened = (read_json(MODELS / f"{name}-0/training.json") for name in ("control", "hardened"))
    assert len(control["losses"]) == len(hardened["losses"]) == 16
    assert control["losses"][:12] == hardened["losses"][:12]
    assert control["losses"][12:] != hardened["losses"][12:]
    assert hardened["settings"]["continuation"]["learning_rate"] == 1e-3

    shared_weights = load_saved_weights(MODELS / "hardened-0")
    shutil.rmtree("artifacts/first_phases")
    command = (sys.executable, "-m", "toughqa.stages.train", "hydra.run.dir=artifacts", "mixture=hardened")
    assert "Resuming" not in run_command(*command).stderr
    torch.testing.assert_close(shared_weights, load_saved_weights(MODELS / "hardened-0"), rtol=0, atol=0)


def test_the_settings_that_a_search_prints_keep_the_second_phase_of_its_trials(small_study):
    parts = "parts: [{source: sample/ordinary}, {source: sample/ordinary, continuation: true}]"
    (small_study / "conf/mixture/squad.yaml").write_text(parts)
    with edit_yaml(small_study / "conf/search/recipe.yaml") as search:
        search |= {"trials": 1, "objective": "clean", "space": {"epochs": [1], "optimiser": ["sgd"]}}
    printed = run_command("python", "-m", "toughqa.stages.search").stdout.splitlines()[-2].split()
    composed = run_command("python", "-m", "toughqa.stages.experiment", *printed, "--cfg", "job", "--resolve")
    config = yaml.safe_load(composed.stdout)
    assert (config["training"]["epochs"], config["training"]["optimiser"]) == (1, "sgd")
    assert (config["continuation"]["epochs"], config["continuation"]["optimiser"]) == (3, "adamw")
