"""Features of questions that may explain a drop, and weights that match two sets on them."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy.special import logsumexp, softmax

from toughqa.evaluation.slices import ANSWER_TYPES, classify_answer
from toughqa.example import Example
from toughqa.scoring.intervals import FloatArray
from toughqa.scoring.metrics import tokenize_answer

QuestionFeatures = dict[str, FloatArray]

_RIDGE = 0.005  # keeps the weights finite where the target lies beyond all of the source


def extract_features(examples: Sequence[Example], count_tokens: Callable[[str], int]) -> QuestionFeatures:
    """Return each feature's values for `examples`. `count_tokens` gives a text's token count."""

    @cache
    def analyze_passage(context: str) -> tuple[set[str], float]:
        return set(tokenize_answer(context)), count_tokens(context) / max(len(context.split()), 1)

    def compute_features(example: Example) -> dict[str, float]:
        (passage_words, tokens_per_word), question_words = (
            analyze_passage(example.context),
            set(tokenize_answer(example.question)),
        )
        answer = example.answers[0].text if example.answers else ""
        return {
            "share of question words in the passage": len(question_words & passage_words)
            / max(len(question_words), 1),
            "word pieces per word": tokens_per_word,
            "words in the answer": len(answer.split()),
            **{
                f"answer is a {name}": bool(answer) and classify_answer(answer) == name
                for name in ANSWER_TYPES
            },
        }

    rows = [compute_features(example) for example in examples]
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def compute_balancing_weights(target: QuestionFeatures, source: QuestionFeatures) -> FloatArray:
    """Return the most uniform weights, of mean 1, that give `source` the means of `target`.

    This is entropy balancing.
    """
    from scipy.optimize import minimize  # slow to import, and an audit never needs it

    source_matrix, target_matrix = (
        np.log1p(np.column_stack(list(each.values()))) for each in (source, target)
    )
    offsets = (source_matrix - target_matrix.mean(axis=0)) / np.vstack([source_matrix, target_matrix]).std(
        axis=0
    ).clip(1e-6)
    solution = minimize(lambda k: logsumexp(offsets @ k) + _RIDGE * k @ k, np.zeros(offsets.shape[1]))
    weights: FloatArray = len(source_matrix) * softmax(offsets @ solution.x)
    return weights
