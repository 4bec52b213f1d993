"""The train/tune/test split of articles, and seeded sampling of examples."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from toughqa.example import Example
from toughqa.utils.hashing import compute_fingerprint

SplitName = Literal["train", "tune", "test"]


@dataclass(frozen=True)
class ArticleSplit:
    """Which articles each split may use. An article that is not listed is open to all three.

    Attributes:
        train: The titles that are only trained on.
        tune: The titles that are only tuned on.
        test: The titles that are only tested on.
    """

    train: tuple[str, ...] = ()
    tune: tuple[str, ...] = ()
    test: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        titles = [_normalize_title(title) for title in (*self.train, *self.tune, *self.test)]
        if len(set(titles)) < len(titles):
            raise ValueError(f"the article {max(titles, key=titles.count)!r} is listed twice")

    def filter_examples(self, split_name: SplitName, examples: Iterable[Example]) -> list[Example]:
        """Return the `examples` whose article is not listed in a split other than `split_name`."""
        excluded_titles = {
            _normalize_title(title)
            for name, titles in vars(self).items()
            if name != split_name
            for title in titles
        }
        return [example for example in examples if _normalize_title(example.title) not in excluded_titles]


def sample_examples(examples: Iterable[Example], size: int | None, seed: int) -> list[Example]:
    """Sample examples in a pseudorandom order that is independent of the input order.

    Args:
        examples: The examples to sample from.
        size: The maximum sample size, or `None` for all. A smaller sample is a prefix of a larger one.
        seed: The seed of the order.

    Returns:
        The sampled examples.
    """
    return sorted(examples, key=lambda example: compute_fingerprint(seed, example.id))[:size]


def _normalize_title(title: str) -> str:
    return " ".join(title.replace("_", " ").casefold().split())
