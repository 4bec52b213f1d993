"""Switching the study in params.yaml."""

import shutil
from pathlib import Path

import pytest
import yaml

from toughqa.utils.errors import InputError
from toughqa.workflows.study.selection import select_study

from support import ROOT

PARAMS_PATH = Path("params.yaml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "conf", tmp_path / "conf")
    shutil.copy(ROOT / PARAMS_PATH, tmp_path)
    monkeypatch.chdir(tmp_path)
    select_study("sample")


def test_selecting_study_sets_its_mixtures_and_is_reversible():
    original_text = PARAMS_PATH.read_text()
    select_study("robustqa")
    params = yaml.safe_load(PARAMS_PATH.read_text())
    assert (params["study"], params["mixtures"]) == ("robustqa", ["in_domain", "in_domain_eda"])
    select_study("sample")
    assert PARAMS_PATH.read_text() == original_text


def test_edited_mixtures_are_kept_or_saved_in_comment_when_study_changes():
    PARAMS_PATH.write_text("mixtures:\n- custom\n- squad\nstudy: sample\nreference: squad\n")
    select_study("laptop")
    assert PARAMS_PATH.read_text() == "mixtures:\n- custom\n- squad\nstudy: laptop\nreference: squad\n"
    select_study("robustqa_cpu")
    assert PARAMS_PATH.read_text().startswith(
        "# For laptop: mixtures: [custom, squad]\nmixtures: [untouched, "
    )
    assert yaml.safe_load(PARAMS_PATH.read_text())["reference"] == "untouched"


def test_an_unknown_study_changes_nothing():
    original_text = PARAMS_PATH.read_text()
    with pytest.raises(InputError, match="choose from laptop, paper"):
        select_study("lapop")
    assert PARAMS_PATH.read_text() == original_text


def test_a_study_may_set_its_seeds():
    Path("conf/study/repeated.yaml").write_text("params: {seeds: [0, 1, 2]}")
    select_study("repeated")
    assert yaml.safe_load(PARAMS_PATH.read_text())["seeds"] == [0, 1, 2]
