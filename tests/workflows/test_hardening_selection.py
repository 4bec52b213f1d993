"""The losses by which `harden` selects its weights."""

import pytest

from toughqa.evaluation.runs import Run
from toughqa.models.reader import ReaderCard
from toughqa.suites.suite import ORIGINAL_CARD, TEMPLATE_FAMILY, Suite, SuiteCard
from toughqa.workflows.hardening.everyday import EVERYDAY_CARD
from toughqa.workflows.hardening.selection import compute_losses

from support import create_example

ROWS = [create_example(f"Ada wrote note {number}.", "Who?", "Ada", id=str(number)) for number in range(10)]
SUITES = [
    Suite(card, ROWS) for card in (ORIGINAL_CARD, EVERYDAY_CARD, SuiteCard("verbs", TEMPLATE_FAMILY, ""))
]


def create_run(failing_suite=None):
    answers = {
        suite.card.name: {row.id: "note" if suite.card.name == failing_suite else "Ada" for row in ROWS}
        for suite in SUITES
    }
    return Run(ReaderCard("model", "", "policy", ["span"]), answers, {})


@pytest.mark.parametrize(
    ("failing_suite", "expected"),
    [("original", [50, 0]), ("everyday_text", [50, 0]), ("verbs", [0, 100]), (None, [0, 0])],
)
def test_every_protected_suite_counts(failing_suite, expected):
    assert compute_losses(create_run(), create_run(failing_suite), SUITES) == pytest.approx(expected)
