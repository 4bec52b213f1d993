"""Compare uncached prediction with length-sorted float32 PyTorch and ONNX Runtime, from text to answers.

Usage: python benchmarks/prediction_peers.py MODEL...
"""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from toughqa.data.splits import sample_examples
from toughqa.models.checkpoint_reader import CheckpointReader

import baselines
from harness import fetch_public_split, run_in_subprocess, time_call

QUESTION_COUNT, TUNING_QUESTION_COUNT = 300, 48
BATCH_SIZES = (1, 4, 16)


def create_pytorch_runner(model, tokenizer):
    """Return a function from a batch of NumPy inputs to its start and end logits."""

    @torch.inference_mode()
    def run_batch(inputs):
        output = model(**{name: torch.from_numpy(values) for name, values in inputs.items()})
        return output.start_logits.numpy(), output.end_logits.numpy()

    return run_batch


def create_onnx_runner(model, tokenizer):
    """Like `create_pytorch_runner`, with the exported model and all of ONNX Runtime's graph optimizations."""
    import onnxruntime

    inputs = dict(tokenizer(["Who wrote it?"] * 2, ["Ada wrote the notes."] * 2, return_tensors="pt"))
    shapes = {name: {0: "batch", 1: "tokens"} for name in inputs}
    with TemporaryDirectory() as directory:
        path = Path(directory, "model.onnx")
        torch.onnx.export(model, (), path, kwargs=inputs, dynamic_shapes=shapes, verbose=False)
        session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    return lambda batch: session.run(None, dict(batch))


def measure_peer(create_runner, model_name, examples, tuning_examples):
    """Return seconds and answers at the batch size that is fastest on `tuning_examples`, and the size."""
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    runner = create_runner(AutoModelForQuestionAnswering.from_pretrained(model_name).eval(), tokenizer)
    predict = partial(baselines.predict_sorted, runner, tokenizer)
    predict(tuning_examples[:4], 1)
    batch_size = min(BATCH_SIZES, key=lambda size: time_call(predict, tuning_examples, size)[0])
    return *time_call(predict, examples, batch_size), batch_size


def measure_toughqa(model_name, examples, warm_up_examples):
    """Return toughqa's seconds, answers and runtime, with the model loaded and an empty cache."""
    with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
        reader = CheckpointReader(model_name, abstain=False)
        reader.answer_questions(warm_up_examples)
        seconds, predictions = time_call(reader.answer_questions, examples)
    return seconds, [prediction.text for prediction in predictions], reader.card.runtime


def main(model_names):
    """Print each peer's time as a multiple of toughqa's, for each of `model_names`."""
    rows = fetch_public_split("squad/validation", "tune")
    rows = sample_examples(rows, QUESTION_COUNT + TUNING_QUESTION_COUNT, 0)
    examples, tuning_examples = rows[:QUESTION_COUNT], rows[QUESTION_COUNT:]
    for model_name in model_names:
        seconds, answers, runtime = run_in_subprocess(
            measure_toughqa, model_name, examples, tuning_examples[:4]
        )
        print(f"{model_name}, {runtime}: {len(examples) / seconds:.1f} questions/s", flush=True)
        for name, create_runner in (("PyTorch", create_pytorch_runner), ("ONNX Runtime", create_onnx_runner)):
            peer_seconds, peer_answers, batch_size = run_in_subprocess(
                measure_peer, create_runner, model_name, examples, tuning_examples
            )
            match_count = sum(map(str.__eq__, answers, peer_answers, strict=True))
            print(
                f"  {name}, in batches of {batch_size}: {peer_seconds / seconds:.2f} times as long, "
                f"{match_count} of {len(examples)} answers the same",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
