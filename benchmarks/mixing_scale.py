"""Measure time and peak memory to fetch, mix and prepare 50,000 and 500,000 examples in a study.

The rows are copies of SQuAD's, each with a distinct passage. "Prepare" is the work that training does
before its first step.
"""

import os
import resource
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from toughqa.data.json_files import read_stored_examples, write_examples
from toughqa.workflows.study.scaffold import create_study

from harness import fetch_public_split, generate_distinct_copies, load_settings, run_in_subprocess, time_call

EXAMPLE_COUNTS = (50_000, 500_000)


def measure_stage(name):
    """Run the stage `name`, and return its seconds and peak memory in kilobytes."""
    command = [sys.executable, "-m", f"toughqa.stages.{name}", "hydra.run.dir=artifacts", "mixture.size=null"]
    seconds, _ = time_call(lambda: subprocess.run(command, check=True, capture_output=True))
    return seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def measure_preparation(_):
    """Build the training set, and return the seconds and peak memory in kilobytes."""
    import torch

    from toughqa.models.extractive.checkpoint import load_encoder
    from toughqa.models.extractive.policy import Policy
    from toughqa.training.recipe import Encoder, Recipe
    from toughqa.training.training_set import TrainingSet

    def build_training_set():
        rows = read_stored_examples(Path("artifacts/mixtures/squad-0/train.jsonl"))
        TrainingSet(windower, rows, load_settings(Recipe, "training/fast"), 0, torch.device("cpu"))

    windower = load_encoder(load_settings(Encoder, "encoder/minilm").name).create_windower(Policy())
    return time_call(build_training_set)[0], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main():
    """Print the seconds and peak memory of each step for each of `EXAMPLE_COUNTS`."""
    rows = fetch_public_split("squad/train")
    for example_count in EXAMPLE_COUNTS:
        with TemporaryDirectory() as directory:
            create_study(Path(directory))
            os.chdir(directory)
            write_examples(Path("data/many.jsonl"), islice(generate_distinct_copies(rows), example_count))
            Path("conf/mixture/squad.yaml").write_text("parts: [{source: data/many.jsonl}]")
            Path("params.yaml").write_text("{study: sample, mixtures: [squad], reference: squad}")
            for measure_step, name in (
                (measure_stage, "fetch"),
                (measure_stage, "perturb"),
                (measure_stage, "mix"),
                (measure_preparation, "prepare"),
            ):
                seconds, kilobytes = run_in_subprocess(measure_step, name)
                print(
                    f"{example_count:,} examples, {name}: {seconds:.1f} s, {kilobytes / 1e6:.2f} GB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
