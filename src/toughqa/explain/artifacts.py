"""Dataset artifacts: question ablations, and Gardner et al.'s (2021) competency-problems test."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from scipy.stats import hypergeom

from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Measure, Record, measure_mean
from toughqa.explain.subject import Subject
from toughqa.explain.words import list_question_words
from toughqa.scoring.intervals import ALPHA

_MAX_NGRAM_LENGTH = 3
_MIN_NGRAM_COUNT = 5


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Measure F1 under question ablations, and find the n-grams that correlate with a label.

    Args:
        subject: The model to explain.
        examples: The sample on which the ablations are scored.
        dataset: All examples, which are searched for n-grams.
        seed: The seed for shuffling the questions.

    Returns:
        The measures, with the n-grams as `cues`.
    """
    rng, measures = Random(seed), []
    ablations: dict[str, Callable[[list[str]], list[str]]] = {
        "the whole question": lambda words: words,
        "the question shuffled": lambda words: rng.sample(words, len(words)),
        "its first word": lambda words: words[:1],
        "no question": lambda words: [],
    }
    for name, ablate in ablations.items():
        answers = subject.predict_answers(
            [example.with_question(" ".join(ablate(example.question.split()))) for example in examples]
        )
        scores = [
            subject.score_reply(example, answer).f1 for example, answer in zip(examples, answers, strict=True)
        ]
        measures += measure_mean(f"F1 with {name}", scores, examples)
    cues = find_label_cues(dataset)
    if len({example.kind for example in dataset}) > 1:
        measures.append(Measure("number of n-grams that give a label away", len(dataset), len(cues)))
    return Analysis("artifacts", "Dataset artifacts", measures, cues=cues)


def find_label_cues(examples: Sequence[Example]) -> list[Record]:
    """Return the question n-grams in `examples` that correlate with a label, by ascending p-value.

    Each n-gram is compared with the label's base rate by an exact test with Bonferroni correction.
    """
    cues = []
    for labels in (("span", "none"), ("yes", "no")):
        rows = [example for example in examples if example.kind in labels]
        label_totals = Counter[str](row.kind for row in rows)
        label_counts_by_ngram = defaultdict[str, Counter[str]](Counter)
        for row in rows if len(label_totals) == 2 else []:
            for ngram in _extract_question_ngrams(row):
                label_counts_by_ngram[ngram][row.kind] += 1
        tests = [
            (ngram, label, label_counts[label], label_counts.total())
            for ngram, label_counts in label_counts_by_ngram.items()
            if label_counts.total() >= _MIN_NGRAM_COUNT
            for label in labels
        ]
        parameters = [(joint_count - 1, label_totals[label], n) for _, label, joint_count, n in tests]
        thresholds, success_totals, sample_sizes = np.array(parameters).reshape(-1, 3).T
        p_values = hypergeom.sf(thresholds, len(rows), success_totals, sample_sizes) * len(tests)
        cues += [
            {
                "ngram": ngram,
                "label": label,
                "n": n,
                "rate": joint_count / n,
                "base_rate": label_totals[label] / len(rows),
                "p_value": p_value,
            }
            for (ngram, label, joint_count, n), p_value in zip(tests, p_values.tolist(), strict=True)
            if p_value <= ALPHA
        ]
    return sorted(cues, key=lambda cue: (cue["p_value"], cue["ngram"]))


def _extract_question_ngrams(example: Example) -> set[str]:
    words = [word.text.casefold() for word in list_question_words(example)]
    return {
        " ".join(words[start : start + length])
        for length in range(1, _MAX_NGRAM_LENGTH + 1)
        for start in range(len(words) - length + 1)
    }
