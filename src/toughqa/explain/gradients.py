"""Integrated Gradients (Sundararajan et al., 2017) of the answer's log-probability, from padding tokens."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Record, measure_mean, show_progress
from toughqa.explain.deletion import run_deletion_test
from toughqa.explain.embeddings import EmbeddedInput
from toughqa.explain.subject import Subject
from toughqa.explain.words import Word, serialize_weights

MAX_STEPS = 256
_INITIAL_STEPS = 9
_BATCH_SIZE = 4
_RELATIVE_TOLERANCE = 0.04


class Attribution(NamedTuple):
    """Word weights. `completeness_error` is the relative error of their sum against the output's change."""

    weights: dict[Word, float]
    completeness_error: float
    step_count: int


class _PathPoint(NamedTuple):
    """The output at one point of the integration path, and each token's term of its derivative."""

    output: Tensor
    token_derivatives: Tensor


def integrate_gradients(embedded: EmbeddedInput, max_steps: int = MAX_STEPS) -> Attribution:
    """Integrate the gradients from the baseline to the input with an adaptive trapezoidal rule.

    The output changes within a few short intervals of the path, so uniform steps converge slowly. The exact
    change over each interval is known, so the intervals with the largest errors are bisected until the sum
    of absolute errors is small.

    Args:
        embedded: The input, its baseline and its target classes.
        max_steps: The limit on evaluated points. `_INITIAL_STEPS` points are always evaluated.

    Returns:
        The word weights, their completeness error, and the number of evaluated points.
    """
    points = _evaluate_path(embedded, torch.linspace(0, 1, _INITIAL_STEPS).tolist())
    total_change = points[1].output - points[0].output
    while True:
        intervals = list(pairwise(sorted(points)))
        areas = torch.stack(
            [(points[a].token_derivatives + points[b].token_derivatives) * (b - a) / 2 for a, b in intervals]
        )
        errors = (
            areas.sum(1) - torch.stack([points[b].output - points[a].output for a, b in intervals])
        ).abs()
        if errors.sum() <= _RELATIVE_TOLERANCE * total_change.abs() or len(points) + _BATCH_SIZE > max_steps:
            break
        midpoints = [sum(intervals[index]) / 2 for index in errors.topk(_BATCH_SIZE).indices.tolist()]
        points |= _evaluate_path(embedded, midpoints)
    completeness_error = (areas.sum() - total_change).abs() / total_change.abs().clamp(min=1e-9)
    return Attribution(embedded.sum_by_word(areas.sum(0)), float(completeness_error), len(points))


def _evaluate_path(embedded: EmbeddedInput, alphas: list[float]) -> dict[float, _PathPoint]:
    """Evaluate the model at each of `alphas`, where 0 is the baseline and 1 is the input."""
    direction, target_classes = embedded.embeddings - embedded.baseline, embedded.target_classes
    points: dict[float, _PathPoint] = {}
    for start in range(0, len(alphas), _BATCH_SIZE):
        batch = alphas[start : start + _BATCH_SIZE]
        inputs = (embedded.baseline + direction.new_tensor(batch)[:, None, None] * direction).requires_grad_()
        log_probabilities = embedded.compute_logits(inputs).log_softmax(-1)
        outputs = log_probabilities[:, range(len(target_classes)), target_classes].sum(1)
        (gradients,) = torch.autograd.grad(outputs.sum(), inputs)
        derivatives = (gradients * direction).sum(-1)
        for alpha, output, token_derivatives in zip(batch, outputs.detach(), derivatives, strict=True):
            points[alpha] = _PathPoint(output, token_derivatives)
    return points


@lru_cache(maxsize=1024)  # the Fisher analysis reuses these attributions
def compute_attribution(subject: Subject, prediction: Example) -> Attribution:
    """Compute the Integrated Gradients attribution of one prediction.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.

    Returns:
        The cached attribution.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    return integrate_gradients(subject.embed_example(prediction))


def explain_prediction(subject: Subject, prediction: Example, seed: int) -> Record:
    """Explain one prediction with Integrated Gradients.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.
        seed: Unused; all methods share this signature.

    Returns:
        The word weights as `words`, with `completeness_error` and `steps`.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    attribution = compute_attribution(subject, prediction)
    return {
        "words": serialize_weights(attribution.weights),
        "completeness_error": attribution.completeness_error,
        "steps": attribution.step_count,
    }


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Compute each example's attribution, and validate the attributions.

    Args:
        subject: The model to explain.
        examples: The sample to explain.
        dataset: Unused; all methods share this signature.
        seed: The seed for the deletion test.

    Returns:
        The completeness and deletion-test measures, and one record per example.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    predictions = subject.label_with_predictions(examples)
    attributions = [
        compute_attribution(subject, prediction)
        for prediction in show_progress(predictions, "Integrated Gradients")
    ]
    is_complete = [attribution.completeness_error < 0.05 for attribution in attributions]
    measures = measure_mean("completeness error under 5%", is_complete, predictions)
    word_weights = [attribution.weights for attribution in attributions]
    measures += run_deletion_test(subject, predictions, word_weights, seed)
    records = [explain_prediction(subject, prediction, seed) for prediction in predictions]
    return Analysis("gradients", "Integrated Gradients", measures, records)
