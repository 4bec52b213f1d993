"""Datta et al.'s IMDb analysis, using toughqa's Fisher fragility code.

Usage: python examples/imdb_fragility.py MIRROR [--limit N] [--model NAME]

MIRROR is a directory with imdb/test.tsv.gz, imdb_contrast/{original,test}.tsv.gz (Gardner et al., 2020) and
imdb_counterfactual/test.tsv.gz (Kaushik et al., 2020), each with a column named Text.
"""

import argparse
import csv
import io
from pathlib import Path
from random import Random

from toughqa.data.file_io import read_text
from toughqa.example import Example
from toughqa.explain.analysis import Analysis
from toughqa.explain.classifier import Classifier
from toughqa.explain.fisher import measure_answer_flips, measure_boundary_effect
from toughqa.explain.gradients import integrate_gradients
from toughqa.report.terminal import print_analyses


def read_reviews(path):
    """Return one example per row of the TSV file at `path`."""
    rows = csv.DictReader(io.StringIO(read_text(path)), delimiter="\t")
    return [Example(str(index), "", row["Text"].replace("<br />", " ")) for index, row in enumerate(rows)]


def compute_coarse_attribution(subject, prediction):
    """Return the attribution of `prediction` by `subject` from the initial integration steps only.

    Only the top-weighted words are needed, and those steps identify them.
    """
    return integrate_gradients(subject.embed_example(prediction), max_steps=0)


def main():
    """Parse the command line, run the analysis and print its measures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument(
        "--limit", type=int, default=100, help="maximum number of reviews, and of pairs per edit type"
    )
    parser.add_argument("--max-words", type=int, default=150, help="maximum review length in words")
    parser.add_argument("--model", default="distilbert/distilbert-base-uncased-finetuned-sst-2-english")
    options = parser.parse_args()

    def sample_short_groups(groups):
        short_groups = [group for group in groups if len(group[0].context.split()) <= options.max_words]
        return Random(0).sample(short_groups, min(options.limit, len(short_groups)))

    test_reviews, contrast_originals, contrast_edits, counterfactuals = (
        read_reviews(options.mirror / f"{name}.tsv.gz")
        for name in ("imdb/test", "imdb_contrast/original", "imdb_contrast/test", "imdb_counterfactual/test")
    )
    classifier = Classifier(options.model)
    predictions = classifier.label_with_predictions(
        [review for (review,) in sample_short_groups(zip(test_reviews))]
    )
    measures = measure_answer_flips(
        classifier, predictions, seed=0, compute_attribution=compute_coarse_attribution
    )
    measures += measure_boundary_effect(
        classifier, "contrast", sample_short_groups(zip(contrast_originals, contrast_edits, strict=True))
    )
    # Each original review is followed by its counterfactual edit.
    measures += measure_boundary_effect(
        classifier,
        "counterfactual",
        sample_short_groups(zip(counterfactuals[::2], counterfactuals[1::2], strict=True)),
    )
    print_analyses([Analysis("fisher", "Fisher fragility on IMDb", measures)])


if __name__ == "__main__":
    main()
