"""Compare two models' stability under synonym swaps on the tune articles, to evaluate word dropout.

Usage: python benchmarks/stability.py MODEL MODEL_WITH_WORD_DROPOUT
"""

import sys
from random import Random

import numpy as np

from toughqa.example import Edit, apply_edits
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.stop_words import load_stop_words
from toughqa.scoring.intervals import estimate_mean, to_percent
from toughqa.scoring.summary import Scores
from toughqa.suites.augmenters.wordnet import load_wordnet

from harness import fetch_public_split


def swap_synonym(row):
    """Return `row` with one question word replaced by a WordNet synonym, or None if no word has one."""
    rng = Random(row.id)
    content_words = [
        word for word in tag_words(row.question) if word.text.islower() and word.text not in load_stop_words()
    ]
    candidates = [
        (word, synonyms)
        for word in content_words
        if (synonyms := load_wordnet().find_synonyms(word.text, word.tag))
    ]
    if not candidates:
        return None
    word, synonyms = rng.choice(candidates)
    return row.with_question(apply_edits(row.question, [Edit(word.start, word.end, rng.choice(synonyms))]))


def main(model_names):
    """Print the F1, F1 drop and share of changed answers for the two `model_names`."""
    pairs = [
        (row, swapped)
        for row in fetch_public_split("squad/validation", "tune")
        if (swapped := swap_synonym(row))
    ]
    measures = []
    for reader in map(CheckpointReader, model_names):
        texts, f1 = [], []
        for rows in zip(*pairs, strict=True):
            texts.append([prediction.text for prediction in reader.answer_questions(rows)])
            f1.append(
                Scores.from_answers(
                    rows, [{row.id: text for row, text in zip(rows, texts[-1], strict=True)}]
                ).f1
            )
        measures.append(
            {"F1": f1[0], "drop": f1[0] - f1[1], "answers that change": np.not_equal(*texts)[None] * 1.0}
        )
    print(f"{len(pairs)} questions")
    clusters = [row.passage_id for row, _ in pairs]
    for name in measures[0]:
        first, second = (model_measures[name] for model_measures in measures)
        difference = to_percent(estimate_mean(second - first, clusters, bounds=(-1, 1)))
        print(f"| {name} | {100 * first.mean():.1f} | {100 * second.mean():.1f} | {difference} |")


if __name__ == "__main__":
    main(sys.argv[1:3])
