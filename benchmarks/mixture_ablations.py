"""Continue a model's training on one kind of row at a time, and print what each kind gains and costs.

It scores spans only, on the tune articles and on CheckList rows with a seed that no study tests on.

Usage: python benchmarks/mixture_ablations.py MODEL ROW_COUNT [VARIANT...]
"""

import sys
from dataclasses import replace
from itertools import islice

from toughqa.data.splits import sample_examples
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy
from toughqa.scoring.intervals import Estimate
from toughqa.suites.augmenters.registry import augment_examples, load_augmenter
from toughqa.suites.templates.loading import CHECKLIST_GENERATORS
from toughqa.training.loop import run_training_loop
from toughqa.training.recipe import Recipe
from toughqa.training.state import TrainingState
from toughqa.workflows.hardening.rows import generate_hardening_rows

from harness import fetch_public_split, load_settings, score_spans

SEED = 101
RECIPE = replace(load_settings(Recipe, "training/fast"), cropped_share=1.0, layer_decay=0.8)
# Each gives the half of the rows that is not ordinary questions.
VARIANTS = {
    "ordinary": lambda rows: rows,
    "distractors": lambda rows: augment_examples(rows, load_augmenter("distractor_high"), SEED),
    "statements": lambda rows: augment_examples(rows, load_augmenter("statements"), SEED),
    "hardening": lambda rows: generate_hardening_rows(rows, SEED, has_teacher=False),
    "hardening_without_added_facts": lambda rows: (
        row
        for row in generate_hardening_rows(rows, SEED, has_teacher=False)
        if row.tags["role"] != "added_fact"
    ),
}


def build_question_sets():
    """Return the scored rows, by column name."""
    addsent = fetch_public_split("addsent/validation", "tune")
    ordinary = sample_examples(fetch_public_split("squad/validation", "tune"), 300, SEED)
    checklist = [
        row for each in CHECKLIST_GENERATORS for row in each.generate_from_sources(ordinary, SEED, 100).rows
    ]
    return {"SQuAD": ordinary, "AddSent": [row for row in addsent if row.source_id], "CheckList": checklist}


def main(model, row_count, names):
    """Print a table row for each variant in `names`: its F1, and the difference from the first's."""
    question_sets, half = build_question_sets(), row_count // 2
    pool = sample_examples(fetch_public_split("squad/train"), 4 * row_count, SEED)
    print("| rows |", " | ".join(f"{name} ({len(rows)})" for name, rows in question_sets.items()), "|")
    first_scores = {}
    for name in names:
        checkpoint = load_checkpoint(model)
        windower = checkpoint.create_windower(Policy(verdicts=True))
        examples = [*pool[:half], *islice(VARIANTS[name](pool[half:]), half)]
        run_training_loop(checkpoint, windower, examples, RECIPE, SEED, TrainingState())
        finder, cells = SpanFinder(checkpoint.model, windower), []
        for column, rows in question_sets.items():
            scores = score_spans(rows, finder.find_spans(rows), Policy())
            change = scores.compute_difference(first_scores.setdefault(column, scores))
            cells.append(f"{100 * scores.f1.mean():.1f}, {Estimate(change.mean, change.low, change.high)}")
        print("", name, *cells, "", sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:] or list(VARIANTS))
