"""Answer stability when the question's most or least important word is replaced."""

from collections.abc import Sequence
from random import Random

from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Record, measure_paired_difference, show_progress
from toughqa.explain.occlusion import sort_words_by_importance
from toughqa.explain.subject import Subject, get_answer_text
from toughqa.explain.words import Word, replace_words
from toughqa.nlp.generation.synonyms import list_safe_synonyms

_IMPORTANCE_LEVELS = ("important", "unimportant")
_LABEL_BY_SWAP_KIND = {"synonym": "a synonym", "neighbour": "its neighbour", "random": "random"}


def explain_prediction(subject: Subject, prediction: Example, seed: int) -> Record:
    """Replace the most and the least important question word, and record the model's new answers.

    Few words have a safe synonym, so that swap uses the first word with one in its half of the ranking.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.
        seed: The seed for selecting synonyms.

    Returns:
        Under `swaps`, one entry per importance level and swap kind that has a replacement.
    """
    ranked_words, rng, swaps = sort_words_by_importance(subject, prediction), Random(seed), []
    midpoint = len(ranked_words) // 2
    halves = (ranked_words[midpoint:][::-1], ranked_words[:midpoint])

    def select_replacement(swap_kind: str, word: Word) -> str | None:
        if swap_kind == "synonym":
            return rng.choice(list_safe_synonyms(word.text, prediction.question) or [None])
        return subject.find_nearest_word(word.text) if swap_kind == "neighbour" else "random"

    for importance, words in zip(_IMPORTANCE_LEVELS, halves, strict=True):
        for kind in _LABEL_BY_SWAP_KIND:
            for word in words if kind == "synonym" else words[:1]:
                if replacement := select_replacement(kind, word):
                    question = replace_words(prediction, {word: replacement}).question
                    swaps.append(
                        {"importance": importance, "kind": kind, "word": word.text, "question": question}
                    )
                    break
    answers = subject.predict_answers([prediction.with_question(swap["question"]) for swap in swaps])
    return {"swaps": [swap | {"answer": answer} for swap, answer in zip(swaps, answers, strict=True)]}


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Measure the F1 drop against the gold answers for each importance level and swap kind.

    Args:
        subject: The model to explain.
        examples: The sample to explain.
        dataset: Unused; all methods share this signature.
        seed: The seed for selecting synonyms.

    Returns:
        The paired F1 drops, and one record per example.
    """
    predictions = subject.label_with_predictions(examples)
    records = [
        explain_prediction(subject, prediction, seed) for prediction in show_progress(predictions, "Swapping")
    ]
    measures = []
    for importance in _IMPORTANCE_LEVELS:
        for kind, label in _LABEL_BY_SWAP_KIND.items():
            swapped_examples, f1_before, f1_after = [], [], []
            for example, prediction, record in zip(examples, predictions, records, strict=True):
                for swap in record["swaps"]:
                    if (swap["importance"], swap["kind"]) == (importance, kind):
                        swapped_examples.append(example)
                        f1_before.append(subject.score_reply(example, get_answer_text(prediction)).f1)
                        f1_after.append(subject.score_reply(example, swap["answer"]).f1)
            measures += measure_paired_difference(
                f"F1 drop when an {importance} word becomes {label}", f1_before, f1_after, swapped_examples
            )
    return Analysis("swap", "Stability under word swaps", measures, records)
