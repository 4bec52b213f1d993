"""The deletion test of word weights: top-weighted words should affect the score more than random ones."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from toughqa.example import Example
from toughqa.explain.analysis import Measure, measure_mean, measure_paired_difference
from toughqa.explain.subject import Subject
from toughqa.explain.words import Word, delete_words, is_outside_answer

_MAX_DELETED_WORDS = 5
_RANDOM_SAMPLE_COUNT = 3


def run_deletion_test(
    subject: Subject, predictions: Sequence[Example], word_weights: Sequence[Mapping[Word, float]], seed: int
) -> list[Measure]:
    """Compare the answer's score after deleting the top-weighted words and after deleting random words.

    A fifth of the words are deleted, up to `_MAX_DELETED_WORDS`. The answer's words are never deleted,
    because the test could then not fail.

    Args:
        subject: The model to explain.
        predictions: Examples labeled with the model's answers.
        word_weights: The weight of each word, per prediction.
        seed: The seed for the random deletions.

    Returns:
        The mean score with no deletion and with each kind of deletion, and the paired difference.
    """
    rng, variants = Random(seed), []
    for prediction, weights in zip(predictions, word_weights, strict=True):
        words = [word for word in weights if not word.is_punctuation and is_outside_answer(prediction, word)]
        deletion_count = min(math.ceil(len(words) / 5), _MAX_DELETED_WORDS)
        deletions = [[], sorted(words, key=weights.__getitem__, reverse=True)[:deletion_count]]
        deletions += [rng.sample(words, deletion_count) for _ in range(_RANDOM_SAMPLE_COUNT)]
        variants += [delete_words(prediction, deleted_words) for deleted_words in deletions]
    scores = subject.score_answers(variants).reshape(len(predictions), -1)
    top_scores, random_scores = scores[:, 1], scores[:, 2:].mean(axis=1)
    return [
        *measure_mean("answer's probability", scores[:, 0], predictions),
        *measure_mean("without the top words", top_scores, predictions),
        *measure_mean("without random words", random_scores, predictions),
        *measure_paired_difference("extra fall from the top words", random_scores, top_scores, predictions),
    ]
