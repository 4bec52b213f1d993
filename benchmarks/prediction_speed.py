"""Compare uncached prediction with the stock Trainer and the peak matmul throughput, and report overhead.

Usage: python benchmarks/prediction_speed.py MODEL...
"""

import os
import sys
import time
from tempfile import TemporaryDirectory

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from toughqa.data.splits import sample_examples
from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import answer_suites
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.backends.packed_cpu import create_onednn_forward
from toughqa.suites.suite import ORIGINAL, Suite, SuiteCard

import baselines
from harness import fetch_public_split, run_in_subprocess, time_call

QUESTION_COUNT = 500


@torch.inference_mode()
def measure_peak_gflops():
    """Return the best float32 matmul GFLOP/s of torch and oneDNN, over several matrix sizes."""
    peak_flops = 0
    for size in (512, 1024, 2048):
        layer, inputs = torch.nn.Linear(size, size), torch.randn(size, size)
        for forward in (layer, create_onednn_forward(layer)):
            peak_flops = max(peak_flops, *(2 * size**3 / time_call(forward, inputs)[0] for _ in range(10)))
    return peak_flops / 1e9


def count_flops(reader, examples):
    """Return the matmul operation count of `reader` on `examples`, excluding padding tokens."""
    config, windower = reader.load_model().model.config, reader.load_model().windower
    weight_count = sum(
        module.weight.numel()
        for module in reader.load_model().model.modules()
        if isinstance(module, torch.nn.Linear)
    )
    lengths = windower.create_windows(examples).lengths.tolist()
    return sum(
        2 * length * weight_count + 4 * length * length * config.hidden_size * config.num_hidden_layers
        for length in lengths
    )


def measure_toughqa(model_name, examples):
    """Return toughqa's seconds, answers, share of time outside the model, and operation count."""
    with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
        reader, signed_timestamps = CheckpointReader(model_name, abstain=False), []
        reader.load_model().model.register_forward_pre_hook(
            lambda *_: signed_timestamps.append(-time.perf_counter())
        )
        reader.load_model().model.register_forward_hook(
            lambda *_: signed_timestamps.append(time.perf_counter())
        )
        suites = [Suite(SuiteCard(ORIGINAL, ""), examples)]
        seconds, run = time_call(answer_suites, reader, suites)
        statistics_seconds, _ = time_call(compute_results, {model_name: [run]}, suites)
    answers = [run.answers[ORIGINAL][example.id] for example in examples]
    return (
        seconds,
        answers,
        1 - sum(signed_timestamps) / (seconds + statistics_seconds),
        count_flops(reader, examples),
    )


def measure_stock_trainer(model_name, examples):
    """Return the stock Trainer's seconds and answers for `model_name` on `examples`."""
    model, tokenizer = (
        AutoModelForQuestionAnswering.from_pretrained(model_name),
        AutoTokenizer.from_pretrained(model_name),
    )
    return time_call(baselines.predict_answers, model, tokenizer, examples)


def main(model_names):
    """Print one line of measurements for each of `model_names`."""
    examples, peak_gflops = (
        sample_examples(fetch_public_split("squad/validation", "tune"), QUESTION_COUNT, 0),
        run_in_subprocess(measure_peak_gflops),
    )
    print(f"The float32 matrix peak is {peak_gflops:.0f} GFLOP/s.")
    for model_name in model_names:
        seconds, answers, overhead_share, flop_count = run_in_subprocess(
            measure_toughqa, model_name, examples
        )
        stock_seconds, stock_answers = run_in_subprocess(measure_stock_trainer, model_name, examples)
        match_count = sum(
            answer == stock_answer for answer, stock_answer in zip(answers, stock_answers, strict=True)
        )
        print(
            f"{model_name}: {len(examples) / seconds:.0f} questions/s, "
            f"{stock_seconds / seconds:.2f} times stock, "
            f"{match_count} of {len(examples)} answers the same, "
            f"{flop_count / seconds / 1e9 / peak_gflops:.0%} of the peak, "
            f"{overhead_share:.1%} of an evaluation outside the model"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
