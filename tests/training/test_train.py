"""Training, decoding policies, threshold fitting and passage cropping."""

import math
import shutil
from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForQuestionAnswering

from toughqa.data.json_files import read_json, write_json
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import load_checkpoint, load_encoder
from toughqa.models.extractive.decoding import merge_window_spans
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.span import Span
from toughqa.suites.registry import find_generator
from toughqa.training.crops import crop_passage
from toughqa.training.recipe import Recipe
from toughqa.training.threshold import fit_threshold
from toughqa.training.train import train
from toughqa.utils.errors import InputError

from support import ROBERTA, create_example, list_labelled_windows, read_sample_examples, train_encoder

RECIPE = Recipe(60, 4, 5e-3, 0.1, 0.0, 0.0, False, 0.0, 64, 16)
PASSAGE = "Ada wrote the notes in London. Bees make honey. Charles built the engine in Kent. Rain is wet."
ROWS = [
    create_example("Ada wrote the notes.", "Who wrote?", "Ada", id="1"),
    create_example("The engine was built by Charles.", "Who built?", "Charles", id="2"),
    create_example("It rains in old Kent today.", "Where?", "old Kent", id="3"),
    create_example("Bees make honey.", "Who sang?", id="4"),
    create_example("Owls hunt at night.", "Do owls hunt?", id="5", kind="yes"),
    create_example("Cows eat grass.", "Can cows fly?", id="6", kind="no"),
]


def test_model_fits_training_rows_and_saves_its_policy(encoder, tmp_path):
    checkpoint = train_encoder(encoder, RECIPE, ROWS, ROWS, seed=0)
    checkpoint.save(tmp_path)
    reader = CheckpointReader(str(tmp_path))
    assert [(prediction.text, prediction.start) for prediction in reader.answer_questions(ROWS)] == [
        *(("Ada", 0), ("Charles", 24), ("old Kent", 12)),
        *(("", None), ("yes", None), ("no", None)),
    ]
    assert reader.card.kinds == ("no", "none", "span", "yes")
    assert reader.policy == checkpoint.recorded_policy
    assert CheckpointReader(str(tmp_path), abstain=False).answer_questions(ROWS)[3].text
    _, loading_info = AutoModelForQuestionAnswering.from_pretrained(tmp_path, output_loading_info=True)
    assert not loading_info["missing_keys"]


def test_model_trained_without_statements_never_answers_yes_or_no(encoder):
    policy = train_encoder(encoder, replace(RECIPE, epochs=1), ROWS[:3], [], seed=0).recorded_policy
    confident_yes_span = Span(0, 3, score=0, null_score=0, yes_score=9, no_score=0)
    assert policy.select_answer("Ada wrote.", confident_yes_span) == ("Ada", 0)


def test_one_supporting_window_makes_a_statement_true():
    unrelated, supporting = (
        Span(0, 1, 1, 0, yes_score=0, no_score=9),
        Span(5, 6, 0, 0, yes_score=5, no_score=0),
    )
    policy = Policy(verdicts=True)
    assert policy.select_answer("Ada wrote.", merge_window_spans([unrelated, supporting, unrelated])) == (
        "yes",
        None,
    )
    assert policy.select_answer("Ada wrote.", merge_window_spans([unrelated, unrelated])) == ("no", None)


def test_yes_no_answer_needs_abstention_margin_and_threshold_fit_includes_it():
    low_margin, high_margin = (
        Span(0, 3, score=0, null_score=-9, yes_score=margin, no_score=-9) for margin in (2, 8)
    )
    threshold = fit_threshold(
        [ROWS[0]] * 50 + [ROWS[4]] * 50, [low_margin] * 50 + [high_margin] * 50, verdicts=True
    )
    assert threshold == pytest.approx(5, abs=0.01)
    policy = Policy(abstain_threshold=threshold, verdicts=True)
    assert [policy.select_answer("Ada wrote.", span)[0] for span in (low_margin, high_margin)] == [
        "Ada",
        "yes",
    ]


def test_statement_target_uses_window_with_evidence(encoder):
    row = create_example(
        "Rain is wet. " * 40 + "Owls hunt at night. " + "Rain is wet. " * 40, "Owls hunt?", kind="no"
    )
    checkpoint = load_encoder(encoder)
    (target,) = list_labelled_windows(checkpoint.create_windower(Policy(32, 8)), [row])
    assert "owls hunt at" in checkpoint.tokenizer.decode(target.ids[target.starts.stop + 1 :])
    assert checkpoint.tokenizer.decode(target.ids[target.starts]) == "owls hunt?"


def test_policy_saved_without_verdicts_key_loads(checkpoint, tmp_path):
    shutil.copytree(checkpoint, tmp_path, dirs_exist_ok=True)
    recorded = {"toughqa_policy": {"window": 64, "overlap": 16, "abstain_threshold": 1.5}}
    write_json(tmp_path / "config.json", read_json(tmp_path / "config.json") | recorded)
    reader = CheckpointReader(str(tmp_path))
    assert (reader.policy, reader.card.leaked) == (Policy(64, 16, 1.5, verdicts=False), False)


def test_seed_determines_weights(encoder):
    recipe = replace(RECIPE, epochs=2, dropout=0.1)
    first, repeated, other_seed = (
        train_encoder(encoder, recipe, ROWS[:3], [], seed).model for seed in (0, 0, 1)
    )
    torch.testing.assert_close(first.state_dict(), repeated.state_dict(), rtol=0, atol=0)
    assert not torch.equal(first.qa_outputs.weight, other_seed.qa_outputs.weight)


@pytest.mark.parametrize(
    ("rows", "recipe", "message"),
    [
        (ROWS, RECIPE, "tuning part needs"),
        (ROWS[:3], replace(RECIPE, learning_rate=1e30), "diverged"),
    ],
)
def test_missing_tuning_rows_or_divergence_raises(encoder, rows, recipe, message):
    with pytest.raises(InputError, match=message):
        train_encoder(encoder, recipe, rows, [], seed=0)


def test_threshold_splits_null_margins_at_best_f1():
    spans = [Span(0, 3, 0, 1)] * 50 + [Span(0, 4, 0, 5)] * 50 + [Span(0, 0, -math.inf, 0)]
    assert fit_threshold([ROWS[0]] * 50 + [ROWS[3]] * 51, spans) == pytest.approx(3, abs=0.01)


def test_crop_keeps_evidence_and_competing_sentence():
    cropped = crop_passage(create_example(PASSAGE, "Where did Ada write the notes?", "London"))
    assert cropped.context == "Ada wrote the notes in London. Charles built the engine in Kent. "
    assert cropped.context[cropped.answers[0].start :].startswith("London")


def test_crop_keeps_distractor_of_unanswerable_question():
    assert (
        "Charles built the engine in Kent."
        in crop_passage(create_example(PASSAGE, "Where was the engine sold?")).context
    )


@pytest.mark.parametrize("fields", [{"source_id": "original"}, {"kind": "yes"}])
def test_human_adversarial_and_yes_no_rows_are_not_cropped(fields):
    row = create_example(PASSAGE, "Did Ada write the notes?", **fields)
    assert crop_passage(row) == row


def test_a_crop_keeps_a_generated_distractor():
    sources = {row.id: row for row in read_sample_examples()}
    rows = find_generator("distractor_high").generate_from_sources(sources.values(), limit=100).rows
    cropped = [crop_passage(row) for row in rows]
    assert sum(len(row.context) for row in cropped) < 0.7 * sum(len(row.context) for row in rows)
    added_words = [set(row.context.split()) - set(sources[row.source_id].context.split()) for row in rows]
    assert (
        sum(words <= set(row.context.split()) for words, row in zip(added_words, cropped, strict=True)) >= 95
    )


CONTINUATION_RECIPE = replace(RECIPE, epochs=1, dropout=None, window=None, overlap=None)


def list_dropout_probabilities(model):
    return {layer.p for layer in model.modules() if isinstance(layer, torch.nn.Dropout)}


def test_continued_training_keeps_the_policy_and_dropout_of_the_checkpoint(checkpoint, tmp_path):
    loaded, policy = load_checkpoint(checkpoint), Policy(96, 24, abstain_threshold=1.5, verdicts=True)
    loaded.record_policy(policy)
    train(loaded, ROWS[:4], CONTINUATION_RECIPE)
    loaded.save(tmp_path)
    saved = load_checkpoint(str(tmp_path))
    assert saved.recorded_policy == policy
    assert list_dropout_probabilities(saved.model) == {0.1}


def test_a_recipe_overrides_the_window_and_dropout_of_the_checkpoint(checkpoint):
    loaded = load_checkpoint(checkpoint)
    loaded.record_policy(Policy(96, 24))
    train(loaded, [], replace(CONTINUATION_RECIPE, window=64, dropout=0.3))
    assert loaded.recorded_policy == Policy(64, 24)
    assert list_dropout_probabilities(loaded.model) == {0.3}
    expected_weights = load_checkpoint(checkpoint).model.state_dict()
    torch.testing.assert_close(loaded.model.state_dict(), expected_weights, rtol=0, atol=0)


def test_third_party_checkpoint_keeps_abstention_after_training():
    loaded = load_checkpoint(ROBERTA)
    train(loaded, ROWS[:1], replace(CONTINUATION_RECIPE, trained="head"))
    assert loaded.recorded_policy == Policy(abstain_threshold=0.0)


@pytest.mark.parametrize("overrides", [{"window": "wide"}, {"temperature": 2}])
def test_an_invalid_stored_policy_is_an_error(overrides):
    with pytest.raises(InputError, match="toughqa_policy"):
        Policy.from_json(Policy().to_json() | overrides)
