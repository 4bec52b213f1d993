"""Tests of explaining yes/no predictions."""

import pytest

import toughqa
from toughqa.training.recipe import Recipe

from support import create_example, train_encoder

PASSAGE = "Cows eat grass, and no other food."  # a "no" prediction must not be matched to this "no"
ROWS = [
    create_example(PASSAGE, "Do cows eat?", kind="yes"),
    create_example(PASSAGE, "Can cows fly?", kind="no"),
]


@pytest.fixture(scope="module")
def yes_no_subject(encoder, tmp_path_factory):
    checkpoint = train_encoder(encoder, Recipe(80, 2, 5e-3, 0.1, 0, 0.0, False, 0, 64, 16), ROWS, [], 0)
    checkpoint.save(checkpoint_directory := tmp_path_factory.mktemp("yes_no_subject"))
    return toughqa.open_subject(checkpoint_directory)


def test_yes_no_prediction_sets_the_example_kind_and_is_scored_by_that_kind(yes_no_subject):
    predictions = yes_no_subject.label_with_predictions(ROWS)
    assert predictions == ROWS
    assert yes_no_subject.score_answers(predictions).min() > 0.5
    assert yes_no_subject.score_answers([ROWS[0].with_kind("no"), ROWS[1].with_kind("yes")]).max() < 0.1


@pytest.mark.parametrize("method", ["lime", "swap", "reduce", "gradients", "fisher"])
def test_every_method_explains_a_prediction_of_no(yes_no_subject, method):
    assert toughqa.explain_answer(yes_no_subject, "Can cows fly?", PASSAGE, method)["answer"] == "no"


def test_lime_may_delete_every_token_of_a_question_without_a_question_mark(yes_no_subject):
    assert yes_no_subject.score_answers([ROWS[1].with_question("")]).tolist() == [0]
