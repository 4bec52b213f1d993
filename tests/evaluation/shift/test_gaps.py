"""The decomposition of an F1 drop under distribution shift."""

import csv
from random import Random

import numpy as np
import pytest

from toughqa.evaluation.runs import Run
from toughqa.evaluation.shift.gaps import measure_shift
from toughqa.evaluation.shift.trend_lines import TREND_LINES
from toughqa.models.reader import ReaderCard
from toughqa.suites.suite import Suite, SuiteCard

from support import SHARED, create_example, needs_shared

ROW_COUNT = 400


def create_suite(name, long_answer_share):
    answers = ["red fox cub"] * round(long_answer_share * ROW_COUNT) + ["fox"] * round(
        (1 - long_answer_share) * ROW_COUNT
    )
    rows = [
        create_example(f"A red fox cub sat {index:03}.", "What sat?", answer, id=str(index))
        for index, answer in enumerate(answers)
    ]
    return Suite(SuiteCard(name, "Shifted"), rows)


def measure_model_shift(suites, is_correct):
    answers = {
        suite.card.name: {
            row.id: row.answers[0].text * is_correct(suite.card.name, row) for row in suite.examples
        }
        for suite in suites
    }
    return measure_shift({"m": [Run(ReaderCard("m", "", "", "", ["span"]), answers, {})]}, suites, len)


def test_gaps_sum_to_drop():
    accuracy_by_suite = {"original": 0.8, "new_wiki": 0.75, "reddit": 0.5}
    shift = measure_model_shift(
        [create_suite(name, 0) for name in accuracy_by_suite],
        lambda name, row: int(row.id) < accuracy_by_suite[name] * ROW_COUNT,
    )
    gaps = shift.gaps["m"]["reddit"]
    means = [gaps.drop.mean, gaps.adaptivity_gap.mean, gaps.distribution_gap.mean, gaps.explained_drop.mean]
    assert means == pytest.approx([30, 5, 25, 0])
    assert gaps.effective_robustness.mean == pytest.approx(50 - (1.187 * 80 - 29.736))
    assert gaps.generalisation_gap[1:] == pytest.approx((-5, 5), abs=0.4)  # 1.96 binomial standard errors
    assert gaps.drop[1:] == pytest.approx((30 - 6.3, 30 + 6.3), abs=0.7)
    assert shift.get_result_columns("m", "reddit")["shift_drop_low"] == gaps.drop.low
    assert "shift_distribution_gap" not in shift.get_result_columns("m", "new_wiki")
    assert shift.get_result_columns("m", "original") == {}


def test_reweighting_explains_a_drop_that_answer_length_causes():
    shift = measure_model_shift(
        [create_suite("original", 0.2), create_suite("amazon", 0.6)],
        lambda _, row: row.answers[0].text == "fox",
    )
    gaps = shift.gaps["m"]["amazon"]
    assert (gaps.drop.mean, gaps.explained_drop.mean) == pytest.approx((40, 40), abs=1)
    assert shift.feature_means["amazon"]["words in the answer"] == pytest.approx(2.2)
    assert gaps.adaptivity_gap is None


def test_reweighting_does_not_explain_a_drop_with_another_cause():
    rng, accuracy_by_suite = Random(0), {"original": 0.8, "amazon": 0.4}
    shift = measure_model_shift(
        [create_suite("original", 0.2), create_suite("amazon", 0.6)],
        lambda name, _: rng.random() < accuracy_by_suite[name],
    )
    gaps = shift.gaps["m"]["amazon"]
    assert gaps.explained_drop.low < 0 < gaps.explained_drop.high < gaps.drop.low


def test_shift_is_none_without_shifted_suite():
    assert (
        measure_model_shift([create_suite("original", 0), create_suite("typos", 0)], lambda *_: True) is None
    )


@needs_shared
@pytest.mark.parametrize("name", TREND_LINES)
def test_trend_lines_match_leaderboard_fit(name):
    with (SHARED / "oracles/squadshifts_leaderboard.csv").open() as file:
        points = [(float(row["squad_test"]), float(row[name])) for row in csv.DictReader(file) if row[name]]
    assert TREND_LINES[name] == pytest.approx(tuple(np.polyfit(*np.transpose(points), 1)), abs=1e-3)
