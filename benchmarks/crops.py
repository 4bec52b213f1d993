"""Compare cropped with whole-window training for squad_adv and squad_v2, on the tune articles only.

Usage, after `make STUDY=laptop`: python benchmarks/crops.py [ARTIFACTS [MIXTURE...]]
"""

import sys
from collections import defaultdict
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from toughqa.data.json_files import read_json, read_stored_examples
from toughqa.data.splits import ArticleSplit, sample_examples
from toughqa.models.extractive.inference import SpanFinder
from toughqa.scoring.intervals import Estimate
from toughqa.scoring.summary import Scores
from toughqa.training.recipe import Encoder, Recipe
from toughqa.workflows.study.artifacts import ArtifactPaths

from harness import load_settings, train_encoder

SEEDS = (0, 1, 2)  # training seeds; the rows always come from the mixture with seed 0
MAX_ROW_COUNT = 600


def predict_by_policy(checkpoint, tuning, rows_by_label):
    """Yield `((policy name, label), answers by id)` for each policy and entry of `rows_by_label`."""
    fitted_policy = checkpoint.recorded_policy
    find_spans = SpanFinder(checkpoint.model, checkpoint.create_windower(fitted_policy)).find_spans
    policies = {"fitted": fitted_policy}
    if fitted_policy.abstain_threshold is not None:
        # A fitted threshold trades answerable against unanswerable F1. Equalize the abstention rate.
        answerable_share = np.mean([row.kind == "span" for row in tuning])
        threshold = np.quantile([span.null_margin for span in find_spans(tuning)], answerable_share)
        policies["equal rate"] = replace(fitted_policy, abstain_threshold=threshold)
    for label, rows in rows_by_label.items():
        pairs = list(zip(rows, find_spans(rows), strict=True))
        for policy_name, policy in policies.items():
            yield (
                (policy_name, label),
                {row.id: policy.select_answer(row.context, span)[0] for row, span in pairs},
            )


def main(artifacts, mixtures):
    """Print one table row per mixture, decoding policy and question set."""
    articles = load_settings(ArticleSplit, "articles/squad")
    addsent, squad_v2 = (
        articles.filter_examples(
            "tune", read_stored_examples(artifacts.get_source_file(f"{name}/validation"))
        )
        for name in ("addsent", "squad_v2")
    )
    print("| mixture | policy | questions | n | cropped | whole | difference | by seed |")
    for name in mixtures:
        directory = artifacts.get_mixture_directory(name, 0)
        examples, tuning = (
            read_stored_examples(directory / "train.jsonl"),
            read_stored_examples(directory / "tune.jsonl"),
        )
        settings = read_json(directory / "settings.json")
        encoder, cropped_recipe = Encoder(**settings["encoder"]), Recipe(**settings["training"])
        recipes = {"cropped": cropped_recipe, "whole": replace(cropped_recipe, cropped_share=0.0)}
        # Exclude `tuning`, on which the threshold was fitted.
        held_out = sample_examples(set(squad_v2) - set(tuning), None, 0)
        rows_by_label = {
            "AddSent": addsent,
            "answerable": [row for row in held_out if row.kind == "span"][:MAX_ROW_COUNT],
        }
        if name == "squad_v2":
            rows_by_label["unanswerable"] = [row for row in held_out if row.kind == "none"][:MAX_ROW_COUNT]

        answers_by_key = defaultdict(lambda: defaultdict(list))
        for seed, (recipe_name, recipe) in product(SEEDS, recipes.items()):
            checkpoint = train_encoder(encoder, recipe, examples, tuning, seed)
            for key, answers in predict_by_policy(checkpoint, tuning, rows_by_label):
                answers_by_key[key][recipe_name].append(answers)
        for (policy_name, label), answers in sorted(answers_by_key.items()):
            cropped, whole = (
                Scores.from_answers(rows_by_label[label], answers[recipe_name]) for recipe_name in recipes
            )
            difference = cropped.compute_difference(whole)
            cells = [
                *(f"{100 * scores.f1.mean():.1f}" for scores in (cropped, whole)),
                Estimate(difference.mean, difference.low, difference.high),
                ", ".join(
                    f"{100 * seed_difference:.1f}" for seed_difference in (cropped.f1 - whole.f1).mean(axis=1)
                ),
            ]
            print("", name, policy_name, label, len(rows_by_label[label]), *cells, "", sep=" | ", flush=True)


if __name__ == "__main__":
    main(
        ArtifactPaths(Path(sys.argv[1] if len(sys.argv) > 1 else "artifacts")),
        sys.argv[2:] or ["squad_adv", "squad_v2"],
    )
