"""Measure DistilBERT's F1 drop for each distractor grade and for AddOneSent, on the same questions.

Usage: python benchmarks/distractor_grades.py MIRROR
"""

import sys
from pathlib import Path

import numpy as np

from toughqa.data.formats.reading import read_examples
from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import answer_suites
from toughqa.models.loading import open_reader
from toughqa.nlp.analysis.phrases import compute_word_overlap
from toughqa.scoring.intervals import Estimate
from toughqa.suites.registry import find_generator
from toughqa.suites.suite import Suite, SuiteCard

MODEL = "distilbert/distilbert-base-cased-distilled-squad"
GRADES = [f"distractor_{grade}" for grade in ("high", "moderate", "low", "minimal")]


def main(mirror_directory: Path) -> None:
    """Print each suite's word overlap and F1 drop, reading AddOneSent from `mirror_directory`."""
    rows = read_examples(mirror_directory / "addonesent" / "validation.json.gz")
    rows_by_suite = {"addonesent": [row for row in rows if row.source_id]}
    sources = [row for row in rows if not row.source_id]
    rows_by_suite |= {name: find_generator(name).generate_from_sources(sources).rows for name in GRADES}
    common_source_ids = set.intersection(
        *({row.source_id for row in suite_rows} for suite_rows in rows_by_suite.values())
    )
    suites = [
        Suite.from_examples(
            SuiteCard(name, ""), [row for row in suite_rows if row.source_id in common_source_ids], sources
        )
        for name, suite_rows in rows_by_suite.items()
    ]
    results = compute_results({MODEL: [answer_suites(open_reader(MODEL), suites)]}, suites)
    print(f"{len(common_source_ids)} questions, with {results[0].original_f1:.1f} F1 unchanged")
    for suite, result in zip(suites, results, strict=True):
        drop = Estimate(result.drop.mean, result.drop.low, result.drop.high)
        if suite.card.name in GRADES:
            word_overlap = np.mean([float(row.tags["overlap"]) for row in suite.examples])
        else:
            word_overlap = np.mean(
                [
                    compute_word_overlap(row.question, row.context[len(source.context) :])
                    for source, row in suite.list_source_pairs()
                ]
            )
        print(f"| {suite.card.name} | {word_overlap:.2f} | {drop} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
