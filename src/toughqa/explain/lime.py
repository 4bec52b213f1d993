"""LIME (Ribeiro et al., 2016): a local linear model of the answer's probability over the question's words."""

from collections.abc import Sequence
from random import Random

import torch
from captum._utils.models.linear_model import SkLearnRidge
from captum.attr import Lime

from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Record, show_progress
from toughqa.explain.deletion import run_deletion_test
from toughqa.explain.subject import Subject
from toughqa.explain.words import Word, delete_words, list_question_words, serialize_weights

_SAMPLE_COUNT = 100
_KERNEL_WIDTH = 0.5  # as a fraction of the words deleted


def fit_word_weights(subject: Subject, prediction: Example, seed: int) -> dict[Word, float]:
    """Fit a ridge regression of the answer's score on the presence of each question word.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.
        seed: The seed for sampling deletion masks.

    Returns:
        Each question word's coefficient.
    """
    if not (words := list_question_words(prediction)):
        return {}
    rng = Random(seed)

    def sample_mask(full_mask: torch.Tensor, **_: object) -> torch.Tensor:
        deleted_indices = rng.sample(range(len(words)), rng.randint(0, len(words)))
        return full_mask.index_fill(1, torch.tensor(deleted_indices, dtype=torch.long), 0)

    def score_masks(masks: torch.Tensor) -> torch.Tensor:
        deletions = (
            [word for word, is_present in zip(words, mask, strict=True) if not is_present]
            for mask in masks.tolist()
        )
        variants = [delete_words(prediction, deleted_words) for deleted_words in deletions]
        return torch.tensor(subject.score_answers(variants))

    def compute_similarity(_: torch.Tensor, mask: torch.Tensor, *__: object, **___: object) -> float:
        return float(torch.exp(-(((1 - mask.mean()) / _KERNEL_WIDTH) ** 2)))

    lime = Lime(score_masks, SkLearnRidge(alpha=0.1), compute_similarity, sample_mask)
    coefficients = lime.attribute(
        torch.ones(1, len(words)), n_samples=_SAMPLE_COUNT, perturbations_per_eval=_SAMPLE_COUNT
    )
    return dict(zip(words, coefficients[0].tolist(), strict=True))


def explain_prediction(subject: Subject, prediction: Example, seed: int) -> Record:
    """Return the result of `fit_word_weights` for `subject`, `prediction` and `seed`, under `words`."""
    return {"words": serialize_weights(fit_word_weights(subject, prediction, seed))}


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Fit each example's word weights, and validate them with the deletion test.

    Args:
        subject: The model to explain.
        examples: The sample to explain.
        dataset: Unused; all methods share this signature.
        seed: The seed for the masks and the deletion test.

    Returns:
        The deletion-test measures, and one record per example.
    """
    predictions = subject.label_with_predictions(examples)
    word_weights = [
        fit_word_weights(subject, prediction, seed) for prediction in show_progress(predictions, "LIME")
    ]
    records = [{"words": serialize_weights(weights)} for weights in word_weights]
    measures = run_deletion_test(subject, predictions, word_weights, seed)
    return Analysis("lime", "LIME over the question", measures, records)
