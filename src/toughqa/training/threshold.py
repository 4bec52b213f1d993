"""Fits the score margin above which a model abstains."""

from collections.abc import Sequence

import torch

from toughqa.example import Example
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.span import Span
from toughqa.scoring.metrics import score_answer


def fit_threshold(examples: Sequence[Example], spans: Sequence[Span], verdicts: bool = False) -> float:
    """Find the abstention threshold with the best F1, after Gaussian smoothing of the margins.

    The curve of F1 against the threshold is flat near its maximum, so the unsmoothed peak is mostly noise.

    Args:
        examples: Answerable and unanswerable tuning rows.
        spans: The model's best span for each.
        verdicts: Whether the policy may answer yes or no.

    Returns:
        The threshold, as a difference of summed logits.
    """
    alternatives, margin_values = zip(
        *map(Policy(abstain_threshold=0, verdicts=verdicts).find_best_alternative, spans), strict=True
    )
    gains = [
        score_answer(example, example.context[span.start : span.end]).f1
        - score_answer(example, alternative).f1
        for example, span, alternative in zip(examples, spans, alternatives, strict=True)
    ]
    margins = torch.tensor(margin_values, dtype=torch.float64)
    finite_margins = margins[margins.isfinite()]  # a blank passage has no span
    bandwidth = float(finite_margins.std(correction=0)) * len(finite_margins) ** -0.2 + 1e-6  # Scott's rule
    thresholds = torch.linspace(
        float(finite_margins.min()) - bandwidth,
        float(finite_margins.max()) + bandwidth,
        1001,
        dtype=torch.float64,
    )
    answer_probabilities = torch.special.ndtr((thresholds[:, None] - margins) / bandwidth)
    return float(thresholds[(answer_probabilities @ margins.new_tensor(gains)).argmax()])
