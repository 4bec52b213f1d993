import pytest
from playwright.sync_api import expect

import toughqa
from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json, write_json_lines
from toughqa.scoring.metrics import score_answer
from toughqa.utils.errors import InputError

from support import BRIDGES, answer_bridge_question, run_toughqa


def take_first_words(question, context):
    return " ".join(context.split()[:2])


def test_the_command_writes_attacks_that_break_the_model_and_a_report(tmp_path, page):
    write_json_lines(tmp_path / "data.jsonl", BRIDGES)
    (tmp_path / "model.py").write_text(
        "def answer(question, context):\n    return ' '.join(context.split()[:2])"
    )
    output = run_toughqa(
        "attack", "python:model.answer", "--data", "data.jsonl", "--out", "out", "--budget", 20, cwd=tmp_path
    )
    assert "broke 12 of python:model.answer's 12 correct answers" in output.stdout

    attacks = read_examples(tmp_path / "out/attacks.jsonl")
    assert [row.answers[0].text for row in sorted(attacks, key=lambda row: row.answers[0].text)] == sorted(
        row["answer"] for row in BRIDGES
    )
    assert all(score_answer(row, take_first_words(row.question, row.context)).is_failure for row in attacks)
    (summary,) = read_json(tmp_path / "out/attack.json")["models"].values()
    assert [point["budget"] for point in summary["curve"]] == [0, 1, 2, 5, 10, 20]
    assert summary["success_rate"]["low"] < summary["success_rate"]["mean"] == 100
    assert read_json(tmp_path / "out/results.json")[1]["f1"] == pytest.approx(
        summary["curve"][-1]["f1"]["mean"]
    )

    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.locator("#attack tbody tr").count() == 6
    expect(page.locator("#failures")).to_contain_text(attacks[0].answers[0].text)

    error = run_toughqa(
        "attack", "python:model.answer", "--data", "out/attacks.jsonl", "--out", "out", cwd=tmp_path, status=2
    )
    assert "would overwrite it" in error.stderr


def test_an_audit_compares_and_gates_models_on_the_attack_suite():
    def look_up_answer(question, context):
        return next(row["answer"] for row in BRIDGES if row["context"][:30] in context)

    options = {"suites": ["attack"], "budget": 20, "baseline": look_up_answer, "max_regression": 5}
    result = toughqa.audit(take_first_words, BRIDGES, **options)
    assert [(model, summary.broken) for model, summary in result.attacks.items()] == [
        ("look_up_answer", 0),
        ("take_first_words", 12),
    ]
    assert [check.suite for check in result.checks if check.status == "failed"] == ["attack"]


def test_the_seed_decides_the_attacks():
    first, again, other = (
        toughqa.attack(answer_bridge_question, BRIDGES, budget=5, seed=s).suites[1] for s in (0, 0, 1)
    )
    assert first == again != other


def test_a_model_without_a_correct_answer_has_no_success_rate(tmp_path):
    (summary,) = toughqa.attack(lambda question, context: "", BRIDGES, out=tmp_path).attacks.values()
    assert (summary.correct, summary.success_rate, summary.queries) == (0, None, 0)
    assert "nothing to attack" in (tmp_path / "report.html").read_text()


def test_an_attack_that_can_edit_no_question_is_refused():
    row = {"question": "Wann wurde die Brücke eröffnet?", "context": "Die Brücke wurde 1931 eröffnet."}
    with pytest.raises(InputError, match="can edit none"):
        toughqa.attack(lambda *_: "1931", [row | {"answer": "1931"}])
