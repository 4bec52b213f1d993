"""Train encoders with the `fast` recipe, and print the times and the F1 on the tune articles.

Usage: python benchmarks/encoders.py ENCODER:ROW_COUNT:LEARNING_RATE...
"""

import sys
from dataclasses import replace

from toughqa.data.splits import sample_examples
from toughqa.models.extractive.checkpoint import load_encoder
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy
from toughqa.scoring.intervals import Estimate
from toughqa.training.recipe import Encoder, Recipe
from toughqa.training.train import train

from harness import fetch_public_split, load_settings, score_spans, time_call


def main(arguments):
    """Print a table row for each of `arguments`."""
    pool = fetch_public_split("squad/train")
    tuning = sample_examples(fetch_public_split("squad/validation", "tune"), 200, 0)
    print("| encoder | rows | rate | F1 | training, seconds | questions a second |")
    for name, row_count, rate in (argument.split(":") for argument in arguments):
        encoder = load_settings(Encoder, f"encoder/{name}")
        recipe = replace(load_settings(Recipe, "training/fast"), learning_rate=float(rate))
        checkpoint = load_encoder(encoder.name, encoder.revision)
        training_seconds, _ = time_call(train, checkpoint, sample_examples(pool, int(row_count), 0), recipe)
        seconds, spans = time_call(SpanFinder.from_checkpoint(checkpoint).find_spans, tuning)
        summary = score_spans(tuning, spans, Policy()).summarize()
        cells = Estimate(summary.f1, summary.f1_low, summary.f1_high), round(training_seconds)
        print("", name, row_count, rate, *cells, f"{len(tuning) / seconds:.1f}", "", sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
