"""The negation lexicon. Changing one of these sets changes generated rows."""

import re
from functools import cache

NEGATIONS = frozenset(
    {"cannot", "neither", "never", "no", "nobody", "none", "nor", "not", "nothing", "nowhere", "without"}
)
# A clause that contains one of these words is not negated a second time.
CLAUSE_NEGATIONS = (NEGATIONS - {"nowhere"}) | {"except", "hardly", "rarely"}
# These words decide whether a language model's rewrite has the polarity of its source.
POLARITY_NEGATIONS = (NEGATIONS - {"nobody", "nothing", "nowhere"}) | {"except"}


def contains_negation(text: str, negations: frozenset[str] = CLAUSE_NEGATIONS) -> bool:
    """Return whether `text` contains "n't" or a whole word from `negations`, ignoring case."""
    return _compile_negation_pattern(negations).search(text) is not None


@cache
def _compile_negation_pattern(negations: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(negations))})\b|n['’]t\b", re.IGNORECASE)
