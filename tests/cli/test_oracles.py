"""The score, predict and leaks commands against reference results on public datasets."""

import json

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json, write_examples

from support import DATASETS, DISTILBERT, SHARED, needs_shared, run_toughqa

pytestmark = needs_shared
SQUAD = DATASETS / "squad" / "validation.json.gz"


@pytest.fixture(scope="module")
def squad_subset_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("oracle") / "every_20th.jsonl"
    write_examples(path, read_examples(SQUAD)[::20])
    return path


@pytest.mark.parametrize(
    ("oracle", "data", "expected"),
    [
        ("squad_bert_ensemble", SQUAD, (86.2062, 92.1956)),
        ("squad_v2_bert", DATASETS / "squad_v2" / "validation.json.gz", (78.7501, 81.7837)),
        (
            "adversarial_qa_electra_small",
            DATASETS / "adversarial_qa" / "validation.jsonl.gz",
            (15.1667, 25.0710),
        ),
        ("squad_distilbert_every_20th", None, (80.9074, 87.2973)),
    ],
)
def test_score_matches_official_squad_script(oracle, data, expected, squad_subset_path):
    predictions = SHARED / "oracles" / f"{oracle}.json.gz"
    row = json.loads(
        run_toughqa(
            "score", "--data", data or squad_subset_path, "--predictions", predictions, "--json"
        ).stdout
    )
    assert (row["exact_match"], row["f1"]) == pytest.approx(expected, abs=0.001)
    assert row["f1_low"] < row["f1"] < row["f1_high"]


@pytest.mark.parametrize("step", [160, pytest.param(20, marks=pytest.mark.slow)])
def test_predict_matches_reference_predictions(step, tmp_path):
    write_examples(tmp_path / "data.jsonl", examples := read_examples(SQUAD)[::step])
    run_toughqa("predict", DISTILBERT, "--data", tmp_path / "data.jsonl", "--out", tmp_path / "answers.json")
    expected = read_json(SHARED / "oracles" / "squad_distilbert_every_20th.json.gz")
    assert len(expected.items() & read_json(tmp_path / "answers.json").items()) >= 0.99 * len(examples)


def test_leaks_finds_addsent_in_squad():
    addsent = DATASETS / "addsent" / "validation.json.gz"
    assert (
        json.loads(run_toughqa("leaks", "--train", SQUAD, "--test", addsent, "--json", status=1).stdout)[
            "leaked"
        ]
        == 3560
    )
    # SQuAD's training articles Immunology and Ottoman_Empire repeat three of its validation passages.
    process = run_toughqa(
        "leaks", "--train", DATASETS / "squad" / "train.json.gz", "--test", addsent, "--json", status=1
    )
    assert json.loads(process.stdout)["passages"] == 3
