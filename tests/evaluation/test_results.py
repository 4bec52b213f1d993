"""Scores, drops, paired differences and slices computed from stored answers."""

import pytest

from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import Run
from toughqa.models.reader import ReaderCard
from toughqa.suites.suite import Suite, SuiteCard

from support import create_example

SOURCES = [create_example(f"Ada met Bo on day {day}.", "Who?", "Ada", id=str(day)) for day in range(40)]


def derive_rows(suffix, rows=SOURCES, transform=lambda row: row):
    return [transform(row.append("Cy left.")).derive_from(row, row.id + suffix) for row in rows]


def create_run(suites, get_answer, kinds=("span",)):
    answers = {suite.card.name: {row.id: get_answer(row) for row in suite.inputs} for suite in suites}
    return Run(ReaderCard("model", "", "policy", kinds), answers, {})


def test_worst_case_uses_lowest_scoring_variant_or_falls_back_to_source():
    rows = [*SOURCES[:3], *derive_rows("a", SOURCES[:2]), *derive_rows("b", SOURCES[:1])]
    suites = [
        Suite.from_examples(SuiteCard(str(worst), "", worst_case=worst), rows, SOURCES)
        for worst in (False, True)
    ]
    # Question 0 is wrong on one variant, question 1 only unperturbed, and question 2 has no variant.
    mean, worst = compute_results(
        {"m": [create_run(suites, lambda row: "Bo" if row.id in ("0b", "1") else "Ada")]}, suites
    )
    assert (mean.summary.n, mean.summary.f1) == (6, pytest.approx(400 / 6))
    assert (worst.summary.n, worst.summary.f1) == (3, pytest.approx(200 / 3))
    assert (mean.pairs, worst.pairs, worst.original_f1) == (
        3,
        2,
        50,
    )  # the drop uses only perturbed questions


def test_drops_and_differences_are_paired_and_tested_for_significance():
    suites = [Suite.from_examples(SuiteCard("attack", ""), derive_rows("a"), SOURCES)]
    wrong_days_by_model = {"weak": range(20), "same": range(21), "strong": range(1)}
    models = {
        name: [
            create_run(
                suites, lambda row, days=days: "Bo" if row.source_id and int(row.source_id) in days else "Ada"
            )
        ]
        for name, days in wrong_days_by_model.items()
    }
    weak, same, strong = (result.to_row() for result in compute_results(models, suites, "weak"))
    assert (weak["original_f1"], weak["drop"], weak["consistency"], weak["drop_significant"]) == (
        100,
        50,
        50,
        True,
    )
    assert (same["difference"], same["difference_significant"]) == (pytest.approx(-2.5), False)
    assert (strong["difference"], strong["difference_significant"]) == (pytest.approx(47.5), True)
    assert not strong["drop_significant"]
    assert "difference" not in weak


def test_constant_answer_has_balanced_f1_of_50():
    suites = [
        Suite.from_examples(
            SuiteCard("none", ""), derive_rows("n", transform=lambda row: row.with_kind("none")), SOURCES
        ),
        Suite(SuiteCard("true", "", counterpart="false"), [row.with_kind("yes") for row in SOURCES]),
        Suite(SuiteCard("false", ""), [row.with_kind("no") for row in SOURCES[:10]]),
    ]
    models = {
        answer: [create_run(suites, lambda _, answer=answer: answer, ("none", "yes"))]
        for answer in ("", "yes")
    }
    results_by_key = {(row.model, row.suite): row for row in compute_results(models, suites)}
    for key in (("", "none"), ("yes", "true")):
        assert (results_by_key[key].summary.f1, results_by_key[key].balanced_f1.mean) == (
            100,
            pytest.approx(50),
        )


def test_score_impossible_under_policy_is_flagged_and_has_no_drop():
    suites = [
        Suite.from_examples(
            SuiteCard("none", ""), derive_rows("n", transform=lambda row: row.with_kind("none")), SOURCES
        )
    ]
    (result,) = compute_results({"m": [create_run(suites, lambda _: "Ada")]}, suites)
    assert (result.has_impossible_rows, result.drop) == (True, None)
    assert result.summary.f1_high > 5


def test_mixed_suite_drop_uses_only_rows_possible_under_policy():
    rows = derive_rows("a") + derive_rows("n", transform=lambda row: row.with_kind("none"))
    suites = [Suite.from_examples(SuiteCard("negation", ""), rows, SOURCES)]
    (result,) = compute_results(
        {"m": [create_run(suites, lambda row: "Bo" if row.id == "0a" else "Ada")]}, suites
    )
    assert (result.has_impossible_rows, result.pairs, result.drop.mean) == (True, 40, 2.5)


def test_results_are_sliced_by_tag():
    rows = [row.with_tags(position="end" if int(row.id) < 10 else "start") for row in SOURCES]
    suites = [Suite(SuiteCard("attack", ""), rows)]
    (result,) = compute_results(
        {"m": [create_run(suites, lambda row: "Ada" if int(row.id) < 10 else "Bo")]}, suites
    )
    assert [(slice_result.value, slice_result.n, slice_result.f1.mean) for slice_result in result.slices] == [
        ("end", 10, 100),
        ("start", 30, 0),
    ]


def test_full_drop_on_nine_passages_is_significant_after_multiple_comparison_correction():
    """The other suites have one to three wrong answers, too few to reach significance."""
    suites = [
        Suite.from_examples(SuiteCard(str(index), ""), derive_rows(f"-{index}", SOURCES[:9]), SOURCES)
        for index in range(30)
    ]

    def get_answer(row):
        source, _, suite = row.id.partition("-")
        return "Bo" if suite == "0" or (suite and int(source) <= int(suite) % 3) else "Ada"

    results = compute_results({str(model): [create_run(suites, get_answer)] for model in range(14)}, suites)
    assert [result.drop.significant for result in results] == ([True] + [False] * 29) * 14


@pytest.mark.parametrize(("other_answer", "expected_missing"), [("Ada", 1), ("Ada met Bo on day", 0)])
def test_a_missing_copy_is_worse_than_a_correct_one_and_hides_no_failure(other_answer, expected_missing):
    rows = [*derive_rows("a", SOURCES[:1]), *derive_rows("b", SOURCES[:1])]
    suites = [Suite.from_examples(SuiteCard("attack", "", worst_case=True), rows, SOURCES)]
    run = Run(ReaderCard("model", "", "policy", ("span",)), {"attack": {"0": "Ada", "0b": other_answer}}, {})
    (result,) = compute_results({"m": [run]}, suites)
    assert result.summary.missing == expected_missing
