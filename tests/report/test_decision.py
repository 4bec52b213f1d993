"""The sentences and the family differences that open a report."""

import pytest

from toughqa.evaluation.runs import Run
from toughqa.models.reader import ReaderCard
from toughqa.report.audit_result import AuditResult
from toughqa.report.decision import describe_decision
from toughqa.report.exports import flatten_metrics
from toughqa.report.overview import build_overview
from toughqa.report.page import render_report
from toughqa.suites.suite import ORIGINAL_CARD, Suite, SuiteCard

from support import create_example

SOURCES = [create_example(f"Ada wrote note {n}.", "Who wrote?", "Ada", id=f"q{n}") for n in range(100)]


def create_suite(name, family, size=100, kind=None):
    rows = [source.derive_from(source, f"{source.id}:{name}", name) for source in SOURCES[:size]]
    return Suite(
        SuiteCard(name, family), [row.with_kind(kind) if kind else row for row in rows], SOURCES[:size]
    )


SUITES = [
    Suite(ORIGINAL_CARD, SOURCES),
    create_suite("addsent", "Test sets"),
    create_suite("distractor_high", "Distractors", size=50),
    create_suite("checklist_x", "CheckList"),
    create_suite("removed", "Unanswerable", kind="none"),
]


def create_result(abstaining=(), **f1_by_model):
    """Each model has the percentage of right answers on each of the first four suites."""
    models = {}
    for model, scores in f1_by_model.items():
        answers = {}
        for suite, score in zip(SUITES, [*scores, 0], strict=True):
            count = score * len(suite.examples) / 100
            answers[suite.card.name] = {row.id: "Ada" for row in suite.sources} | {
                row.id: "Ada" if index < count else "note" for index, row in enumerate(suite.examples)
            }
        if model == "silent":
            answers = {name: dict.fromkeys(rows, "") for name, rows in answers.items()}
        card = ReaderCard(model, "", "", ("span", "none") if model in abstaining else ("span",))
        models[model] = [Run(card, answers, {name: {} for name in answers})]
    return AuditResult("", models, SUITES, next(iter(models)), [0])


def describe(**f1_by_model):
    result = create_result(**f1_by_model)
    return describe_decision(result, build_overview(result))


def test_a_gain_is_shown_with_its_loss_against_the_best_model():
    assert describe(squad=[80, 40, 40, 50], control=[80, 40, 40, 80], hardened=[80, 90, 70, 50]) == [
        "No model is best at everything.",
        "hardened is best on Distractors (+40 F1). It gives up CheckList (30 behind control).",
        "control is best on CheckList (+30 F1). It gives up Distractors (40 behind hardened).",
    ]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([80, 90, 70, 50], "Use new: it is ahead of old"),
        ([82, 41, 42, 50], "No model is clearly better than old."),
    ],
)
def test_a_winner_needs_a_gain_beyond_chance(scores, expected):
    assert describe(old=[80, 40, 40, 50], new=scores)[0].startswith(expected)


def test_one_model_is_compared_with_its_unedited_questions():
    assert describe(only=[100, 60, 40, 100])[0] == "It is weak against Distractors (-50 F1)."


def test_neither_a_policy_nor_a_constant_answer_wins_a_family():
    scores = {"old": [100] * 4, "silent": [0] * 4}
    assert build_overview(create_result(["silent"], **scores)).rows[-1].changes == {}
    change = build_overview(create_result(["old", "silent"], **scores)).rows[-1].changes["silent"]
    assert change.mean == pytest.approx(0)


def test_a_model_that_cannot_abstain_is_not_best_on_the_answerable_rows_of_unanswerable_suites():
    result = create_result(["old"], old=[40] * 4, new=[70, 90, 90, 80])
    mixed = Suite(SuiteCard("mixed", "Unanswerable"), SOURCES)
    removed = Suite(SuiteCard("removed_too", "Unanswerable"), SUITES[-1].examples, SOURCES)
    for (run,) in result.models.values():
        run.answers.update(mixed=run.answers["original"], removed_too=run.answers["removed"])
        run.starts.update(mixed={}, removed_too={})
    result = AuditResult("", result.models, [*SUITES, mixed, removed], "old", [0])
    overview = build_overview(result)
    assert (overview.rows[-1].changes, overview.rows[-1].get_f1("new")) == ({}, None)
    assert describe_decision(result, overview) == [
        "No model is best at everything.",
        "new is best on the unchanged questions (+30 F1), Distractors (+50 F1), CheckList (+40 F1). "
        "It cannot answer Unanswerable.",
    ]


def test_family_metrics_sort_first_and_leave_out_impossible_suites():
    metrics = flatten_metrics(create_result(only=[100, 60, 40, 90]).rows)
    assert {name: metrics[name] for name in sorted(metrics)[:3]} == pytest.approx(
        {"0_family/checklist": 90, "0_family/distractors": 50, "0_family/unchanged_questions": 100}
    )
    assert "0_family/unanswerable" not in metrics


def test_no_score_is_printed_as_negative_zero():
    result = create_result(only=[100] * 4)
    result.get_result("only", "addsent").drop.mean = -0.01
    assert "-0.0" not in render_report(result, [], [], {}).split("<main>")[1]
