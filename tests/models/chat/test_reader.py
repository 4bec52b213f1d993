"""The chat reader, through the audit API and the CLI, against a mock server."""

import os
import re

import pytest

import toughqa
from toughqa.data.json_files import read_json, write_json
from toughqa.models.chat import client
from toughqa.utils.cache import get_cache_directory

import support
from mock_chat import RawResponse, create_completion, run_mock_chat_server
from support import BRIDGES, answer_bridge_question


def answer_prompt(prompt):
    context, question = re.search(r"Passage: (.*)\n\nQuestion: (.*)", prompt).groups()
    return answer_bridge_question(question, context) or '"Unanswerable."'


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write_json(tmp_path / "bridges.json", BRIDGES)
    with run_mock_chat_server(answer_prompt) as mock_server:
        monkeypatch.setenv("OPENAI_BASE_URL", mock_server.url)
        yield mock_server


def run_audit(**options):
    return toughqa.audit("openai:small", BRIDGES, **{"suites": [], **options})


def test_endpoint_answers_and_abstains_without_caching_across_audits(server):
    for _ in range(2):
        assert [row["f1"] for row in run_audit(suites=["evidence_removed"]).rows] == [100, 100]
    assert [request["model"] for request in server.requests] == ["small"] * 48
    assert not list(get_cache_directory().glob("unfinished-*"))


def test_yes_no_answer_is_parsed_from_sentence(server):
    server.respond = lambda prompt: "Yes, that is true."
    (row,) = toughqa.audit("openai:small", [BRIDGES[0] | {"answer": None, "kind": "yes"}], suites=[]).rows
    assert row["f1"] == 100


def test_missing_replies_appear_in_all_outputs_and_exit_with_1(server, tmp_path):
    truncated = create_completion("Ana", "length")
    server.respond = lambda prompt: truncated if re.search("Orla|Venn", prompt) else answer_prompt(prompt)
    options = ["--data", "bridges.json", "--suite", "original", "--out", "out", "--max-tokens", 99]
    process = support.run_toughqa("audit", "openai:small", *options, status=1)
    (row,) = read_json(tmp_path / "out/results.json")
    assert (row["n"], row["missing"], row["f1"]) == (12, 2, 100)
    assert "(2 missing)" in process.stdout
    assert "raise --max-tokens" in process.stderr and "too many for a verdict" in process.stderr
    for name in ("report.html", "table.md", "failures.csv", "checks.json"):
        assert re.search("no (usable )?reply", (tmp_path / "out" / name).read_text()), name
    assert {request["max_tokens"] for request in server.requests} == {99}

    support.run_toughqa("predict", "openai:small", "--data", "bridges.json", "--out", "p.json", status=1)
    assert len(read_json(tmp_path / "p.json")) == 10
    with pytest.raises(toughqa.InputError, match="raise --max-tokens"):
        toughqa.explain_answer("openai:small", BRIDGES[0]["question"], BRIDGES[0]["context"], "reduce")

    server.respond, server.requests[:] = answer_prompt, []
    support.run_toughqa("audit", "openai:small", *options[:-2])
    assert len(server.requests) == 2


def test_missing_reply_counts_as_neither_drop_nor_abstention(server):
    server.respond = lambda prompt: (
        answer_prompt(prompt) if " built the Orla" in prompt.partition("Question:")[0] else ""
    )
    result = run_audit(suites=["evidence_removed"]).get_result("openai:small", "evidence_removed")
    assert (result.summary.missing, result.f1.mean, result.drop) == (12, 0, None)


@pytest.mark.parametrize(
    ("resume", "journal_age_seconds", "expected_count"), [(True, 0, 1), (False, 0, 12), (True, 90_000, 12)]
)
def test_an_audit_resumes_after_an_outage(server, resume, journal_age_seconds, expected_count):
    prompts = []

    def fail_last_prompt(prompt):
        prompts.append(prompt)
        return RawResponse(503) if prompts.index(prompt) == 11 else answer_prompt(prompt)

    server.respond = fail_last_prompt
    with pytest.raises(toughqa.InputError, match="a rerun continues"):
        run_audit()
    (journal,) = get_cache_directory().glob("unfinished-*")
    os.utime(journal, (0, journal.stat().st_mtime - journal_age_seconds))
    server.respond, server.requests[:] = answer_prompt, []
    assert run_audit(resume=resume).rows[0]["f1"] == 100
    assert len(server.requests) == expected_count


def test_default_host_is_logged_before_first_request_and_stored_in_provenance(
    server, monkeypatch, caplog, tmp_path
):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "invented")
    monkeypatch.setattr(client, "_OPENAI_URL", server.url)
    logs = []
    server.respond = lambda prompt: logs.append(caplog.text) or answer_prompt(prompt)
    run_audit(out=tmp_path)
    assert f"Sending questions and passages to {server.url}. Set OPENAI_BASE_URL" in logs[0]
    (model,) = read_json(tmp_path / "provenance.json")["Models"]
    assert model["runtime"].startswith(
        f"{server.url}, with the options: temperature, seed, max_tokens; 12 requests"
    )


@pytest.mark.parametrize("unanswered_count", [9, 12])
def test_an_attack_whose_edits_get_no_reply_counts_missing_replies(server, tmp_path, unanswered_count):
    def respond(prompt):
        row = next(row for row in BRIDGES if row["context"][:25] in prompt)
        is_unedited = f"Passage: {row['context']}\n\nQuestion: {row['question']}" in prompt
        return row["answer"] if is_unedited or row in BRIDGES[unanswered_count:] else ""

    server.respond = respond
    result = run_audit(suites=["attack"], budget=1, max_drop=20, out=tmp_path)
    assert result.get_result("openai:small", "attack").summary.missing == unanswered_count
    assert result.attacks["openai:small"].correct == 12 - unanswered_count
    assert [check.gate for check in result.checks if check.status == "failed"] == ["replies"]
    assert (
        f"{unanswered_count} of the 12 queries got no usable reply" in (tmp_path / "report.html").read_text()
    )


@pytest.mark.parametrize(("is_labeled", "expected_missing_counts"), [(True, [2, 2, 2]), (False, [2, 0, 0])])
def test_each_missing_reply_counts_once_and_fails_the_audit_with_or_without_labels(
    server, tmp_path, is_labeled, expected_missing_counts
):
    def respond(prompt):
        index = next(index for index, row in enumerate(BRIDGES) if row["context"] in prompt)
        return BRIDGES[index]["answer"] if index >= 2 else ""

    server.respond = respond
    rows = BRIDGES if is_labeled else [{key: row[key] for key in ("question", "context")} for row in BRIDGES]
    result = toughqa.audit("openai:small", rows, suites=["typos", "punctuation"], out=tmp_path)
    assert [row["missing"] for row in result.rows] == expected_missing_counts
    assert (result.rows[0]["n"], result.rows[0]["f1"]) == (12, 100)
    missing_count, row_count = sum(expected_missing_counts), sum(row["n"] for row in result.rows)
    assert result.failed
    assert result.checks[0].message.startswith(f"{missing_count} of {row_count} questions got no")
    assert f"no usable reply to {missing_count} questions" in result.warnings[-1]
    assert list(get_cache_directory().glob("unfinished-*"))
