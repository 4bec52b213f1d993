"""Time each explanation method on one question, with the model loaded and an empty cache.

Usage: python benchmarks/explain_speed.py MODEL FILE
"""

import os
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from toughqa import explain_answer, open_subject
from toughqa.data.sources import read_data
from toughqa.data.splits import sample_examples

if __name__ == "__main__":
    model, data = sys.argv[1:]
    examples = sample_examples(read_data(data), 21, seed=1)
    for method in ("lime", "swap", "reduce", "gradients", "fisher"):
        with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
            subject, durations = open_subject(model), []
            for example in examples:
                start_time = time.perf_counter()
                explain_answer(subject, example.question, example.context, method)
                durations.append(time.perf_counter() - start_time)
        del durations[0]  # the first call includes import time
        print(f"{method}: median {median(durations):.2f} s, slowest {max(durations):.2f} s")
