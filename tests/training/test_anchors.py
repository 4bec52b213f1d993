"""Rows that are trained on a teacher's outputs."""

import numpy as np
import pytest
import torch

from toughqa.models.extractive.backends.packed_cpu import PackedCpuBackend
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.policy import Policy
from toughqa.training.anchor_tags import anchor_example
from toughqa.training.anchors import Teacher
from toughqa.training.crops import crop_passage
from toughqa.training.recipe import Recipe
from toughqa.training.train import train
from toughqa.training.training_set import TrainingSet

from support import create_example

RECIPE = Recipe(1, 4, 1e-3, 0.0, 0.0, 0.0, False, 0.0)
ROW = create_example("Ada wrote the notes. Bees make honey.", "Who wrote?", "Ada")


def create_training_set(loaded, rows, abstains=False):
    teacher = Teacher(loaded.model, abstains)
    return TrainingSet(loaded.create_windower(Policy()), rows, RECIPE, 0, torch.device("cpu"), teacher)


def test_the_teacher_has_no_loss_on_an_anchored_row_and_other_rows_keep_their_labels(checkpoint):
    loaded = load_checkpoint(checkpoint)
    training_set, indices = create_training_set(loaded, [anchor_example(ROW), ROW]), np.arange(2)
    logits = PackedCpuBackend(loaded.model, loaded.tokenizer).compute_logits(training_set.table, indices)
    anchored_loss, label_loss = training_set.compute_losses(logits, torch.tensor(indices)).tolist()
    assert anchored_loss == pytest.approx(0, abs=1e-5)
    assert label_loss == pytest.approx(-logits[1].log_softmax(0)[5].mean().item())


def test_hidden_text_gets_no_probability_and_the_rest_that_of_the_unedited_passage(checkpoint):
    loaded, sentence = load_checkpoint(checkpoint), "Bo wrote the music."
    edited, unedited = (
        create_training_set(loaded, [row])._anchors.probabilities
        for row in (anchor_example(ROW.append(sentence), sentence), anchor_example(ROW))
    )
    assert not edited[-6:-1].any()
    torch.testing.assert_close(torch.cat([edited[:-6], edited[-1:]]), unedited)


def test_anchored_rows_do_not_change_the_policy(checkpoint):
    loaded = load_checkpoint(checkpoint)
    loaded.record_policy(Policy())
    rows = [anchor_example(ROW.with_kind(kind)) for kind in ("none", "yes")]
    train(loaded, rows, RECIPE, teacher=load_checkpoint(checkpoint))
    assert loaded.recorded_policy == Policy()


def test_a_change_in_the_null_score_costs_more_if_the_teacher_abstains(checkpoint):
    loaded, indices = load_checkpoint(checkpoint), np.arange(2)
    plain, abstaining = (
        create_training_set(loaded, [anchor_example(ROW), ROW], each) for each in (False, True)
    )
    logits = PackedCpuBackend(loaded.model, loaded.tokenizer).compute_logits(plain.table, indices)
    for shift, expected_cost in ((0, 0), (-3, 1.25), (3, 1.25)):  # half of the Huber loss
        shifted = logits.detach().clone()
        shifted[:, 0] += shift
        plain_losses, losses = (
            each.compute_losses(shifted, torch.tensor(indices)) for each in (plain, abstaining)
        )
        assert (losses - plain_losses).tolist() == pytest.approx([expected_cost, 0], abs=1e-3)


@pytest.mark.parametrize("abstains", [False, True])
def test_a_label_lowers_the_null_score_unless_the_teacher_abstains(checkpoint, abstains):
    loaded, sentence = load_checkpoint(checkpoint), "Bo wrote the music."
    row = anchor_example(ROW.append(sentence), sentence, uses_label=True)
    training_set, indices = create_training_set(loaded, [row], abstains), np.arange(1)
    logits = PackedCpuBackend(loaded.model, loaded.tokenizer).compute_logits(training_set.table, indices)
    logits = logits.detach().requires_grad_()
    training_set.compute_losses(logits, torch.tensor(indices)).backward()
    assert logits.grad.isfinite().all()
    assert (logits.grad[0, 5] < 0).all()  # the answer's token
    assert logits.grad[0, 0].any() != abstains


def test_a_crop_keeps_the_text_that_is_hidden_from_the_teacher():
    hidden_text = " Tom built the mill."
    row = create_example(
        f"Bees hum loudly.{hidden_text} Ada built the bridge.", "Who built the bridge?", "Ada"
    )
    assert hidden_text not in crop_passage(row).context
    assert hidden_text in crop_passage(anchor_example(row, hidden_text)).context
