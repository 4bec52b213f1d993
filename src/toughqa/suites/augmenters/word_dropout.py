"""Word dropout on questions, so that a model does not depend on a single question word."""

import re
from random import Random

from toughqa.example import Edit, Example, apply_edits
from toughqa.nlp.analysis.questions import WH_WORDS
from toughqa.nlp.lexicon.negation_words import NEGATIONS
from toughqa.suites.augmenters.rate import compute_edit_count, sample_at_most

_NON_INITIAL_WORD = re.compile(r"(?<=\S)\s+(\w+)(?=[,.?!]*(?:\s|$))")
_PROTECTED_WORDS = NEGATIONS | WH_WORDS | {"many", "much"}


def drop_question_words(example: Example, rng: Random, rate: float) -> Example:
    """Return `example` with a fraction `rate` of its question words deleted, using `rng`."""
    candidates = [
        match
        for match in _NON_INITIAL_WORD.finditer(example.question)
        if match[1].lower() not in _PROTECTED_WORDS
    ]
    targets = sample_at_most(compute_edit_count(example.question, rate), candidates, rng)
    return example.with_question(
        apply_edits(example.question, (Edit(*match.span(), "") for match in targets))
    )
