"""What an audit replaces, keeps and refuses in its output directory."""

import pandas as pd
import pytest

import toughqa
from toughqa.utils.errors import InputError

from support import BRIDGES, answer_bridge_question


def test_a_rerun_removes_the_earlier_reports_files_and_keeps_its_attacks(tmp_path):
    data, figure = pd.DataFrame(BRIDGES), tmp_path / "figures/mine.svg"
    toughqa.audit(answer_bridge_question, data, out=tmp_path, suites=["attack"], budget=2, max_drop=5)
    stale_paths = [tmp_path / name for name in ("attack.json", "checks.xml", "figures/attack.svg")]
    assert all(path.exists() for path in stale_paths)
    figure.touch()
    toughqa.audit(answer_bridge_question, data, out=tmp_path, suites=[])
    assert not any(path.exists() for path in stale_paths)
    assert figure.exists()
    assert (tmp_path / "attacks.jsonl").exists()


@pytest.mark.parametrize(
    "name", ["results.json", "table.csv", "checks.md", "provenance.json", "hardening.json"]
)
def test_a_file_that_no_audit_wrote_is_not_replaced(tmp_path, name):
    (path := tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="give another --out"):
        toughqa.audit(answer_bridge_question, BRIDGES, out=tmp_path, suites=[])
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "mine")]
