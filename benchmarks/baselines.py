"""Question-answering baselines on Hugging Face's Trainer, with no dependency beyond the Trainer's."""

import time
from itertools import batched
from tempfile import TemporaryDirectory

import numpy as np
from transformers import DataCollatorWithPadding, Trainer, TrainingArguments

WINDOW_TOKENS, OVERLAP_TOKENS, MAX_ANSWER_TOKENS, CANDIDATE_COUNT = 384, 128, 30, 20

# The settings that the question-answering example of transformers documents.
STOCK_SETTINGS = {"learning_rate": 3e-5, "per_device_train_batch_size": 12}


def create_tuned_settings(learning_rate, batch_size, precision):
    """Return Trainer settings for `learning_rate`, `batch_size` and toughqa's mixed `precision`.

    They add length grouping and a warm-up to the stock settings.
    """
    return {
        "learning_rate": learning_rate,
        "per_device_train_batch_size": batch_size,
        "train_sampling_strategy": "group_by_length",
        "warmup_steps": 0.1,
        "weight_decay": 0.01,
        "bf16": precision == "bf16",
        "fp16": precision == "fp16",
    }


def train_model(model, tokenizer, examples, settings, seed, padding_multiple=None):
    """Train `model` with the Trainer, for one epoch by default, and return the tokenization seconds.

    Only `STOCK_SETTINGS` pads every input to `WINDOW_TOKENS`.
    """
    rows, start_time = [], time.perf_counter()
    for example, inputs, offsets in _generate_windows(tokenizer, examples, padded=settings is STOCK_SETTINGS):
        answer, start, end = next(iter(example.answers), None), 0, 0
        if answer and offsets[min(offsets)][0] <= answer.start and answer.end <= offsets[max(offsets)][1]:
            answer_indices = [
                i
                for i, (token_start, token_end) in offsets.items()
                if token_end > answer.start and token_start < answer.end
            ]
            start, end = answer_indices[0], answer_indices[-1]
        rows.append(inputs | {"start_positions": start, "end_positions": end})
    tokenization_seconds, settings = (
        time.perf_counter() - start_time,
        {"num_train_epochs": 1, "seed": seed} | settings,
    )
    with TemporaryDirectory() as output_directory:
        _create_trainer(model, tokenizer, output_directory, rows, padding_multiple, **settings).train()
    return tokenization_seconds


def predict_answers(model, tokenizer, examples):
    """Return one answer per example: the best pair of the top `CANDIDATE_COUNT` start and end logits.

    The model runs on padded batches of 8, the Trainer's default.
    """
    windows = list(_generate_windows(tokenizer, examples, padded=True))
    with TemporaryDirectory() as output_directory:
        logits = (
            _create_trainer(model, tokenizer, output_directory)
            .predict([inputs for _, inputs, _ in windows])
            .predictions
        )
    return _decode_answers(examples, windows, logits)


def predict_sorted(run_batch, tokenizer, examples, batch_size):
    """Like `predict_answers`, with windows sorted by length and each batch padded to its longest."""
    windows = sorted(
        _generate_windows(tokenizer, examples, padded=False), key=lambda w: len(w[1]["input_ids"])
    )
    start_logits, end_logits = [], []
    for batch in batched(windows, batch_size, strict=False):
        starts, ends = run_batch(tokenizer.pad([inputs for _, inputs, _ in batch], return_tensors="np"))
        start_logits.extend(starts)
        end_logits.extend(ends)
    return _decode_answers(examples, windows, (start_logits, end_logits))


def _decode_answers(examples, windows, logits):
    best_by_id = {}
    for (example, _, offsets), start_logits, end_logits in zip(windows, *logits, strict=True):
        start_indices, end_indices = (
            [i for i in np.argsort(-row)[:CANDIDATE_COUNT] if i in offsets]
            for row in (start_logits, end_logits)
        )
        for start_index in start_indices:
            for end_index in (
                end_index for end_index in end_indices if 0 <= end_index - start_index < MAX_ANSWER_TOKENS
            ):
                candidate = (
                    start_logits[start_index] + end_logits[end_index],
                    example.context[offsets[start_index][0] : offsets[end_index][1]],
                )
                best_by_id[example.id] = max(best_by_id.get(example.id, candidate), candidate)
    return [best_by_id.get(example.id, (0, ""))[1] for example in examples]


def _generate_windows(tokenizer, examples, padded):
    """Yield each window's example, model inputs, and passage character offsets by token index."""
    encoded = tokenizer(
        [example.question.strip() for example in examples],
        [example.context for example in examples],
        truncation="only_second",
        max_length=WINDOW_TOKENS,
        stride=OVERLAP_TOKENS,
        padding="max_length" if padded else False,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
    )
    for window_index, example_index in enumerate(encoded["overflow_to_sample_mapping"]):
        tokens = zip(encoded.sequence_ids(window_index), encoded["offset_mapping"][window_index], strict=True)
        offsets = {position: span for position, (sequence_id, span) in enumerate(tokens) if sequence_id == 1}
        yield (
            examples[example_index],
            {name: encoded[name][window_index] for name in tokenizer.model_input_names},
            offsets,
        )


def _create_trainer(model, tokenizer, output_directory, rows=None, padding_multiple=None, **settings):
    output_settings = {
        "save_strategy": "no",
        "logging_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }
    arguments = TrainingArguments(
        output_directory, use_cpu=model.device.type == "cpu", **output_settings, **settings
    )
    return Trainer(
        model, arguments, DataCollatorWithPadding(tokenizer, pad_to_multiple_of=padding_multiple), rows
    )
