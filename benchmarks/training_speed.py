"""Measure the time to reach the F1 of a tuned Trainer on 4,000 SQuAD questions.

Usage: python benchmarks/training_speed.py OUTPUT_DIRECTORY
"""

import sys
from functools import cache
from pathlib import Path
from statistics import mean

from transformers import AutoModelForQuestionAnswering, AutoTokenizer, set_seed

from toughqa.data.splits import sample_examples
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.hardware import get_accelerator
from toughqa.scoring.intervals import Estimate
from toughqa.scoring.summary import Scores
from toughqa.training.recipe import Encoder, Recipe

import baselines
from harness import fetch_public_split, load_settings, run_in_subprocess, time_call, train_encoder

TRAIN_COUNT, STOCK_TRAIN_COUNT, TUNE_COUNT, TEST_COUNT = 4000, 96, 1000, 2000
SEEDS, LEARNING_RATES = (0, 1, 2), (1e-4, 2e-4, 4e-4)
ENCODER, RECIPE = load_settings(Encoder, "encoder/minilm"), load_settings(Recipe, "training/fast")


def train_with_toughqa(examples, seed, model_directory):
    """Train on `examples` with `seed`, save to `model_directory`, and return the training seconds."""
    seconds, checkpoint = time_call(train_encoder, ENCODER, RECIPE, examples, [], seed)
    checkpoint.save(model_directory)
    return seconds


def train_with_trainer(examples, seed, model_directory, learning_rate=None):
    """Train on `examples` with the Trainer, save to `model_directory`, and return the training seconds.

    A `learning_rate` selects the tuned settings, and None selects the stock settings.
    """

    def load_and_train():
        set_seed(seed)
        tokenizer = AutoTokenizer.from_pretrained(ENCODER.name)
        model = AutoModelForQuestionAnswering.from_pretrained(ENCODER.name, num_labels=2)
        baselines.train_model(model, tokenizer, examples, settings, seed)
        return model, tokenizer

    settings = (
        baselines.create_tuned_settings(learning_rate, 16, get_accelerator().mixed_precision)
        if learning_rate
        else baselines.STOCK_SETTINGS
    )
    seconds, model_and_tokenizer = time_call(load_and_train)
    for component in model_and_tokenizer:
        component.save_pretrained(model_directory)
    return seconds


# The Makefile passes the directory ours-0 to the other benchmarks.
DIRECTORY_PREFIXES = {train_with_toughqa: "ours", train_with_trainer: "trainer"}


def score_models(model_directories, examples):
    """Return the `Scores` on `examples` of the models in `model_directories`, one per seed."""
    readers = (CheckpointReader(str(model_directory), abstain=False) for model_directory in model_directories)
    answers = [
        {
            example.id: prediction.text
            for example, prediction in zip(examples, reader.answer_questions(examples), strict=True)
        }
        for reader in readers
    ]
    return Scores.from_answers(examples, answers)


def main(output_directory):
    """Print the training times and F1 scores, and save the models to `output_directory`."""
    training_examples = fetch_public_split("squad/train")
    tune_examples = sample_examples(fetch_public_split("squad/validation", "tune"), TUNE_COUNT, 0)
    test_examples = sample_examples(fetch_public_split("squad/validation", "test"), TEST_COUNT, 0)

    @cache
    def train_cached(train_function, seed, *learning_rate):
        model_directory = output_directory / "-".join(
            map(str, [DIRECTORY_PREFIXES[train_function], seed, *learning_rate])
        )
        seconds = run_in_subprocess(
            train_function,
            sample_examples(training_examples, TRAIN_COUNT, seed),
            seed,
            model_directory,
            *learning_rate,
        )
        print(f"{model_directory.name}: {seconds:.0f} s", flush=True)
        return seconds, model_directory

    f1_by_rate = {
        learning_rate: score_models([train_cached(train_with_trainer, 0, learning_rate)[1]], tune_examples)
        .summarize()
        .f1
        for learning_rate in LEARNING_RATES
    }
    print("Tuning F1 by learning rate:", f1_by_rate, flush=True)
    best_rate = max(f1_by_rate, key=f1_by_rate.get)
    runs = {
        "tuned": [train_cached(train_with_trainer, seed, best_rate) for seed in SEEDS],
        "toughqa": [train_cached(train_with_toughqa, seed) for seed in SEEDS],
    }
    seconds_by_name = {name: mean(seconds for seconds, _ in seed_runs) for name, seed_runs in runs.items()}
    scores = {
        name: score_models([model_directory for _, model_directory in seed_runs], test_examples)
        for name, seed_runs in runs.items()
    }
    # Extrapolate from the difference of two short runs, which excludes the startup time.
    short_seconds, long_seconds = (
        run_in_subprocess(
            train_with_trainer,
            sample_examples(training_examples, factor * STOCK_TRAIN_COUNT, 0),
            0,
            output_directory / "stock",
        )
        for factor in (1, 2)
    )
    seconds_by_name["stock, one epoch, scaled"] = (
        (long_seconds - short_seconds) * TRAIN_COUNT / STOCK_TRAIN_COUNT
    )

    for name, seconds in seconds_by_name.items():
        f1 = (
            f", F1 {scores[name].summarize().f1:.1f} {(100 * scores[name].f1.mean(1)).round(1)}"
            if name in scores
            else ""
        )
        print(f"{name}: {seconds:.0f} s, {seconds / seconds_by_name['toughqa']:.2f} times toughqa's{f1}")
    difference = scores["toughqa"].compute_difference(scores["tuned"])
    print(
        "toughqa's F1 minus the tuned Trainer's:", Estimate(difference.mean, difference.low, difference.high)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
