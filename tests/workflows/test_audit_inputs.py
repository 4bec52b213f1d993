"""Audits of free text, of several passages, of other function signatures, and without labels."""

import asyncio
import json
import signal
import threading

import pandas as pd
import pytest

import toughqa
from toughqa.data.formats.reading import read_examples
from toughqa.utils.errors import InputError, UnlabeledDataError

from mock_chat import run_mock_chat_server
from support import BRIDGES, answer_bridge_question, run_toughqa

UNLABELED = [{key: row[key] for key in ("question", "context")} for row in BRIDGES]
PASSAGES = ["Bees hum.", "Ada built it, 'she' said."]


def answer_in_a_sentence(question, context):
    return f"As far as the text goes, that bridge was built by {answer_bridge_question(question, context)}."


def test_free_text_decides_the_score_the_failures_and_the_gates(tmp_path):
    for free_text in (False, True):
        result = toughqa.audit(
            answer_in_a_sentence,
            BRIDGES,
            suites=[],
            fail_under={"original": 70},
            free_text=free_text,
            out=tmp_path,
        )
        assert result.failed != free_text
        assert len(pd.read_csv(tmp_path / "failures.csv")) == (0 if free_text else 12)
    (row,) = result.rows
    assert (row["f1"], row["containment"], row["exact_match"]) == (100, 100, 0)
    assert row["plain_f1"] < 50


def test_batched_and_async_functions_give_the_same_scores():
    running, counts = set(), []

    async def answer_async(question, context):
        running.add(question)
        await asyncio.sleep(0)
        counts.append(len(running))
        running.remove(question)
        return answer_bridge_question(question, context)

    def answer_batch(questions, contexts):
        return list(map(answer_bridge_question, questions, contexts, strict=True))

    async def audit_in_a_running_loop():
        return toughqa.audit([answer_async, answer_batch], BRIDGES, suites=[], concurrency=3)

    assert [row["f1"] for row in asyncio.run(audit_in_a_running_loop()).rows] == [100, 100]
    assert max(counts) == 3
    with pytest.raises(InputError, match="an answer for each"):
        toughqa.audit(lambda questions, contexts: ["Ada"], BRIDGES, suites=[])


@pytest.mark.parametrize(
    "row",
    [
        {"question": "Who?", "contexts": PASSAGES, "answer": "Ada"},
        {"question": "Who?", "contexts": PASSAGES, "answer": "Bees", "ground_truth": "Ada"},
        {"user_input": "Who?", "retrieved_contexts": PASSAGES, "response": "Bees", "reference": "Ada"},
    ],
)
def test_a_list_of_passages_is_read_and_reaches_a_function_and_an_endpoint(row, tmp_path, monkeypatch):
    pd.DataFrame([row]).to_csv(tmp_path / "rows.csv")
    (example,) = read_examples(tmp_path / "rows.csv")
    assert (example.passages, [answer.text for answer in example.located_answers]) == (PASSAGES, ["Ada"])
    with run_mock_chat_server(lambda prompt: "Ada" if f"[2] {PASSAGES[1]}" in prompt else "Bees") as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        result = toughqa.audit([lambda question, passages: passages[1][:3], "openai:small"], [row], suites=[])
    assert [row["f1"] for row in result.rows] == [100, 100]
    assert "1 requests" in result.describe_model("openai:small")


def test_without_labels_the_audit_reports_how_often_an_answer_changes(tmp_path):
    def answer(question, context):
        return "spring" if question.endswith("Bridge?") else "river"

    result = toughqa.audit(
        answer, iter(UNLABELED), suites=["punctuation", "distractor_minimal", "entity_swap"], out=tmp_path
    )
    changed = {row["suite"]: row.get("changed") for row in result.rows}
    assert changed["punctuation"] > 50
    assert "entity_swap" not in changed
    assert "consistency, not accuracy" in (tmp_path / "report.html").read_text()
    assert set(pd.read_csv(tmp_path / "failures.csv")["original_predicted"]) == {"spring"}


def test_without_labels_notes_count_the_sample_and_each_question_that_is_left_out():
    replies = iter(["", "", "It is not stated like that.", "spring", "spring"])
    result = toughqa.audit(lambda question, context: next(replies), UNLABELED, suites=[], limit=5)
    assert result.notes[0].startswith("Took 5 of the 12 questions")
    assert result.notes[1:] == [
        "2 of the 5 questions asked are left out, since the model abstained.",
        "1 of the 5 questions asked are left out, since the reply is not a piece of the passage.",
    ]
    assert not result.failed


def test_without_labels_no_output_of_an_attack_passes_for_labeled_data(tmp_path):
    toughqa.attack(lambda question, context: context.split()[0], UNLABELED, budget=20, out=tmp_path)
    for name in ("attacks.jsonl", "failures.csv"):
        assert len(read_examples(tmp_path / name, labeled=False)) == 12
        with pytest.raises(UnlabeledDataError):
            read_examples(tmp_path / name)
    assert set(pd.read_json(tmp_path / "attacks.jsonl", lines=True)["original_prediction"]) == {
        row["context"].split()[0] for row in UNLABELED
    }
    page_text = (tmp_path / "report.html").read_text()
    assert "the attack changed 12 of" in page_text
    assert "correct answers" not in page_text.lower()


@pytest.mark.parametrize("options", [{"max_drop": 5}, {"baseline": answer_in_a_sentence}])
def test_a_gate_or_a_baseline_says_why_it_needs_labels(options):
    with pytest.raises(InputError, match="need labels: without them each model is scored against its own"):
        toughqa.audit(answer_bridge_question, UNLABELED, **options)


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (UNLABELED, {"max_drop": 5}),
        (UNLABELED, {"columns": {"answer": "x"}}),
        ([UNLABELED[0], *BRIDGES[1:]], {}),
    ],
)
def test_missing_labels_are_an_error_with_a_gate_a_named_column_or_other_labelled_rows(rows, options):
    with pytest.raises(InputError, match="'answer' is missing"):
        toughqa.audit(answer_bridge_question, rows, **options)


def test_the_explain_command_of_a_report_loads_the_model_as_the_audit_did():
    model = "python:support.answer_bridge_question"
    result = toughqa.audit({"mine": model}, BRIDGES, suites=[], abstain=False)
    assert result.explain_arguments == {"mine": [model, "--no-abstain"]}


def test_a_function_may_take_the_passage_first():
    def answer(context, question):
        return answer_bridge_question(question, context)

    def answer_batch(passages, questions):
        return [answer(texts[0], question) for texts, question in zip(passages, questions, strict=True)]

    rows = toughqa.audit([answer_bridge_question, answer, answer_batch], BRIDGES, suites=[]).rows
    assert [row["f1"] for row in rows] == [100] * 3


def test_an_interrupt_cancels_the_calls_of_an_async_function(request):
    # A background job starts with SIGINT ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    questions = []

    async def answer(question, context):
        questions.append(question)
        await asyncio.sleep(0.1)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        await asyncio.sleep(5)

    with pytest.raises(KeyboardInterrupt):
        toughqa.audit(answer, BRIDGES[:3], suites=[], concurrency=1)
    assert len(questions) == 1


def test_a_blank_answer_column_means_no_labels_and_omitted_suites_are_named():
    rows = [row | {"answer": ""} for row in UNLABELED]
    result = toughqa.audit(answer_bridge_question, rows, suites=["typos", "negation"])
    assert result.is_unlabeled
    assert "Left out, since they need answers: negation." in result.notes
    with pytest.raises(InputError, match="empty in every row"):
        toughqa.audit(lambda *_: "", rows, suites=[], fail_under={"original": 80})


@pytest.mark.parametrize("name", ["correct_answer", "Expected", "gold"])
def test_a_second_label_column_that_differs_from_the_answer_needs_a_choice(name):
    rows = [row | {"answer": "nobody", name: row["answer"]} for row in BRIDGES]
    with pytest.raises(InputError, match=f"'answer' and '{name}' differ"):
        toughqa.audit(answer_bridge_question, rows, suites=[])
    assert (
        toughqa.audit(answer_bridge_question, rows, suites=[], columns={"answer": name}).rows[0]["f1"] == 100
    )


def test_the_score_command_scores_free_text_as_an_audit_does(tmp_path):
    rows = [row | {"prediction": answer_in_a_sentence(row["question"], row["context"])} for row in BRIDGES]
    pd.DataFrame(rows).to_csv(path := tmp_path / "sheet.csv", index=False)
    arguments = "score", "--data", path, "--predictions", path, "--json"
    assert json.loads(run_toughqa(*arguments).stdout)["f1"] < 50
    assert json.loads(run_toughqa(*arguments, "--free-text").stdout)["f1"] == 100
