"""Tests and seeded simulations of the gates. `pytest -s` prints the error rates in docs/audit.md."""

from functools import cache

import numpy as np
import pytest

import toughqa
from toughqa.data.rows import to_row
from toughqa.evaluation import results
from toughqa.evaluation.runs import Run
from toughqa.models.reader import ReaderCard
from toughqa.report.audit_result import AuditResult
from toughqa.report.gates import Gates
from toughqa.report.verdict import build_verdicts
from toughqa.suites.suite import DEFAULT_LIMIT, DEFAULT_ORIGINAL_LIMIT, Suite, SuiteCard

from support import BRIDGES, answer_bridge_question, create_example, read_sample_examples

GATE_OPTIONS = [
    {"max_drop": 5},
    {"max_drop": 100},
    {"fail_under": {"original": 5}},
    {"fail_under": {"evidence_removed": 90}},
]


def answer_from_lookup_table(question, context):
    return next(
        (row["answer"] for row in BRIDGES if (row["question"], row["context"]) == (question, context)),
        "nobody",
    )


def get_check_statuses(audit_result):
    return {(check.model, check.suite, check.gate): check.status for check in audit_result.checks}


@pytest.mark.parametrize("reply", ["banana", "", "yes"])
@pytest.mark.parametrize(
    "gate_options", [*GATE_OPTIONS, {"baseline": lambda *_: "kiwi", "max_regression": 5}]
)
def test_constant_reply_fails_the_answers_check_with_any_gate(reply, gate_options):
    audit_result = toughqa.audit(
        {"m": lambda *_: reply}, BRIDGES, suites=["typos", "evidence_removed"], **gate_options
    )
    assert get_check_statuses(audit_result)["m", "original", "answers"] == "failed"


@pytest.mark.parametrize(("dataset_name", "reply"), [("unanswerable", ""), ("statements", "yes")])
def test_constant_majority_label_reply_fails_despite_f1_above_50(dataset_name, reply):
    rows = read_sample_examples()[:40] + read_sample_examples("unanswerable")
    if dataset_name == "statements":
        rows = [row.with_kind("yes" if index % 4 else "no") for index, row in enumerate(rows)]
    audit_result = toughqa.audit(lambda *_: reply, map(to_row, rows), suites=[], yes_no=True, max_drop=5)
    assert audit_result.rows[0]["f1"] > 50
    assert audit_result.failed


def test_outlier_replies_do_not_change_answer_kinds_and_hallucinations_count_as_failures(tmp_path):
    def answer_with_outlier_replies(question, context):
        return {"Who built the Orla Bridge?": "", "Who built the Venn Bridge?": "yes"}.get(
            question, "Ana Ruiz"
        )

    models = {
        "consistent": lambda *inputs: answer_bridge_question(*inputs) or "Ana Ruiz",
        "outlier": answer_with_outlier_replies,
    }
    options = {"suites": ["evidence_removed", "true_false"], "max_drop": 5}
    audit_result = toughqa.audit(models, BRIDGES, out=tmp_path, **options)
    assert [runs[0].card.kinds for runs in audit_result.models.values()] == [("span", "none")] * 2
    assert get_check_statuses(audit_result)["consistent", "evidence_removed", "max_drop"] == "failed"
    assert (tmp_path / "failures.csv").read_text().count('"consistent","evidence_removed"') == 12

    explicit_policy_result = toughqa.audit(models, BRIDGES, abstain=False, yes_no=True, **options)
    assert {suite for _, suite, gate in get_check_statuses(explicit_policy_result) if gate == "max_drop"} == {
        "true_false"
    }


@pytest.mark.parametrize(
    "gate_options", [{"max_drop": 30}, {"baseline": answer_bridge_question, "max_regression": 30}]
)
def test_model_wrong_on_all_perturbed_rows_fails_on_12_questions_with_all_suites(gate_options):
    assert toughqa.audit(answer_from_lookup_table, BRIDGES, **gate_options).failed


def test_gate_is_undecided_when_the_sample_is_too_small():
    def answer_all_but_two_correctly(question, context):
        return (
            "nobody"
            if "Orla" in question or "Venn" in question
            else answer_bridge_question(question, context)
        )

    audit_result = toughqa.audit(
        answer_all_but_two_correctly, BRIDGES, suites=[], fail_under={"original": 90}, max_drop=5
    )
    assert [check.status for check in audit_result.checks] == ["undecided"] * 2
    assert "too few questions (12) to decide" in str(audit_result.checks[1])
    assert not audit_result.failed


def test_fail_under_gate_fails_for_an_empty_suite():
    rows = [{"question": "Why?", "context": "So.", "answer": "So"}]
    audit_result = toughqa.audit(lambda *_: "So", rows, suites=["numerical"], fail_under={"numerical": 1})
    assert audit_result.failed
    assert "could not be checked" in str(audit_result.checks[0])


def test_baseline_is_the_regression_reference_and_is_not_gated():
    options = {"suites": ["distractor_low"], "max_drop": 15, "max_regression": 2}
    improved_result = toughqa.audit(
        answer_bridge_question, BRIDGES, baseline=answer_from_lookup_table, **options
    )
    assert {check.model for check in improved_result.checks} == {"answer_bridge_question"}
    assert not improved_result.failed
    assert build_verdicts(improved_result)[1].comparison == (
        "Beyond chance, answer_bridge_question is better than "
        "answer_from_lookup_table on distractor_low (+100); "
        "it is worse on no suite."
    )
    regressed_result = toughqa.audit(
        {"new": answer_from_lookup_table, "old": answer_bridge_question}, BRIDGES, baseline="old", **options
    )
    assert get_check_statuses(regressed_result)["new", "distractor_low", "max_regression"] == "failed"
    assert build_verdicts(regressed_result)[1].comparison.endswith("it is worse on distractor_low (-100).")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_regression": 1}, "add --baseline"),
        ({"max_drop": float("nan")}, "out of range"),
        ({"fail_under": {"original": 101}}, "out of range"),
    ],
)
def test_invalid_threshold_raises_input_error(options, message):
    with pytest.raises(toughqa.InputError, match=message):
        toughqa.audit(answer_bridge_question, BRIDGES, **options)


def check_regression(unanswerable_count, refuses_unclear_loss):
    """Check a model that loses 9 of 250 answerable questions. Neither model can abstain."""
    rows = [create_example(f"Ada wrote note {index}.", "Who?", "Ada", id=str(index)) for index in range(250)]
    rows += [create_example(f"Page {index}.", id=f"none{index}") for index in range(unanswerable_count)]
    models = {}
    for model, wrong_count in (("old", 0), ("new", 9)):
        answers = {row.id: "note" if index < wrong_count else "Ada" for index, row in enumerate(rows)}
        models[model] = [Run(ReaderCard("", "", "", ("span",)), {"original": answers}, {})]
    gates = Gates(max_regression=2, baseline="old", refuses_unclear_loss=refuses_unclear_loss)
    (check,) = AuditResult(
        "", models, [Suite(SuiteCard("original", ""), rows)], "old", [0], gates=gates
    ).checks
    return check


@pytest.mark.parametrize(
    ("refuses_unclear_loss", "expected_status", "expected_text"),
    [
        (False, "undecided", "may be over 2: too few questions (250)"),
        (True, "failed", "is over 2, which fails"),
    ],
)
def test_rows_that_neither_policy_can_answer_do_not_dilute_a_regression(
    refuses_unclear_loss, expected_status, expected_text
):
    check = check_regression(250, refuses_unclear_loss)
    assert check == check_regression(0, refuses_unclear_loss)
    assert check.status == expected_status
    assert "3.6" in check.message
    assert expected_text in check.message


@cache
def create_suites(perturbed_suite_count):
    """Create `original` and perturbed suites at the default sizes, with five questions per passage."""
    rows = [
        create_example(f"Ada left on day {index // 5}.", "Who?", "Ada", id=str(index))
        for index in range(DEFAULT_ORIGINAL_LIMIT)
    ]
    perturbed_rows = [row.derive_from(row, f"{row.id}-changed") for row in rows[:DEFAULT_LIMIT]]
    suites = [
        Suite.from_examples(SuiteCard(f"suite{index}", ""), perturbed_rows, rows)
        for index in range(perturbed_suite_count)
    ]
    return [Suite(SuiteCard("original", ""), rows), *suites]


def simulate_run(rng, suites, f1, drop):
    """Draw each answer's correctness independently of other models and of its original question."""
    # Difficulty varies by passage.
    accuracy_offsets = rng.uniform(-0.12, 0.12, DEFAULT_ORIGINAL_LIMIT // 5).repeat(5)
    is_correct = rng.random(DEFAULT_ORIGINAL_LIMIT) < f1 / 100 + accuracy_offsets
    original_answers = {str(index): "Ada" if correct else "Bo" for index, correct in enumerate(is_correct)}
    answers = {"original": original_answers}
    for suite in suites[1:]:
        is_correct = rng.random(DEFAULT_LIMIT) < (f1 - drop) / 100 + accuracy_offsets[:DEFAULT_LIMIT]
        perturbed_answers = {
            row.id: "Ada" if correct else "Bo"
            for row, correct in zip(suite.examples, is_correct, strict=True)
        }
        answers[suite.card.name] = original_answers | perturbed_answers
    return Run(ReaderCard("", "", "", ("span",)), answers, {})


@pytest.mark.parametrize(
    ("suite_count", "trial_count"), [(3, 60), pytest.param(20, 500, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("gates", "f1", "drop", "meets_gate"),
    [
        pytest.param(Gates(max_drop=15), 84, 0, True, id="no drop"),
        pytest.param(Gates(max_drop=15), 84, 15, True, id="every drop at the limit"),
        pytest.param(Gates({"original": 84}), 84, 0, True, id="F1 at the minimum"),
        pytest.param(Gates(max_regression=0, baseline="old"), 84, 0, True, id="no regression"),
        pytest.param(Gates({"original": 84}), 74, 0, False, id="10 under the minimum"),
        pytest.param(Gates(max_regression=2, baseline="old"), 74, 0, False, id="regression of 10"),
    ],
)
def test_simulated_false_failure_rate_and_power_are_within_bounds(
    monkeypatch, gates, f1, drop, meets_gate, suite_count, trial_count
):
    monkeypatch.setattr(results, "_score_slices", lambda *_: [])  # no gate reads them
    rng, suites, failure_count = np.random.default_rng(0), create_suites(suite_count), 0
    for _ in range(trial_count):
        models = {"old": [simulate_run(rng, suites, 84, 0)]} if gates.baseline else {}
        models["new"] = [simulate_run(rng, suites, f1, drop)]
        checks = AuditResult("", models, suites, next(iter(models)), [0], gates=gates).checks
        failure_count += any(
            check.status == "failed" and (meets_gate or check.suite == "original") for check in checks
        )
    print(f"failed {failure_count / trial_count:.1%}")
    assert failure_count <= 0.05 * trial_count if meets_gate else failure_count >= 0.9 * trial_count


def test_other_suites_do_not_hide_a_regression_on_the_original():
    rows = [create_example(f"Ada wrote note {index}.", "Who?", "Ada", id=str(index)) for index in range(120)]
    suites = [Suite(SuiteCard(name, ""), rows) for name in ("original", *map(str, range(24)))]

    def create_answers(wrong_indices):
        return {row.id: "note" if index in wrong_indices else "Ada" for index, row in enumerate(rows)}

    # On each other suite, the models fail on equally many, different questions.
    old = {suite.card.name: create_answers(range(20, 29)) for suite in suites} | {
        "original": create_answers(())
    }
    new = {suite.card.name: create_answers(range(9)) for suite in suites}
    card = ReaderCard("", "", "", ("span",))
    models = {"old": [Run(card, old, {})], "new": [Run(card, new, {})]}
    audit_result = AuditResult("", models, suites, "old", [0], gates=Gates(max_regression=0, baseline="old"))
    assert not audit_result.get_result("new", "original").difference.significant
    assert get_check_statuses(audit_result)["new", "original", "max_regression"] == "failed"
