"""Shortens a training passage to the sentences that make its question hard."""

import re
from collections import Counter
from itertools import pairwise

from toughqa.example import YES_NO_KINDS, Edit, Example
from toughqa.nlp.lexicon.tokens import LONG_STEM_LENGTH, extract_stems
from toughqa.training.anchor_tags import HIDDEN_TEXT_TAG

# Approximate on purpose: a missed boundary only keeps more text, and this package may not need a segmenter.
_SENTENCE_BREAK = re.compile(r"(?<=[a-z\d)\]\"”]{2}[.!?])\s+(?=[A-Z\d\"“(])")


def crop_passage(example: Example) -> Example:
    """Return `example` with its evidence, the best competing sentence, and those that match as well.

    The distractor of an unanswerable question matches the question, so it stays. A question that avoids the
    words of its evidence keeps most of its passage. Rows that people attacked, or answered with yes or no,
    are not cropped: their deciding sentence need not repeat the question's words.
    """
    if not example.suite and (example.source_id or example.kind in YES_NO_KINDS):
        return example
    context, answers = example.context, example.located_answers[:1]
    bounds = list(pairwise([0, *(gap.end() for gap in _SENTENCE_BREAK.finditer(context)), len(context)]))
    scores = _score_question_overlap(example.question, [context[start:end] for start, end in bounds])
    evidence = [
        i for i, (start, end) in enumerate(bounds) for a in answers if start < a.end and a.start < end
    ]
    if not evidence:  # the best match replaces it, so that a crop's length does not reveal the label
        evidence = [scores.index(max(scores))]
    competing_score = max((value for i, value in enumerate(scores) if i not in evidence), default=0.0)
    min_score = min(competing_score, max(scores[i] for i in evidence))
    dropped = [i for i, value in enumerate(scores) if i not in evidence and (value < min_score or value == 0)]
    single_answer = example.with_answers(*answers) if answers else example
    cropped = single_answer.edit(*(Edit(*bounds[i], "") for i in dropped))
    # Without the whole inserted text, it could not be hidden from a teacher.
    return cropped if example.tags.get(HIDDEN_TEXT_TAG, "") in cropped.context else example


def _score_question_overlap(question: str, sentences: list[str]) -> list[float]:
    """Score each sentence. Each question word is one point, divided among its sentences."""
    question_stems = extract_stems(question, LONG_STEM_LENGTH)
    shared_stems = [
        sorted(question_stems & extract_stems(sentence, LONG_STEM_LENGTH)) for sentence in sentences
    ]
    sentence_counts = Counter(stem for stems in shared_stems for stem in stems)
    return [sum(1 / sentence_counts[stem] for stem in stems) for stems in shared_stems]
