"""Convert an augmentation rate to a sample of edits."""

from collections.abc import Sequence
from random import Random


def compute_edit_count(text: str, rate: float) -> int:
    """Return `rate` times the word count of `text`, rounded, and at least 1."""
    return max(1, round(rate * len(text.split())))


def sample_at_most[T](count: int, population: Sequence[T], rng: Random) -> list[T]:
    """Return up to `count` items of `population`, sampled without replacement by `rng`."""
    return rng.sample(population, min(count, len(population)))
