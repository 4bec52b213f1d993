"""Compare the `pretrained` study's hardened model with the checkpoint that it started from.

Usage, after that study's train stage: python benchmarks/pretrained.py
"""

from pathlib import Path

from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import answer_suites
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.scoring.intervals import Estimate
from toughqa.suites.storage import read_suites
from toughqa.suites.suite import TEMPLATE_FAMILY, Suite, SuiteCard

MODELS = {"before": "deepset/tinyroberta-squad2", "after": "artifacts/models/pretrained_hardened-0"}
SUITE_NAMES = (
    *("original", "addsent_worst", "addsent_first_worst", "adversarial_qa"),
    *("disfl_qa", "reddit", "amazon", "squad_v2"),
)


def main():
    """Print a Markdown row for each suite: with each model's own policy, and then without abstaining."""
    study_suites = read_suites(Path("artifacts/suites"))
    suites = [suite for suite in study_suites if suite.card.name in SUITE_NAMES]
    templates = [
        row for suite in study_suites if suite.card.family == TEMPLATE_FAMILY for row in suite.examples
    ]
    suites.append(Suite(SuiteCard("checklist", ""), templates))
    cells_by_suite = {suite.card.name: [] for suite in suites}
    for abstain in (None, False):
        runs = {
            name: [answer_suites(CheckpointReader(path, abstain), suites)] for name, path in MODELS.items()
        }
        for result in compute_results(runs, suites, "before"):
            cells_by_suite[result.suite].append(f"{result.f1.mean:.1f}")
            if change := result.difference:
                cells_by_suite[result.suite].append(str(Estimate(change.mean, change.low, change.high)))
    for name, cells in cells_by_suite.items():
        print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
