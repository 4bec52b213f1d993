"""A user's suite, outside the package: named on the command line, or installed as a plugin."""

import json
import os
import sys

import pytest

from toughqa.data.json_files import read_json, read_stored_examples
from toughqa.suites.selection import load_generator
from toughqa.utils.errors import InputError
from toughqa.workflows.study.external_inputs import fingerprint_package
from toughqa.workflows.study.plan import require_watched_suite

from support import SAMPLE, read_sample_examples, run_toughqa

SOURCE = '''
from dataclasses import replace

from toughqa.example import Edit
from toughqa.suites.generator import suite


@suite("Same meaning", "stays")
def heading(example, rng):
    """The passage gets a heading."""
    yield example.edit(Edit(0, 0, "Notes\\n"))


def undecorated(question, context):
    return context.split()[0]


raising = suite("Faulty", "stays", name="raising")(lambda example, rng: 1 / 0)
text = suite("Faulty", "stays", name="text")(lambda example, rng: ["text"])
shifted = suite("Faulty", "stays", name="shifted")(lambda e, rng: [replace(e, context=f"x {e.context}")])
numbered = suite("Faulty", "stays", name="numbered")(lambda e, rng: [e.with_tags(count=1)])
unlabeled = suite("Faulty", "stays", name="unlabeled")(lambda e, rng: [replace(e, answers=())])
traversing = suite("Faulty", "stays", name="../up")(heading.rewrite)
misspelled = suite("Faulty", "stay")(heading.rewrite)
typos = suite("Faulty", "stays", name="typos")(heading.rewrite)
'''
DATA = SAMPLE / "ordinary.json"


@pytest.fixture(autouse=True)
def user_module(tmp_path, monkeypatch):
    (path := tmp_path / "user_suites.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield path
    sys.modules.pop("user_suites", None)


def install_plugin(directory, function):
    """Write the metadata that pip would, and return an environment in which it is found."""
    (metadata := directory / "user_suites-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: user-suites\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[toughqa.suites]\n{function} = user_suites:{function}\n")
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(directory), *sys.path])}


def test_an_audit_takes_a_python_suite(tmp_path):
    options = ["--suite", "python:user_suites.heading", "--limit", 5, "--out", tmp_path]
    run_toughqa("audit", "python:user_suites.undecorated", "--data", DATA, *options)
    assert [(row["suite"], row["n"]) for row in read_json(tmp_path / "results.json")] == [
        ("original", 5),
        ("heading", 5),
    ]


def test_a_plugin_is_listed_and_built_by_name(tmp_path):
    environment = install_plugin(tmp_path, "heading")
    suites = json.loads(run_toughqa("suites", "--json", env=environment).stdout)
    assert {"heading", "typos"} <= {suite["name"] for suite in suites}
    run_toughqa("perturb", "--data", DATA, "--suite", "heading", "--out", "rows.jsonl", env=environment)
    assert {row.context[:6] for row in read_stored_examples(tmp_path / "rows.jsonl")} == {"Notes\n"}


def test_a_plugin_cannot_replace_a_built_in_suite(tmp_path):
    result = run_toughqa("suites", env=install_plugin(tmp_path, "typos"), status=2)
    assert "the suite name 'typos' is taken" in result.stderr


def test_a_study_sees_changes_to_a_plugin(tmp_path, user_module):
    install_plugin(tmp_path, "heading")
    first = fingerprint_package()
    user_module.write_text(SOURCE.replace("Notes", "Summary"))
    assert fingerprint_package() != first


def test_a_study_takes_python_suites_only_from_its_data_directory():
    require_watched_suite("python:data.user_suites.heading")
    with pytest.raises(ValueError, match="DVC cannot see changes"):
        require_watched_suite("python:user_suites.heading")


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        ("missing", "cannot be imported"),
        ("undecorated", "is not a suite"),
        ("raising", "raised ZeroDivisionError"),
        ("text", "yielded a str"),
        ("numbered", "tag is not a string"),
        ("unlabeled", "only the kind 'span' has answers"),
        ("shifted", "an answer is not at its offset"),
        ("traversing", "use only letters"),
        ("misspelled", "the expectation is 'stay'"),
    ],
)
def test_a_faulty_suite_is_an_input_error(function, expected):
    with pytest.raises(InputError, match=expected):
        load_generator(f"python:user_suites.{function}").generate_from_sources(read_sample_examples()[:3])
