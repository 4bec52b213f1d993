"""The paper study through a real `dvc repro`, on tiny data with a randomly initialized ELECTRA.

`toughqa init` creates the study from a built wheel. The tests share it, and run in order.
"""

import json
import os
import re
import shutil
import sys
from dataclasses import replace
from urllib.request import urlopen
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from toughqa.data.json_files import read_json, read_stored_examples, write_examples
from toughqa.evaluation.shift.trend_lines import TREND_LINES
from toughqa.suites.registry import find_generator
from toughqa.tracking.tracker import MlflowClient

from support import (
    ROOT,
    SAMPLE,
    edit_yaml,
    find_free_port,
    list_stages_run,
    read_sample_examples,
    run_command,
    run_server,
    run_toughqa,
)

MODELS = ["baseline", "squad", "squad_adv", "control", "hardened"]


def configure_small_study(project, mirror, encoder):
    """Replace the public datasets of `project` with the sample corpus in `mirror`, and use `encoder`."""
    ordinary, unanswerable, hard = map(read_sample_examples, ("ordinary", "unanswerable", "hard"))
    attacks = [row.append("Bo left.").derive_from(row, f"{row.id}-high-conf") for row in ordinary[::5]]
    rows_outside_split = [
        replace(row, title="Not in the split") for row in ordinary[::5]
    ]  # some overlap the test split
    statements = find_generator("true_false").generate_from_sources(ordinary[::7]).rows
    splits = {
        "boolq": {"train": statements, "validation": statements},
        "quoref": {"validation": ordinary[3::20]},
        "disfl_qa": {"test": ordinary[4::20]},
        "boolq_contrast": {"test": statements},
        "squad": {"train": rows_outside_split, "validation": ordinary},
        "squad_v2": {"train": unanswerable[::3], "validation": ordinary[::2] + unanswerable},
        "adversarial_qa": {"train": hard[::3], "validation": ordinary[1::5] + hard},
        **{name: {"validation": ordinary[::5] + attacks} for name in ("addsent", "addonesent")},
        **{f"squadshifts_{name}": {"test": ordinary[start::20]} for start, name in enumerate(TREND_LINES)},
    }
    for name, rows_by_split in splits.items():
        with edit_yaml(project / f"conf/source/{name}.yaml") as source:
            for split, rows in rows_by_split.items():
                write_examples(mirror / name / f"{split}.jsonl.gz", rows)
                source["splits"][split] |= {"rows": len(rows), "sha256": None}
    shutil.copy(project / "conf/articles/sample.yaml", project / "conf/articles/squad.yaml")
    with edit_yaml(project / "conf/suites/squad.yaml") as suites:
        suites["curated"] = "data/challenges/sample"
    with edit_yaml(project / "conf/study/paper.yaml") as study:
        study |= {"hardened_size": 200, "hardened_tuning_size": 50}
        study["explain"] = {"size": 3, "failures": 2}
        study["suites"]["generated"]["size"] = 4
        for part in study["tuning"]["parts"]:
            part["size"] = 15
    with edit_yaml(project / "conf/encoder/electra_small.yaml") as settings:
        settings["name"] = encoder
    with edit_yaml(project / "params.yaml") as params:
        params |= {"study": "paper", "mixtures": MODELS}


@pytest.fixture(scope="module")
def study(tmp_path_factory, encoder):
    """A function that runs a command in the study, with the attributes `directory` and `first_repro`."""
    root = tmp_path_factory.mktemp("study")
    project, environment = root / "my study", os.environ | {"TOUGHQA_MIRROR": str(root / "mirror")}
    run_command(sys.executable, "-m", "pip", "install", "--no-deps", "--target", root / "site", ROOT)
    environment["PYTHONPATH"] = str(root / "site")
    run_toughqa("init", project, env=environment)
    configure_small_study(project, root / "mirror", encoder)

    def run_in_study(*arguments, **options):
        return run_command(*arguments, cwd=project, env=environment, **options)

    run_in_study.directory, run_in_study.first_repro = project, run_in_study("dvc", "repro")
    return run_in_study


def open_mlflow_store(study):
    """Return a client and the runs of a copy of the store; MLflow would keep a deleted store open."""
    database_copy = shutil.copy(
        study.directory / "mlruns/mlflow.db", study.directory.parent / f"{uuid4()}.db"
    )
    client = MlflowClient(f"sqlite:///{database_copy}")
    return client, client.search_runs([client.get_experiment_by_name("paper").experiment_id])


def test_every_model_is_scored_on_every_suite(study):
    rows = {
        (row["model"], row["suite"]): row
        for row in read_json(study.directory / "artifacts/report/results.json")
    }
    expected_row_counts = {
        "original": 140,
        "addsent": 56,
        "addsent_worst": 28,
        "curated_negation": 28,
        "typos": 4,
    }
    assert all(
        rows[model, suite]["n"] == row_count
        for model in MODELS
        for suite, row_count in expected_row_counts.items()
    )
    assert all(row["f1_low"] <= row["f1"] < row["f1_high"] for row in rows.values() if row["f1"] < 100)
    policies = {model: rows[model, "original"]["policy"] for model in MODELS}
    assert [model for model in MODELS if "abstains" in policies[model]] == ["hardened"]
    assert [model for model in MODELS if not rows[model, "boolq"]["impossible"]] == ["hardened"]
    assert not any(row["leaked"] for row in rows.values())
    assert "compares checkpoints, not mixtures" in study.first_repro.stdout
    assert "overlapping held-out passages" in study.first_repro.stderr
    assert "squad_adv.json" in study("dvc", "metrics", "show").stdout
    study("dvc", "plots", "show")
    plots = (study.directory / "dvc_plots/index.html").read_text()
    assert plots.count("<img") == 5
    assert "losses/hardened-0.csv" in plots


def test_each_model_has_one_run_with_params_metrics_and_checkpoint(study):
    client, mlflow_runs = open_mlflow_store(study)
    assert sorted(mlflow_run.info.run_name for mlflow_run in mlflow_runs) == sorted(MODELS)
    squad_run = next(mlflow_run for mlflow_run in mlflow_runs if mlflow_run.info.run_name == "squad")
    assert (squad_run.data.params["training.epochs"], squad_run.data.params["examples"]) == ("3", "92")
    assert len(client.get_metric_history(squad_run.info.run_id, "loss")) == 3
    assert {
        "original/f1",
        "tune/f1",
        "addsent_worst/exact_match",
        "explain/reduce/share of words removed",
    } <= squad_run.data.metrics.keys()

    study(
        "toughqa",
        "predict",
        f"runs:/{squad_run.info.run_id}",
        "--data",
        SAMPLE / "ordinary.json",
        "--out",
        "p.json",
    )
    stored_answers = read_json(study.directory / "artifacts/evaluations/squad-0/predictions.json")["answers"][
        "original"
    ]
    assert stored_answers.items() <= read_json(study.directory / "p.json").items()


def test_the_report_shows_shifts_explanations_and_word_weights(study, page):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((study.directory / "artifacts/report/report.html").as_uri())
    assert page.locator("#shift tr:has-text('effective robustness') td").count() == 4 * len(TREND_LINES)
    assert page.locator("#explanations h3").count() == 6
    expect(page.locator(".failure:has(.weights .for)")).to_have_count(2)
    assert "Ordinary questions alone." in page.locator("#models").inner_text()
    assert errors == []


def test_control_matches_hardened_step_count_and_hardened_excludes_addsent_rows(study):
    control, hardened = (
        read_json(study.directory / f"artifacts/models/{name}-0/training.json")
        for name in ("control", "hardened")
    )
    assert (len(control["losses"]), control["settings"]) == (len(hardened["losses"]), hardened["settings"])
    rows = {
        name: read_stored_examples(study.directory / f"artifacts/mixtures/{name}-0/train.jsonl")
        for name in MODELS
    }
    assert {(row.kind, row.source_id) for row in rows["control"]} == {("span", "")}
    attacked = [name for name in MODELS if any("Bo left." in row.context for row in rows[name])]
    assert attacked == ["squad_adv"]


def test_a_second_repro_only_checks_its_inputs(study):
    assert list_stages_run(study("dvc", "repro")) == ["inputs"]


def test_ui_compares_models_after_restore_from_dvc_cache_into_empty_store(study, page, tmp_path):
    shutil.rmtree(study.directory / "mlruns")
    shutil.rmtree(study.directory / "artifacts")
    assert list_stages_run(study("dvc", "repro")) == ["inputs"]
    base_url = f"http://127.0.0.1:{(port := find_free_port())}"
    with (
        (tmp_path / "ui.log").open("w") as log,
        run_server(["toughqa", "ui", "--port", str(port)], port, cwd=study.directory, stdout=log),
    ):
        urlopen(f"{base_url}/health").close()
        mlflow_runs = open_mlflow_store(study)[1]
        ids = ",".join(f'"{mlflow_run.info.run_id}"' for mlflow_run in mlflow_runs)
        page.route(lambda url: not url.startswith(base_url), lambda route: route.abort())
        page.goto(
            f'{base_url}/#/compare-runs?runs=[{ids}]&experiments=["{mlflow_runs[0].info.experiment_id}"]'
        )
        expect(page.get_by_text("Comparing 5 Runs").first).to_be_visible(timeout=60_000)
        for name in MODELS:
            expect(page.get_by_role("cell", name=name, exact=True).first).to_be_attached()
        expect(page.get_by_text("0_family/distractors", exact=True).first).to_be_attached()
        page.goto(re.search(r"paper: (http\S+)", (tmp_path / "ui.log").read_text())[1])
        expect(page.get_by_role("link", name="squad_adv", exact=True)).to_be_visible(timeout=60_000)


def test_sweep_adds_runs_without_changing_dvc_status(study):
    study("python", "-m", "toughqa.stages.experiment", "-m", "mixture=squad,advqa", "training.epochs=1")
    sweep_runs = [
        mlflow_run
        for mlflow_run in open_mlflow_store(study)[1]
        if mlflow_run.data.params["training.epochs"] == "1"
    ]
    assert sorted(
        mlflow_run.info.run_name for mlflow_run in sweep_runs if "original/f1" in mlflow_run.data.metrics
    ) == [
        "advqa",
        "squad",
    ]
    study("dvc", "status", "--quiet", "train", "evaluate", "report")

    (experiment_directory,) = (study.directory / "artifacts/experiments").iterdir()
    study("toughqa", "sweep-report", experiment_directory)
    reported_f1 = {
        point["settings"]: point["f1"]
        for point in read_json(experiment_directory / "sweep.json")
        if point["suite"] == "original"
    }
    assert reported_f1 == {
        mlflow_run.info.run_name: mlflow_run.data.metrics["original/f1"] for mlflow_run in sweep_runs
    }


def test_search_nests_trials_and_continues_after_failed_trial(study):
    with edit_yaml(study.directory / "conf/search/recipe.yaml") as search:
        search |= {"trials": 4, "objective": "robust", "space": {"learning_rate": [1e-4, 1e30]}}
    process = study("python", "-m", "toughqa.stages.search", "hydra.run.dir=artifacts/experiments/search")
    mlflow_runs = open_mlflow_store(study)[1]
    (parent,) = [mlflow_run for mlflow_run in mlflow_runs if mlflow_run.info.run_name == "search squad"]
    trials = [
        mlflow_run
        for mlflow_run in mlflow_runs
        if mlflow_run.data.tags.get("mlflow.parentRunId") == parent.info.run_id
    ]
    assert sorted(mlflow_run.info.run_name for mlflow_run in trials) == [
        f"trial {number}" for number in range(4)
    ]
    assert {(mlflow_run.data.tags["tried"], mlflow_run.info.status) for mlflow_run in trials} == {
        ("{'learning_rate': 0.0001}", "FINISHED"),
        ("{'learning_rate': 1e+30}", "FAILED"),
    }
    assert parent.data.metrics == {
        "tune_robust/f1": max(trial.data.metrics.get("tune_robust/f1", 0) for trial in trials)
    }
    assert not any("original/f1" in mlflow_run.data.metrics for mlflow_run in trials)
    assert "training.learning_rate=0.0001" in process.stdout
    study("toughqa", "sweep-report", "artifacts/experiments/search")


def test_editing_mixture_and_suite_retrains_only_that_mixture(study):
    with edit_yaml(study.directory / "conf/mixture/squad_adv.yaml") as mixture:
        mixture["parts"][1]["size"] = 10
    with edit_yaml(study.directory / "data/challenges/sample/paraphrase.yaml") as suite:
        suite["rows"].pop()
    stage_names = list_stages_run(study("dvc", "repro", "train"))
    assert [stage for stage in stage_names if stage.startswith("train")] == ["train@squad_adv-0"]
    assert {"evaluate@squad-0", "report"} <= json.loads(study("dvc", "status", "--json").stdout).keys()


def test_leaked_rows_in_mixture_stop_pipeline(study):
    leaked_rows = read_stored_examples(study.directory / "artifacts/suites/distractor_high.jsonl")
    write_examples(study.directory / "artifacts/mixtures/squad-0/train.jsonl", leaked_rows)
    process = study("python", "-m", "toughqa.stages.evaluate", "hydra.run.dir=artifacts", status=2)
    assert "shares passages" in process.stderr


def test_intentional_leak_is_flagged_in_every_result(study):
    experiment_directory = study.directory / "artifacts/experiments/leak"
    process = study(
        "python",
        "-m",
        "toughqa.stages.experiment",
        "mixture=squad_adv_leaked",
        f"hydra.run.dir='{experiment_directory}'",
    )
    label = "squad_adv_leaked (leaked)"
    assert all(row["leaked"] for row in read_json(experiment_directory / "report/results.json"))
    study("toughqa", "sweep-report", experiment_directory)
    files = ["report/report.html", "report/table.md", "report/failures.csv", "sweep.html"]
    outputs = [process.stdout, *(path.read_text() for path in experiment_directory.glob("report/figures/*"))]
    assert all(
        label in text for text in [*outputs, *((experiment_directory / name).read_text() for name in files)]
    )
    (leaked_run,) = [
        mlflow_run
        for mlflow_run in open_mlflow_store(study)[1]
        if mlflow_run.data.tags.get("leaked") == "True"
    ]
    assert leaked_run.info.run_name == label

    options = [
        "--data",
        SAMPLE / "ordinary.json",
        "--suite",
        "original",
        "--out",
        experiment_directory / "audit",
    ]
    study("toughqa", "audit", f"runs:/{leaked_run.info.run_id}", *options)
    assert all(row["leaked"] for row in read_json(experiment_directory / "audit/results.json"))


def test_csv_path_is_valid_source_and_can_be_augmented(study):
    (study.directory / "data/my rows.csv").write_text(
        "Question;Context;Answer\nWho left?;Bo left the town.;Bo\n"
    )
    (study.directory / "conf/mixture/custom.yaml").write_text(
        "parts: [{source: data/my rows.csv}, {source: data/my rows.csv, augment: word_dropout}]"
    )
    with edit_yaml(study.directory / "params.yaml") as params:
        params["mixtures"].append("custom")
    study("dvc", "repro", "mix@custom-0")
    assert [
        row.question
        for row in read_stored_examples(study.directory / "artifacts/mixtures/custom-0/train.jsonl")
    ] == [
        "Who left?",
        "Who?",
    ]


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("mixture=sqad", "Could not find 'mixture/sqad'"),
        ("mixture=broken", "broken.yaml"),
        ("+mixture.sise=1", "no such setting"),
    ],
)
def test_invalid_setting_prints_one_error_line(study, override, message):
    (study.directory / "conf/mixture/broken.yaml").write_text("parts: [")
    (line,) = study("python", "-m", "toughqa.stages.mix", override, status=2).stderr.splitlines()
    assert message in line


def test_init_overwrites_nothing(study):
    assert "already holds" in run_toughqa("init", study.directory, status=2).stderr
