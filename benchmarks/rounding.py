"""Measure what bfloat16 changes in a CPU's answers, and how many questions get a float32 pass.

Usage: python benchmarks/rounding.py MODEL [QUESTION_COUNT]

No time is measured, so it needs no bfloat16 instructions.
"""

import sys

import numpy as np

from toughqa.data.splits import sample_examples
from toughqa.models.extractive.backends.packed_cpu import Bfloat16CpuBackend
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy

from harness import fetch_public_split


def main(model, question_count=1000):
    """Print the errors of the first pass alone, on questions of the tune articles."""
    examples = sample_examples(fetch_public_split("squad/validation", "tune"), int(question_count), 0)
    finder, margin = SpanFinder.from_checkpoint(load_checkpoint(model)), Bfloat16CpuBackend.min_margin
    finder.backend_class, Bfloat16CpuBackend.min_margin = Bfloat16CpuBackend, 0
    expected, actual = finder.find_spans(examples), finder.find_spans(examples, Policy())
    is_changed = np.array([one[:2] != other[:2] for one, other in zip(expected, actual, strict=True)])
    exact_leads, leads = (
        np.array([s.score - s.second_span_score for s in spans]) for spans in (expected, actual)
    )
    errors = abs(leads - np.where(is_changed, -exact_leads, exact_leads))
    print(
        f"{model}: {is_changed.sum()} of {len(examples):,} answers change, with leads of up to "
        f"{leads[is_changed].max(initial=0):.3f}. A lead's error is {np.quantile(errors, 0.99):.3f} at the "
        f"99th percentile, and {errors.max():.3f} at most. "
        f"{(leads < margin).mean():.1%} lead by less than {margin}."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
