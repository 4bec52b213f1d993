"""Informal texts and very short ones, with questions, all model-written and model-labelled.

A repair on formal text makes a model distrust a blunt sentence that repeats the question, which is how
reviews and posts state their facts. These rows keep that behavior in training, and show its loss in the gate.
"""

from functools import cache
from pathlib import Path

from toughqa.data.formats.reading import read_examples
from toughqa.data.passage_split import PassageSplit
from toughqa.example import Example
from toughqa.suites.suite import SuiteCard

EVERYDAY_CARD = SuiteCard(
    "everyday_text", "Other domains", "Model-written reviews, posts and messages, with none of your text."
)


@cache
def load_everyday_split() -> PassageSplit:
    """Return the rows. Each passage's title names its split."""
    rows_by_split: dict[str, list[Example]] = {name: [] for name in PassageSplit._fields}
    for row in read_examples(Path(__file__).with_name("everyday.json")):
        rows_by_split[row.title].append(row)
    return PassageSplit(**rows_by_split)


@cache
def load_short_passages() -> list[Example]:
    """Return training rows of one to three plain sentences, which a repair would otherwise distrust too."""
    return read_examples(Path(__file__).with_name("short_passages.json"))
