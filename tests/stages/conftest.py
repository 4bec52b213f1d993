"""Study fixtures for the stage tests."""

import pytest

from toughqa.workflows.study.scaffold import create_study

from support import edit_yaml, run_command


@pytest.fixture
def small_study(tmp_path, monkeypatch, encoder):
    """The sample study with one tiny model and one generated suite, as the working directory."""
    create_study(project := tmp_path / "study")
    monkeypatch.chdir(project)
    with edit_yaml(project / "conf/encoder/minilm.yaml") as settings:
        settings["name"] = encoder
    with edit_yaml(project / "conf/study/sample.yaml") as study:
        study["mixture"]["size"] = 33  # the last batch is empty for a second process
        study["training"] |= {"epochs": 3}
        study["suites"] |= {"curated": None, "generated": {"names": []}}
    with edit_yaml(project / "params.yaml") as params:
        params |= {"study": "sample", "mixtures": ["squad"]}
    return project


@pytest.fixture
def mixed_study(small_study):
    """`small_study` after its mix stage."""
    run_command("dvc", "repro", "mix")
    return small_study
