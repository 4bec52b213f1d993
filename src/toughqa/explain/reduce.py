"""Input reduction (Feng et al., 2018): deletes question words while the answer is unchanged."""

from collections.abc import Sequence

import numpy as np

from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Record, measure_mean, show_progress
from toughqa.explain.occlusion import sort_words_by_importance
from toughqa.explain.subject import Subject, get_answer_text
from toughqa.explain.words import delete_words, list_question_words


def explain_prediction(subject: Subject, prediction: Example, seed: int) -> Record:
    """Repeatedly delete the least important question word whose deletion preserves the answer.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.
        seed: Unused; all methods share this signature.

    Returns:
        The `reduced_question`, which retains at least one word, and the `share_removed` from 0 to 1.
    """
    reduced, answer = prediction, get_answer_text(prediction)
    while len(remaining_words := sort_words_by_importance(subject, reduced)) > 1:
        for word in remaining_words:
            candidate = delete_words(reduced, [word])
            if subject.predict_answers([candidate]) == [answer]:
                reduced = candidate
                break
        else:
            break
    word_count = len(list_question_words(prediction))
    removed_fraction = 1 - len(remaining_words) / word_count if word_count else 0.0
    return {"reduced_question": reduced.question, "share_removed": removed_fraction}


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Reduce each example's question.

    Args:
        subject: The model to explain.
        examples: The sample to explain.
        dataset: Unused; all methods share this signature.
        seed: Unused.

    Returns:
        The mean and a histogram of the fraction of words removed, and one record per example.
    """
    predictions = subject.label_with_predictions(examples)
    records = [
        explain_prediction(subject, prediction, seed) for prediction in show_progress(predictions, "Reducing")
    ]
    removed_fractions = np.array([record["share_removed"] for record in records])
    measures = measure_mean("share of words removed", removed_fractions, predictions)
    for low in range(0, 100, 20):
        is_in_bin = (100 * removed_fractions).round() // 20 == low // 20
        measures += measure_mean(f"questions that lose {low} to {low + 19} percent", is_in_bin, predictions)
    return Analysis("reduce", "Input reduction", measures, records)
