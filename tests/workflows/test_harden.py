"""`harden` on a tiny model that finds the year in a passage, and so falls for any second year."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import torch
from transformers import AutoModelForQuestionAnswering

import toughqa
from toughqa.data.json_files import read_json, read_stored_examples, write_examples
from toughqa.data.leaks import find_leaked_examples
from toughqa.example import NOT_IN_PASSAGE, Answer
from toughqa.models.extractive.policy import Policy
from toughqa.models.loading import open_reader
from toughqa.suites.templates.loading import CHECKLIST_GENERATORS
from toughqa.training.anchor_tags import HIDDEN_TEXT_TAG, LABEL_TAG, is_anchored
from toughqa.training.recipe import Recipe
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import fingerprint_directory
from toughqa.workflows.hardening import time_budget
from toughqa.workflows.hardening.everyday import load_everyday_split, load_short_passages
from toughqa.workflows.hardening.remedies import select_remedies
from toughqa.workflows.hardening.repair import _build_template_suites
from toughqa.workflows.hardening.rows import RowSampler, generate_hardening_rows

from support import (
    create_example,
    load_saved_weights,
    read_sample_examples,
    run_toughqa,
    train_encoder,
    wait_until,
)

REMEDY = "python:closing_suite.closing"
REMEDY_CODE = """
from toughqa.suites.generator import suite

@suite("Distractors", "stays")
def closing(example, rng):
    yield example.append("It closed in 1999 again.")
"""
# The margin is wide, since the tiny model answers CheckList at random.
OPTIONS = {"max_regression": 20, "learning_rate": 5e-3, "rows": 600, "remedies": [REMEDY]}
ARGUMENTS = ["--max-regression", 20, "--learning-rate", 5e-3, "--rows", 600, "--remedy", REMEDY]


def create_rows(count, seed):
    rng = Random(seed)
    words = sorted(
        {word for row in read_sample_examples() for word in re.findall(r"\b[a-z]{4,}\b", row.context)}
    )
    rows = []
    for number in range(count):
        name, year = (
            rng.choice(words).title(),
            str(1999 if seed == 0 and number % 2 else rng.randint(1900, 1920)),
        )
        sentences = [f"{' '.join(rng.sample(words, 9)).capitalize()}." for _ in range(2)]
        sentences.insert(rng.randrange(3), f"Workers finished the {name} Bridge during {year} at last.")
        question = f"When was the {name} Bridge built?"
        rows.append(create_example(" ".join(sentences), question, year, id=f"{seed}-{number}"))
    return rows


@pytest.fixture(scope="module")
def directory(tmp_path_factory, encoder):
    """Holds data.jsonl, the remedy, and the checkpoint `model`, whose favorite year is 1999."""
    directory = tmp_path_factory.mktemp("harden")
    recipe = Recipe(4, 16, 5e-3, 0.1, 0.0, None, False, 0.0, 128, 32)
    train_encoder(encoder, recipe, create_rows(400, 0)).save(directory / "model")
    (directory / "model/README.md").write_text("The model card.")
    (directory / "model/pytorch_model.bin").write_text("stale weights")
    write_examples(directory / "data.jsonl", create_rows(150, 1))
    (directory / "closing_suite.py").write_text(REMEDY_CODE)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(directory)
        patch.setenv("PYTHONPATH", str(directory), prepend=os.pathsep)
        yield directory


@pytest.fixture(scope="module")
def hardened(directory):
    """The result of one run, and the hash of the input's files before it."""
    fingerprint = fingerprint_directory(directory / "model")
    result = toughqa.harden(directory / "model", directory / "data.jsonl", out=directory / "out", **OPTIONS)
    return result, fingerprint


def test_the_hardened_model_gains_on_distractors_and_keeps_the_files_and_policy(directory, hardened):
    result, fingerprint = hardened
    assert not result.failed
    gain = result.comparison.get_result("after", "closing").difference
    assert gain.mean > 10
    assert result.comparison.get_result("after", "original").f1.mean > 95
    assert result.comparison.get_result("after", "checklist_negation").summary.n == 120
    assert {"everyday_text", "added_fact"} <= {check.suite for check in result.comparison.checks}
    assert fingerprint_directory(directory / "model") == fingerprint

    output = directory / "out/model"
    assert result.model_directory == output
    assert AutoModelForQuestionAnswering.from_pretrained(output).config.hidden_dropout_prob == 0.1
    assert open_reader(output).policy == Policy(128, 32)
    for name in ("README.md", "tokenizer.json", "tokenizer_config.json"):
        assert (output / name).read_bytes() == (directory / "model" / name).read_bytes()
    assert not (output / "pytorch_model.bin").exists()

    trained_on = {row["suite"]: row["trained_on"] for row in read_json(directory / "out/results.json")}
    assert (trained_on["closing"], trained_on["attack_edits"], trained_on["typos"]) == (
        True,
        True,
        False,
    )
    train, tune, test = (
        read_stored_examples(directory / f"out/splits/{s}.jsonl") for s in ("train", "tune", "test")
    )
    assert (len(train), len(tune), len(test)) == (105, 15, 30)
    assert not find_leaked_examples(train, tune + test)


def test_training_draws_only_on_the_everyday_texts_train_split():
    split = load_everyday_split()
    assert [len(rows) for rows in split] == [1328, 216, 216]
    assert all(row.located_answers for rows in split for row in rows)
    assert not find_leaked_examples(split.train, split.tune + split.test)
    sampler = RowSampler(create_rows(20, 1), select_remedies(["typos"]), Policy())
    anchors, repairs = sampler.draw_anchors(200, "0"), sampler.draw_repairs(100, "0")
    for rows in (anchors, repairs):
        assert {row.title for row in rows} == {"", "train"}
    assert sum(row.title == "train" for row in anchors) == 50 + 38  # with the short passages


def test_no_short_passage_is_one_of_checklists():
    sources = create_rows(300, 1)
    rows = [row for each in CHECKLIST_GENERATORS for row in each.generate_from_sources(sources, 0, 300).rows]
    assert len(rows) > 2000
    assert all(row.located_answers for row in load_short_passages())
    assert not find_leaked_examples(load_short_passages(), rows)


@pytest.mark.parametrize(
    ("policy", "expected"),
    [(Policy(), {"clean", "everyday", "added_fact"}), (Policy(abstain_threshold=0), set())],
)
def test_labels_count_neither_on_short_passages_nor_for_an_abstaining_teacher(policy, expected):
    anchors = RowSampler(create_rows(20, 1), [], policy).draw_anchors(200, "0")
    assert {row.tags["role"] for row in anchors if LABEL_TAG in row.tags} == expected
    assert any(row.kind == "none" for row in anchors) == (not expected)


def test_a_study_gets_the_same_kinds_of_row_with_labels_and_no_teacher():
    rows = list(generate_hardening_rows(create_rows(100, 1), 0, has_teacher=False))
    roles = Counter(row.tags["role"] for row in rows)
    assert roles == {"repair": 55, "everyday": 22, "unanswerable": 9, "added_fact": 7, "clean": 7}
    assert not any(map(is_anchored, rows))
    for row in rows:
        assert bool(row.located_answers) == (row.tags["role"] != "unanswerable")
        assert all(row.context[answer.start : answer.end] == answer.text for answer in row.answers)
    assert rows == list(generate_hardening_rows(create_rows(100, 1), 0, has_teacher=False))


def test_a_continuation_keeps_the_anchors_in_its_examples_file(tmp_path):
    rows = generate_hardening_rows(create_rows(100, 1), 0, has_teacher=True)
    write_examples(tmp_path / "train.jsonl", rows)
    stored = read_stored_examples(tmp_path / "train.jsonl")
    assert all(is_anchored(row) for row in stored if row.tags["role"] != "repair")
    assert all(LABEL_TAG in row.tags for row in stored if row.tags["role"] == "everyday")
    hidden_texts = [(row.tags.get(HIDDEN_TEXT_TAG), row.context) for row in stored]
    assert {text in context for text, context in hidden_texts if text} == {True}


def test_a_second_run_registers_the_model_without_training_again(directory, hardened, tmp_path, monkeypatch):
    shutil.copytree(directory / "out", tmp_path / "out")
    monkeypatch.chdir(tmp_path)
    command = ["harden", directory / "model", "--data", directory / "data.jsonl", "--out", "out", *ARGUMENTS]
    process = run_toughqa(*command, "--register", "bridges")
    assert "Round" not in process.stderr
    assert "mlflow models serve -m models:/bridges/1" in process.stdout
    assert open_reader("models:/bridges/1").card.fingerprint == open_reader("out/model").card.fingerprint
    again = toughqa.harden(
        directory / "model", directory / "data.jsonl", out="out", register="bridges", **OPTIONS
    )
    assert again.model_uri == "models:/bridges/1"
    with pytest.raises(InputError, match="is from other data, settings or code"):
        toughqa.harden(directory / "model", directory / "data.jsonl", out="out", seed=1, **OPTIONS)


def test_a_killed_run_resumes_to_the_same_weights(directory, hardened, tmp_path, caplog):
    command = [
        "harden",
        directory / "model",
        "--data",
        directory / "data.jsonl",
        "--out",
        tmp_path,
        *ARGUMENTS,
    ]
    script = "from toughqa.cli.app import main; main()"
    with subprocess.Popen(["python", "-c", script, *map(str, command)]) as process:
        wait_until(lambda: process.poll() is not None or any(tmp_path.glob(".toughqa_work/*/round-1")))
        process.kill()
    assert not (tmp_path / "model").exists()
    with caplog.at_level("INFO", "toughqa"):
        toughqa.harden(directory / "model", directory / "data.jsonl", out=tmp_path, **OPTIONS)
    assert "Resuming after round" in caplog.text
    expected = load_saved_weights(directory / "out/model")
    torch.testing.assert_close(load_saved_weights(tmp_path / "model"), expected, atol=1e-4, rtol=0)
    assert not (tmp_path / ".toughqa_work").exists()


def test_a_harmful_recipe_is_refused_and_not_registered(directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = [
        directory / "model",
        "--data",
        directory / "data.jsonl",
        "--out",
        "out",
        "--register",
        "bridges",
    ]
    process = run_toughqa("harden", *inputs, "--learning-rate", 50, "--rows", 400, status=1)
    assert "Training against" in process.stderr
    assert re.search(r"failed: after on original: the regression from before, .* is over 2", process.stderr)
    assert "The gate refused" in Path("out/report.html").read_text()
    assert (Path("out/model").exists(), Path("out/refused_model").exists()) == (False, True)
    with pytest.raises(InputError, match="MLflow failed"):
        open_reader("models:/bridges/1")

    options = "--learning-rate", 50, "--rows", 400, "--max-regression", 3
    process = run_toughqa("harden", *inputs, *options, status=1)
    assert "Resuming after round 3" in process.stderr
    assert "is over 3" in process.stderr


def test_small_splits_share_no_checklist_row():
    tune, test = (
        _build_template_suites(CHECKLIST_GENERATORS[:1], pool, 40, 0)[0].examples
        for pool in (read_sample_examples()[:15], read_sample_examples()[15:45])
    )
    assert not {(row.question, row.context) for row in tune} & {(row.question, row.context) for row in test}


def test_the_time_limit_stops_training_and_a_test_file_replaces_the_split(directory, tmp_path, monkeypatch):
    def check_deadline(self, step, loss):
        if step == 3:
            raise TimeoutError

    monkeypatch.setattr(time_budget.TimeBudget, "check_deadline", check_deadline)
    test_rows = create_rows(150, 1)[:5] + create_rows(15, 2)
    write_examples(test := tmp_path / "test.jsonl", test_rows)
    inputs = directory / "model", directory / "data.jsonl"
    result = toughqa.harden(*inputs, out=tmp_path / "out", test=test, time_limit=30, rows=300)
    assert not result.comparison.hardening.is_complete
    assert result.comparison.suites[0].examples == test_rows
    assert "overlap held-out ones: 5." in " ".join(result.comparison.caveats)


def test_no_model_is_kept_if_no_time_is_left_for_training(directory, tmp_path, monkeypatch):
    monkeypatch.setattr(time_budget.TimeBudget, "count_trainable", lambda self, rows: 0)
    with pytest.raises(InputError, match="no time is left for training"):
        toughqa.harden(directory / "model", directory / "data.jsonl", out=tmp_path, time_limit=30, **OPTIONS)
    assert not (tmp_path / "model").exists()


def test_an_edited_remedy_does_not_reuse_the_earlier_model(directory, hardened, monkeypatch):
    closing = sys.modules["closing_suite"].closing
    edited = replace(closing, rewrite=lambda example, rng: [example.append("It burned in 1999 again.")])
    monkeypatch.setattr("closing_suite.closing", edited)
    with pytest.raises(InputError, match="is from other data, settings or code"):
        toughqa.harden(directory / "model", directory / "data.jsonl", out=directory / "out", **OPTIONS)


def test_rows_whose_answer_is_not_in_the_passage_are_not_trained_on(directory, tmp_path, monkeypatch):
    def record_rows(checkpoint, rows, *arguments, **options):
        trained_rows.extend(rows)
        raise KeyboardInterrupt

    trained_rows, rows = [], create_rows(150, 1)
    rows[::2] = [row.with_answers(Answer("long ago", NOT_IN_PASSAGE)) for row in rows[::2]]
    write_examples(tmp_path / "data.jsonl", rows)
    monkeypatch.setattr("toughqa.workflows.hardening.rounds.train", record_rows)
    with pytest.raises(KeyboardInterrupt):
        toughqa.harden(directory / "model", tmp_path / "data.jsonl", out=tmp_path / "out", **OPTIONS)
    assert trained_rows
    assert all(row.located_answers for row in trained_rows)


def test_anchors_in_another_language_are_not_rewritten():
    passage = "Die Brücke in Hamburg wurde im Jahr 1884 von den Arbeitern der Stadt gebaut. Sie ist sehr alt."
    row = create_example(passage, "Wann wurde die Brücke in Hamburg gebaut?", "1884")
    anchors = RowSampler([row], [], Policy(abstain_threshold=0.0)).draw_anchors(100, "0")
    assert {anchor.question for anchor in anchors if anchor.id == row.id} == {row.question}


def test_the_deadline_leaves_time_for_the_evaluations(monkeypatch):
    class Finder:
        def find_spans(self, rows):
            clock[0] += len(rows)  # a second for each row

    clock, rows = [0.0], [create_example("A passage.")] * 100
    monkeypatch.setattr(time_budget.time, "monotonic", lambda: clock[0])
    budget = time_budget.TimeBudget(10)
    budget.reserve_evaluations(Finder(), before=rows, after=rows * 2)
    clock[0] = 120
    assert budget.count_trainable(rows) in (49, 50)  # 230 s of the 1.15 * 4 * 100 that all need
    clock[0] = 349
    budget.check_deadline(1, 0.0)
    clock[0] = 351  # 600 - 1.15 * 200 - 20
    with pytest.raises(TimeoutError):
        budget.check_deadline(2, 0.0)
    with pytest.raises(InputError, match="evaluations alone take about 7 minutes"):
        time_budget.TimeBudget(5).reserve_evaluations(Finder(), before=rows, after=rows * 2)


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"model": "openai:gpt"}, "cannot be hardened"),
        ({"out": "."}, "would overwrite it or add to it"),
        ({"out": "model/hardened"}, "would overwrite it or add to it"),
        (
            {"data": [{"question": "Who?", "context": "Ada left.", "answer": "Ada"}]},
            "at least 29 more passages",
        ),
        ({"register": "a/b"}, "--register a/b"),
        ({"remedies": ["entity_swap"]}, "not spans"),
        ({"remedies": ["person_swap"]}, "edits none of the training questions"),
        ({"time_limit": 0}, "--time-limit 0"),
        ({"learning_rate": float("nan")}, "--learning-rate nan"),
    ],
)
def test_invalid_input_is_an_error(directory, tmp_path, monkeypatch, overrides, expected):
    monkeypatch.chdir(directory)
    with pytest.raises(InputError, match=expected):
        toughqa.harden(**{"model": "model", "data": "data.jsonl", "out": tmp_path} | overrides)


def test_no_file_of_the_output_may_be_the_data(directory, hardened, tmp_path):
    names = [path.name for path in (directory / "out").iterdir() if path.is_file() and path.name[0] != "."]
    assert "table.csv" in names
    for name in names:
        (tmp_path / name).touch()
        with pytest.raises(InputError, match="would overwrite it or add to it"):
            toughqa.harden(directory / "model", tmp_path / name, out=tmp_path)


def test_files_that_no_hardening_wrote_are_not_replaced(directory, tmp_path):
    (tmp_path / "splits").mkdir()
    with pytest.raises(InputError, match="splits: is from other data"):
        toughqa.harden(directory / "model", directory / "data.jsonl", out=tmp_path)


def test_an_audit_ends_with_the_harden_command(directory, tmp_path, monkeypatch):
    monkeypatch.chdir(directory)
    result = toughqa.audit("model", directory / "data.jsonl", suites=[], out=tmp_path)
    assert result.harden_command == "toughqa harden model --data data.jsonl --out hardened"
    assert result.harden_command in (tmp_path / "report.html").read_text()
    assert not toughqa.audit(lambda *_: "", "data.jsonl", suites=[]).harden_command
