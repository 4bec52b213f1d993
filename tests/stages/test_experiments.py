"""`dvc exp run` directly after `toughqa init`, and the external inputs that DVC cannot track."""

import json
import os
import shutil
from pathlib import Path

import pytest
import yaml
from dulwich import porcelain

from toughqa.data.json_files import read_json, read_stored_examples, write_examples
from toughqa.tracking.tracker import MlflowClient, Tracker
from toughqa.workflows.study import external_inputs
from toughqa.workflows.study.scaffold import create_study

from support import DISTILBERT, ROOT, SAMPLE, create_tiny_electra, edit_yaml, list_stages_run, run_command


def test_overrides_apply_to_queued_temporary_and_workspace_experiments(small_study, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)  # no user.name
    other_encoder = create_tiny_electra(tmp_path / "other", seed=1)
    overrides = ["-S", "+training.learning_rate=1e-2", "-S", "+mixture.size=20"]
    run_command(
        "dvc", "exp", "run", "--queue", "--name", "queued", *overrides, "-S", f"+encoder.name={other_encoder}"
    )
    run_command("dvc", "exp", "run", "--run-all")
    run_command("dvc", "exp", "run", "--temp", "train", "-S", "+training.epochs=1")
    run_command("dvc", "exp", "run", "train", "-S", "+training.epochs=2")
    assert len(read_json(Path("artifacts/models/squad-0/training.json"))["losses"]) == 6

    client = MlflowClient(Tracker().uri)
    runs_by_step_count = {
        len(client.get_metric_history(mlflow_run.info.run_id, "loss")): mlflow_run
        for mlflow_run in client.search_runs(["1"])[1:]
    }
    assert runs_by_step_count.keys() == {3, 6}
    queued = runs_by_step_count[6].data
    names = ("training.learning_rate", "examples", "encoder.name")
    assert [queued.params[name] for name in names] == ["0.01", "20", other_encoder]
    assert "report/report.html" in [
        file.path for file in client.list_artifacts(runs_by_step_count[6].info.run_id, "report")
    ]

    experiments = json.loads(run_command("dvc", "exp", "show", "--json").stdout)[1]["experiments"]
    experiment_data = next(experiment for experiment in experiments if experiment["name"] == "queued")[
        "revs"
    ][0]["data"]
    assert experiment_data["params"]["params.yaml"]["data"]["training"] == {"learning_rate": 0.01}
    metrics = experiment_data["metrics"]["artifacts/report/metrics/squad.json"]["data"]
    assert metrics["f1"]["original"] == round(queued.metrics["original/f1"], 2)
    plots = json.loads(run_command("dvc", "plots", "diff", "queued", "queued", "--json").stdout)["data"]
    (curve,) = next(value for name, value in plots.items() if "losses" in name)
    assert [int(point["step"]) for point in curve["content"]["data"]["values"]] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"training": {"learning_rat": 1}}, "learning_rat: no such setting"),
        ({"trainig": {"epochs": 1}}, "Could not override 'trainig.epochs'"),
        ({"roles": {"usual": "sample/hard"}}, "Could not override 'roles.usual'"),
        ({"seed": 1}, "set seeds"),
        ({"mixture": "advqa"}, "set mixtures"),
    ],
)
def test_unknown_key_is_rejected_by_first_stage(small_study, params, message):
    with edit_yaml(Path("params.yaml")) as content:
        content |= params
    assert message in run_command("python", "-m", "toughqa.stages.fetch", status=2).stderr


def test_params_override_groups_and_lists_and_command_line_takes_precedence(small_study):
    parts = [{"source": "${roles.hard}", "size": 5}, {"source": "data/a b's.csv", "repeat": True}]
    with edit_yaml(Path("params.yaml")) as content:
        content |= {
            "encoder": "distilbert",
            "mixture": {"parts": parts},
            "training": {"epochs": 7, "dropout": None},
        }
    config = yaml.safe_load(
        run_command("python", "-m", "toughqa.stages.mix", "--cfg", "job", "training.epochs=9").stdout
    )
    assert (config["encoder"]["name"], config["mixture"]["parts"]) == (
        "distilbert/distilbert-base-uncased",
        parts,
    )
    assert (config["training"]["epochs"], config["training"]["dropout"]) == (9, None)


def test_a_changed_mirror_package_or_model_reruns_the_stages_that_read_it(small_study, tmp_path, monkeypatch):
    package = shutil.copytree(ROOT / "src/toughqa", tmp_path / "site/toughqa")
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    monkeypatch.setenv("TOUGHQA_MIRROR", str(tmp_path / "mirror"))
    (tmp_path / "mirror/custom").mkdir(parents=True)
    mirror_file = shutil.copy(SAMPLE / "hard.json", tmp_path / "mirror/custom/train.json")
    model = create_tiny_electra(tmp_path / "model", "ElectraForQuestionAnswering")
    Path("conf/mixture/squad.yaml").write_text(
        f"parts: [{{source: sample/ordinary, augment: word_dropout, wrong_by: '{model}'}}]"
    )

    def run_dvc_repro(target):
        return list_stages_run(run_command("dvc", "repro", target))

    assert run_dvc_repro("mix") == ["inputs", "fetch", "perturb", "mix@squad-0"]
    create_tiny_electra(model, "ElectraForQuestionAnswering", seed=1)
    assert run_dvc_repro("mix") == ["inputs", "mix@squad-0"]
    shutil.copy2(SAMPLE / "ordinary.json", mirror_file)
    assert run_dvc_repro("perturb") == ["inputs", "fetch"]
    with (package / "nlp/lexicon/names.yaml").open("a") as file:
        file.write("# changed\n")
    assert run_dvc_repro("perturb") == ["inputs", "fetch", "perturb"]


@pytest.mark.parametrize(
    ("changed_file", "stage"), [("my encoder/config.json", "train"), ("other/a.csv", "fetch")]
)
def test_a_local_encoder_and_a_linked_directory_are_dependencies(small_study, tmp_path, changed_file, stage):
    def read_dependencies():
        run_command("python", "-m", "toughqa.stages.inputs")
        paths = map(Path, yaml.safe_load(Path("dvc.yaml").read_text())["stages"][stage]["deps"])
        return [path.read_text() for path in paths if path.is_relative_to("artifacts/inputs")]

    (path := tmp_path / changed_file).parent.mkdir()
    path.write_text("old")
    Path("conf/encoder/minilm.yaml").write_text(f"name: {tmp_path / 'my encoder'}  # local")
    Path("data/linked").symlink_to(tmp_path / "other")
    before = read_dependencies()
    assert read_dependencies() == before
    path.write_text("changed")
    assert read_dependencies() != before


def test_fingerprints_of_models_that_are_not_directories(monkeypatch):
    names = ["python:module.function", "openai:small", "runs:/1", DISTILBERT]
    before = list(map(external_inputs.fingerprint_model, names))
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    after = list(map(external_inputs.fingerprint_model, names))
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, False, True, True]


def test_init_commits_only_scaffold_files_and_only_in_new_repository(tmp_path):
    (tmp_path / "private.txt").write_text("not for git")
    create_study(tmp_path)
    assert porcelain.status(tmp_path).untracked == [b"private.txt"]
    head = run_command("git", "rev-parse", "HEAD", cwd=tmp_path).stdout
    create_study(tmp_path / "second")
    assert run_command("git", "rev-parse", "HEAD", cwd=tmp_path).stdout == head
    assert "A  second/dvc.yaml" in run_command("git", "status", "--short", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("file", "mutate_config", "expected"),
    [
        ("conf/study/sample.yaml", lambda config: config.pop("tuning"), "at tuning: the setting is missing"),
        (
            "conf/study/sample.yaml",
            lambda config: config["training"].update(epochs="x"),
            "at training.epochs: Input should",
        ),
        (
            "conf/training/fast.yaml",
            lambda config: config.pop("warmup_share"),
            "at training.warmup_share: the setting is missing",
        ),
        (
            "conf/mixture/squad.yaml",
            lambda config: config["parts"][0].update(wait=1),
            "at mixture.parts.1.wait: no such",
        ),
        (
            "conf/mixture/squad.yaml",
            lambda config: config["parts"][0].update(source="${x}"),
            "at mixture.parts.1.source: Inter",
        ),
        (
            "params.yaml",
            lambda config: config.update(training={"epochs": "x"}),
            "at training.epochs: Input should",
        ),
    ],
)
def test_a_configuration_error_names_the_file_and_the_key(small_study, file, mutate_config, expected):
    with edit_yaml(Path(file)) as content:
        mutate_config(content)
    assert (
        f"error: {file}, {expected}" in run_command("python", "-m", "toughqa.stages.fetch", status=2).stderr
    )


def test_an_unknown_reference_stops_the_first_stage(small_study):
    with edit_yaml(small_study / "params.yaml") as params:
        params["reference"] = "sqaud"
    error = run_command("python", "-m", "toughqa.stages.inputs", status=2).stderr
    assert "reference: 'sqaud' is not in mixtures; choose from squad" in error


def test_a_mixture_drops_a_passage_that_overlaps_only_a_built_suite(mixed_study):
    training_file, suite_file = (
        Path("artifacts/mixtures/squad-0/train.jsonl"),
        Path("artifacts/suites/original.jsonl"),
    )
    row = read_stored_examples(training_file)[0]
    write_examples(suite_file, [*read_stored_examples(suite_file), row.append("Bo left.")])
    run_command("python", "-m", "toughqa.stages.mix", "hydra.run.dir=artifacts")
    assert row.context not in {example.context for example in read_stored_examples(training_file)}
