"""Each backend, on the available device, against transformers on unbatched windows."""

from copy import copy
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import torch
import transformers

from toughqa.models.extractive import inference
from toughqa.models.extractive.backends import packed, selection
from toughqa.models.extractive.backends.packed_cpu import PackedCpuBackend
from toughqa.models.extractive.backends.packed_cuda import PackedCudaBackend
from toughqa.models.extractive.backends.padded import PaddedBackend
from toughqa.models.extractive.backends.selection import select_backend, select_training_backend
from toughqa.models.extractive.backends.verification import create_verified_backend
from toughqa.models.extractive.hardware import get_accelerator
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.ranges import expand_ranges
from toughqa.models.extractive.targets import create_targets
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windower
from toughqa.training.gradients import compute_gradients
from toughqa.training.recipe import Recipe
from toughqa.training.training_set import TrainingSet

from support import MINILM, list_labelled_windows, read_sample_examples

PACKABLE_ARCHITECTURES = ["bert", "electra", "distilbert", "roberta", "xlm-roberta"]
EXAMPLES = read_sample_examples()[::40] + read_sample_examples("unanswerable")[:3]
RECIPE = Recipe(2, len(EXAMPLES), 1e-3, 0.0, 0.0, 0.0, False, 0.0, 96, 16)

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")
load_tokenizer = cache(lambda: transformers.AutoTokenizer.from_pretrained(MINILM))


class PackedCpuWithEmptySlots(PackedCpuBackend):
    """The CUDA backend's layout, with several filler windows and empty slots, on a CPU."""

    slot_multiple = PackedCudaBackend.slot_multiple
    round_token_count = PackedCudaBackend.round_token_count


all_backends = pytest.mark.parametrize(
    ("backend_class", "device", "tolerance"),
    [
        pytest.param(PaddedBackend, "cpu", 1e-4, id="padded"),
        pytest.param(PackedCpuBackend, "cpu", 1e-4, id="packed"),
        pytest.param(PackedCpuWithEmptySlots, "cpu", 1e-4, id="empty slots"),
        pytest.param(PaddedBackend, "cuda", 1e-4, id="padded cuda", marks=needs_cuda),
        pytest.param(PackedCudaBackend, "cuda", 4e-2, id="packed cuda", marks=needs_cuda),
    ],
)


@pytest.fixture(autouse=True)
def disable_autocast(monkeypatch):
    monkeypatch.setattr(get_accelerator(), "native_amp", False)


def create_model(architecture, device, dropout=0.0, **settings):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.2}
    sizes["hidden_dim" if architecture == "distilbert" else "intermediate_size"] = 32
    config = transformers.AutoConfig.for_model(architecture, vocab_size=30522, **sizes)
    config.update({name: dropout for name in config.to_dict() if "dropout" in name} | settings)
    return transformers.AutoModelForQuestionAnswering.from_config(config).to(device).eval()


def create_windower(tokenizer=None):
    return Windower(tokenizer or load_tokenizer(), RECIPE.window, RECIPE.overlap)


def list_targets(tokenizer=None):
    return list_labelled_windows(create_windower(tokenizer), EXAMPLES)


def run_transformers(model, target, tokenizer):
    inputs = {"input_ids": target.ids, "start_positions": target.starts.start}
    inputs |= {"end_positions": target.ends.start}
    if "token_type_ids" in tokenizer.model_input_names:
        inputs["token_type_ids"] = target.type_ids
    return model(
        **{name: torch.tensor(value, device=model.device)[None].long() for name, value in inputs.items()}
    )


def assert_relative_error(actual, expected, tolerance):
    assert (actual - expected).norm() <= tolerance * expected.norm()


@all_backends
@pytest.mark.parametrize("architecture", PACKABLE_ARCHITECTURES)
def test_loss_and_gradients_match_transformers(architecture, backend_class, device, tolerance):
    model, tokenizer = create_model(architecture, device), load_tokenizer()
    training_set = TrainingSet(create_windower(), EXAMPLES, RECIPE, 0, model.device)
    backend = backend_class(model, tokenizer, training=True)
    backend.max_tokens = 500
    for batch in training_set.batches:  # each has all examples; gradients must not carry over
        assert len(list(backend.plan_batches(training_set.table, expand_ranges(*batch.T)))) > 1
        expected_loss = torch.stack(
            [run_transformers(model, target, tokenizer).loss for target in list_targets()]
        ).mean()
        expected = [
            gradient.flatten() for gradient in torch.autograd.grad(expected_loss, backend.trained_weights)
        ]
        assert_relative_error(compute_gradients(backend, training_set, batch), expected_loss, tolerance)
        actual = [weight.grad.flatten() for weight in backend.trained_weights]
        assert_relative_error(torch.cat(actual), torch.cat(expected), tolerance)
        torch.optim.SGD(backend.trained_weights, lr=0.1).step()  # the next pass must use these weights


@all_backends
@pytest.mark.parametrize(
    ("architecture", "settings", "input_names"),
    [
        *((architecture, {}, ["token_type_ids"]) for architecture in PACKABLE_ARCHITECTURES),
        ("roberta", {"pad_token_id": 0}, ["token_type_ids"]),
        ("bert", {}, []),
    ],
)
@torch.inference_mode()
def test_logits_match_transformers(architecture, settings, input_names, backend_class, device, tolerance):
    model, tokenizer = create_model(architecture, device, **settings), copy(load_tokenizer())
    tokenizer.model_input_names = input_names
    backend, all_targets = backend_class(model, tokenizer), list_targets(tokenizer)
    table = WindowTable.from_windows(
        create_targets(create_windower(tokenizer), EXAMPLES).windows, model.device
    )
    for logits, target in zip(
        backend.compute_logits(table, np.arange(len(all_targets))), all_targets, strict=True
    ):
        output = run_transformers(model, target, tokenizer)
        expected = torch.cat([output.start_logits, output.end_logits]).T
        assert_relative_error(logits[: len(expected)], expected, tolerance / 4)
        assert logits[len(expected) :].isneginf().all()


@all_backends
def test_attention_dropout_is_determined_by_seed(backend_class, device, tolerance):
    model = create_model("bert", device, attention_probs_dropout_prob=0.5)
    training_set = TrainingSet(create_windower(), EXAMPLES, RECIPE, 0, model.device)
    backend, losses = backend_class(model, load_tokenizer(), training=True), []
    for seed in (0, 1, 0):
        torch.manual_seed(seed)
        losses.append(compute_gradients(backend, training_set, training_set.batches[0]).item())
    assert losses[0] == losses[2] != losses[1]


@pytest.mark.parametrize(("architecture", "settings"), [("albert", {}), ("bert", {"is_decoder": True})])
def test_unpackable_models_use_padded_backend(architecture, settings):
    assert select_backend(create_model(architecture, get_accelerator().device, **settings)) is PaddedBackend


@needs_cuda
def test_packed_cuda_backend_requires_16_bit_and_supported_head_size():
    assert select_backend(create_model("bert", "cuda")) is PackedCudaBackend
    assert select_backend(create_model("bert", "cuda"), allow_16_bit=False) is PaddedBackend
    assert select_backend(create_model("bert", "cuda", num_attention_heads=8)) is PaddedBackend


@needs_cuda
def test_captured_cuda_step_does_not_synchronize():
    model = create_model("bert", "cuda")
    training_set = TrainingSet(create_windower(), EXAMPLES, RECIPE, 0, model.device)
    backend = PackedCudaBackend(model, load_tokenizer(), training=True)
    first_loss = compute_gradients(backend, training_set, training_set.batches[0])
    torch.cuda.set_sync_debug_mode("error")
    try:
        second_loss = compute_gradients(backend, training_set, training_set.batches[1])
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert_relative_error(second_loss, first_loss, 1e-2)


@pytest.mark.parametrize("architecture", PACKABLE_ARCHITECTURES)
def test_a_cpu_with_bfloat16_rounds_its_scores_and_gives_float32s_answers(monkeypatch, caplog, architecture):
    monkeypatch.setattr(selection, "has_cpu_bfloat16", lambda: True)
    finder = SpanFinder(create_model(architecture, "cpu"), create_windower())
    expected, actual = finder.find_spans(EXAMPLES), finder.find_spans(EXAMPLES, Policy())
    assert [span[:2] for span in actual] == [span[:2] for span in expected]
    assert 0 < max(abs(one.score - other.score) for one, other in zip(actual, expected, strict=True)) < 0.15
    assert "failed its check" not in caplog.text


class RoundingBackend(PaddedBackend):
    """A fake 16-bit backend: the error in a sum of two logits is below half of `min_margin`."""

    inference_precision = "float16"
    overflows = False

    def compute_logits(self, table, indices):
        logits = super().compute_logits(table, indices)
        if self.overflows:
            logits[::3] = torch.nan
        return logits + (torch.rand_like(logits) - 0.5) * self.min_margin / 2


@pytest.mark.parametrize("overflows", [False, True])
@pytest.mark.parametrize("verdicts", [False, True])
def test_16_bit_inference_matches_float32_answers(monkeypatch, overflows, verdicts):
    monkeypatch.setattr(RoundingBackend, "overflows", overflows)
    finder, examples = SpanFinder(create_model("bert", "cpu"), create_windower()), read_sample_examples()[::3]
    float32_spans = finder.find_spans(examples)
    policy = Policy(abstain_threshold=0, verdicts=verdicts)
    policy = replace(
        policy,
        abstain_threshold=float(np.median([policy.find_best_alternative(span)[1] for span in float32_spans])),
    )
    finder.backend_class = RoundingBackend
    monkeypatch.setattr(
        inference, "create_verified_backend", lambda cls, model, tokenizer, _: cls(model, tokenizer)
    )

    def count_changed_answers():
        spans = zip(examples, finder.find_spans(examples, policy), float32_spans, strict=True)
        return sum(
            policy.select_answer(example.context, span) != policy.select_answer(example.context, float32_span)
            for example, span, float32_span in spans
        )

    assert count_changed_answers() == 0
    monkeypatch.setattr(inference, "compute_margin", lambda spans, policy: 1)
    assert count_changed_answers() > 0


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("fault", [None, "positions", "operator"])
def test_16_bit_backend_falls_back_to_padded_if_verification_fails(monkeypatch, caplog, fault, training):
    model = create_model("bert", get_accelerator().device, dropout=0.1)
    backend_class = select_training_backend(model, "bf16")
    monkeypatch.setattr(backend_class, "inference_precision", "float16")
    if fault == "positions":
        monkeypatch.setattr(packed, "_ROBERTA_TYPES", {"bert"})
    if fault == "operator":
        monkeypatch.setattr(packed, "run_model", lambda *_: torch.ops.aten.removed_operator())
    training_set = TrainingSet(create_windower(), EXAMPLES, RECIPE, 0, model.device)
    compute_losses = training_set.compute_losses if training else None
    backend = create_verified_backend(
        backend_class, model, load_tokenizer(), training_set.table, compute_losses
    )
    assert type(backend) is (PaddedBackend if fault else backend_class)
    assert (backend.model.training, "failed its check" in caplog.text) == (training, bool(fault))
