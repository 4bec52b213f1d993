"""The `toughqa.audit` API: comparisons, verdicts, caching and tracking."""

import sys
from collections import Counter

import pytest

import toughqa
from toughqa.data.rows import to_row
from toughqa.report.exports import format_markdown
from toughqa.report.verdict import build_verdicts
from toughqa.tracking.tracker import MlflowClient, Tracker

from support import SAMPLE, read_sample_examples, run_command

DATA_PATH = SAMPLE / "ordinary.json"
GOLD_BY_QUESTION = {row.question: row for row in read_sample_examples()}


def answer_robustly(question, context):
    return GOLD_BY_QUESTION[question].answers[0].text if question in GOLD_BY_QUESTION else "wrong"


def answer_if_unperturbed(question, context):
    return (
        answer_robustly(question, context)
        if question in GOLD_BY_QUESTION and GOLD_BY_QUESTION[question].context == context
        else "wrong"
    )


def test_two_models_get_a_paired_comparison_and_a_verdict():
    result = toughqa.audit(
        [answer_if_unperturbed, answer_robustly], DATA_PATH, suites=["distractor_high", "true_false"]
    )
    assert result.get_result("answer_if_unperturbed", "distractor_high").drop.mean == 100
    assert result.get_result("answer_robustly", "distractor_high").difference.significant
    assert not result.get_result("answer_robustly", "original").difference.significant

    weak, strong = build_verdicts(result)
    assert [weakness.suite for weakness in weak.weaknesses] == ["distractor_high"]
    assert "answer_robustly" in weak.weaknesses[0].remedy
    assert strong.weaknesses == []


@pytest.mark.parametrize("suite", ["distractor_high", "letter_case"])
def test_no_remedy_is_recommended_without_a_measurement(suite):
    ((weakness,),) = (
        verdict.weaknesses
        for verdict in build_verdicts(toughqa.audit(answer_if_unperturbed, DATA_PATH, suites=[suite]))
    )
    assert weakness.remedy.startswith("No remedy is measured")
    assert "mixture" not in weakness.remedy


def test_the_recommended_model_is_the_best_over_related_suites():
    suites = ["distractor_low", "distractor_high"]
    low_contexts = {
        row.context for row in toughqa.audit(answer_robustly, DATA_PATH, suites=suites[:1]).suites[1].examples
    }
    models = {
        "brittle": answer_if_unperturbed,
        "narrow": lambda question, context: (
            answer_robustly(question, context)
            if context in low_contexts
            else answer_if_unperturbed(question, context)
        ),
        "broad": lambda question, context: (
            answer_robustly(question, context)
            if len(context) % 10
            else answer_if_unperturbed(question, context)
        ),
    }
    (weakness,) = build_verdicts(toughqa.audit(models, DATA_PATH, suites=suites))[0].weaknesses
    assert (weakness.suite, weakness.remedy.split()[2]) == ("distractor_low", "broad")


def test_original_has_a_larger_default_sample():
    rows = [to_row(row) | {"id": row.id + suffix} for suffix in "ab" for row in read_sample_examples()]
    for limit, expected in (("auto", [1000, 120]), (50, [50, 50])):
        assert [
            row["n"] for row in toughqa.audit(answer_robustly, rows, suites=["typos"], limit=limit).rows
        ] == expected


def test_always_abstaining_model_is_not_ranked_better_or_recommended():
    result = toughqa.audit(
        {"robust": answer_robustly, "abstaining": lambda *_: ""},
        DATA_PATH,
        suites=["evidence_removed"],
        abstain=True,
    )
    assert result.get_result("abstaining", "evidence_removed").difference.significant
    assert "(b 50)" in format_markdown(result)
    assert "better than robust on no suite" in build_verdicts(result)[1].comparison
    assert "abstaining" not in build_verdicts(result)[0].weaknesses[0].remedy


def test_two_lambdas_do_not_share_cached_replies():
    result = toughqa.audit(
        {"a": lambda *_: "a", "b": lambda *_: "b"}, DATA_PATH, suites=[], cache_replies=True
    )
    assert set(result.models["b"][0].answers["original"].values()) == {"b"}


@pytest.mark.parametrize(("cache_replies", "expected_call_count"), [(False, 2), (True, 1)])
def test_function_is_called_once_per_input_per_audit_or_once_with_cache(cache_replies, expected_call_count):
    call_counts = Counter()
    for _ in range(2):
        model = {"counting": lambda *inputs: call_counts.update([inputs])}
        toughqa.audit(model, map(to_row, read_sample_examples()), limit=10, cache_replies=cache_replies)
    assert set(call_counts.values()) == {expected_call_count}


@pytest.mark.parametrize(
    ("model", "message"),
    [(lambda question, context: {"answer": ""}, "returned a dict"), (lambda: "", "TypeError")],
)
def test_invalid_model_function_raises_input_error(model, message):
    with pytest.raises(toughqa.InputError, match=message):
        toughqa.audit(model, DATA_PATH, suites=[])


def test_repeated_tracked_audit_logs_one_run(tmp_path, monkeypatch, checkpoint):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        result = toughqa.audit(
            {"custom": checkpoint}, DATA_PATH, out="out", suites=["typos"], limit=10, track=True
        )
    client = MlflowClient(Tracker().uri)
    (run,) = client.search_runs([client.get_experiment_by_name("audits").experiment_id])
    assert (run.info.run_name, run.data.metrics["typos/f1"]) == (
        "custom",
        result.get_result("custom", "typos").f1.mean,
    )
    assert "report/report.html" in [file.path for file in client.list_artifacts(run.info.run_id, "report")]


def test_a_repeated_audit_imports_neither_torch_nor_the_language_tools(checkpoint, tmp_path):
    script = (
        "import sys, toughqa; toughqa.audit(*sys.argv[1:3], out=sys.argv[3], limit=3);"
        "tools = {'torch', 'transformers', 'textblob', 'syntok', 'py3langid',"
        " 'lemminflect', 'faker', 'inflect'};"
        "print(len(tools & sys.modules.keys()))"
    )
    import_counts = [
        int(
            run_command(
                sys.executable, "-c", script, checkpoint, SAMPLE / "hard.json", tmp_path / name
            ).stdout
        )
        for name in ("first", "second")
    ]
    assert import_counts[0] > 2
    assert import_counts[1] == 0
    for name in ("results.json", "provenance.json", "failures.csv"):
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()
