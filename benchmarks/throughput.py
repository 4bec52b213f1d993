"""On a GPU, compare training on SQuAD with a tuned Trainer, and 16-bit prediction with float32.

Usage: python benchmarks/throughput.py [RECIPE...]
"""

import multiprocessing
import os
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch

from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import load_encoder
from toughqa.models.extractive.hardware import describe_training_hardware
from toughqa.models.extractive.policy import Policy
from toughqa.scoring.intervals import Estimate
from toughqa.scoring.summary import Scores
from toughqa.training.recipe import Encoder, Recipe
from toughqa.training.train import train

import baselines
from harness import fetch_public_split, load_settings, run_in_subprocess, time_call

ENCODER = load_settings(Encoder, "encoder/minilm")
PREDICTION_RUN_COUNT = 5


def train_with_toughqa(checkpoint, examples, recipe):
    """Train `checkpoint` on `examples` with `recipe`, using toughqa's loop."""
    train(checkpoint, examples, recipe)


def train_with_trainer(checkpoint, examples, recipe):
    """Train `checkpoint` on `examples` with the Trainer, and return the tokenization seconds."""
    multiprocessing.set_start_method("fork", force=True)  # the fastest start for data loader workers
    torch.backends.cuda.enable_cudnn_sdp(False)  # cuDNN builds a new plan for each input shape
    settings = baselines.create_tuned_settings(recipe.learning_rate, recipe.batch_size, "bf16")
    settings |= {
        "num_train_epochs": recipe.epochs,
        "dataloader_num_workers": 4,
        "logging_nan_inf_filter": False,
    }
    settings |= {"dataloader_persistent_workers": True}
    if recipe.dropout is not None:
        checkpoint.set_dropout(recipe.dropout)
    checkpoint.model.get_input_embeddings().requires_grad_(not recipe.freeze_word_embeddings)
    model = checkpoint.model.to("cuda")  # the Trainer runs where the model is
    return baselines.train_model(model, checkpoint.tokenizer, examples, settings, 0, padding_multiple=16)


def measure_trainings(train_function, recipe_names, output_directory):
    """Train with `train_function` and each of `recipe_names`, and save the models in `output_directory`.

    Return, by recipe, the total seconds and the Trainer's tokenization seconds within them.
    """
    examples, durations = fetch_public_split("squad/train"), {}
    for name in recipe_names:
        recipe = load_settings(Recipe, f"training/{name}")
        # Warm up, so that kernel loading is not timed.
        train_function(load_encoder(ENCODER.name), examples[:1000], replace(recipe, epochs=1))
        checkpoint = load_encoder(ENCODER.name)
        durations[name] = time_call(train_function, checkpoint, examples, recipe)
        checkpoint.record_policy(Policy())
        checkpoint.save(output_directory / name)
    return durations


def predict_answers(reader, examples):
    """Return the answers of `reader` to `examples`, by example id."""
    return {
        example.id: prediction.text
        for example, prediction in zip(examples, reader.answer_questions(examples), strict=True)
    }


def measure_prediction(model_directory):
    """Print the throughput of the model in `model_directory`, and its agreement with float32."""
    examples = fetch_public_split("squad/validation")
    warm_up_examples, durations = fetch_public_split("squad/validation", "train")[:1000], []
    warm_up_examples = [example.with_question(f"Tell me: {example.question}") for example in warm_up_examples]
    for _ in range(PREDICTION_RUN_COUNT):
        with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
            reader = CheckpointReader(str(model_directory))
            predict_answers(reader, warm_up_examples)  # loads the kernels
            seconds, answers = time_call(predict_answers, reader, examples)
        durations.append(seconds)
    spans = zip(examples, reader.load_model().find_spans(examples), strict=True)
    float32_answers = {
        example.id: reader.policy.select_answer(example.context, span)[0] for example, span in spans
    }
    f1_difference = (
        Scores.from_answers(examples, [answers])
        .compute_difference(Scores.from_answers(examples, [float32_answers]))
        .mean
    )
    print(
        f"Prediction on {reader.card.runtime}: {len(examples) / median(durations):,.0f} questions/s; "
        f"{len(answers.items() & float32_answers.items()):,} of {len(examples):,} answers equal float32's; "
        f"F1 differs by {f1_difference:.3f}"
    )


def main(output_directory, recipe_names):
    """Print the time and F1 of both loops with each of `recipe_names`, and save to `output_directory`."""
    print(f"On {describe_training_hardware()}", flush=True)
    questions, reference = fetch_public_split("squad/validation", "test"), None
    for loop, train_function in (("trainer", train_with_trainer), ("toughqa", train_with_toughqa)):
        directory = output_directory / loop
        durations = run_in_subprocess(measure_trainings, train_function, recipe_names, directory)
        for name, (seconds, tokenization_seconds) in durations.items():
            answers = predict_answers(CheckpointReader(str(directory / name)), questions)
            scores = Scores.from_answers(questions, [answers])
            reference = scores if reference is None else reference
            difference = scores.compute_difference(reference)
            print(
                f"{loop}, {name}: {seconds:.1f} s"
                + (f" ({tokenization_seconds:.1f} s to tokenize)" if tokenization_seconds else "")
                + f", F1 {scores.summarize().f1:.1f} on {len(questions):,} questions; "
                f"{Estimate(difference.mean, difference.low, difference.high)} from the first row",
                flush=True,
            )
    measure_prediction(directory / recipe_names[0])


if __name__ == "__main__":
    main(Path("artifacts/bench"), sys.argv[1:] or ["full", "fast_gpu"])
