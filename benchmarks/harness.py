"""Shared benchmark utilities. They import toughqa lazily, so a baseline process does not load it."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

CONF = Path(__file__).parents[1] / "conf"


def time_call(function, *arguments):
    """Call `function` with `arguments`, and return the elapsed seconds and its result."""
    start_time = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start_time, result


def run_in_subprocess(function, *arguments):
    """Call `function` with `arguments` in a new process, and return its result.

    This keeps one measurement from benefiting from the imports and caches of another.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def generate_distinct_copies(rows):
    """Yield `rows` endlessly, with a distinct id and passage in each repetition."""
    for copy_index in count():
        yield from (replace(row.append(f"Copy {copy_index}."), id=f"{row.id}-{copy_index}") for row in rows)


def load_settings(settings_class, name):
    """Parse conf/`name`.yaml and return it as a `settings_class`."""
    from toughqa.data.validation import parse_settings, read_yaml

    return parse_settings(settings_class, read_yaml(CONF / f"{name}.yaml"), name)


def fetch_public_split(name, article_split=None):
    """Return the examples of the split `name`, such as `squad/train`, fetched as in the study.

    `article_split` (train, tune or test) restricts them to that split's articles.
    """
    from toughqa.data.sources import Source, fetch_split
    from toughqa.data.splits import ArticleSplit

    source, split = name.split("/")
    examples, _ = fetch_split(source, load_settings(Source, f"source/{source}"), split, partial_ok=True)
    return (
        load_settings(ArticleSplit, "articles/squad").filter_examples(article_split, examples)
        if article_split
        else examples
    )


def train_encoder(encoder, recipe, examples, tuning, seed):
    """Train `encoder` on `examples` with `recipe`, `tuning` and `seed`, and return the checkpoint."""
    from toughqa.models.extractive.checkpoint import load_encoder
    from toughqa.training.train import train

    checkpoint = load_encoder(encoder.name, encoder.revision, seed)
    train(checkpoint, examples, recipe, tuning=tuning, seed=seed)
    return checkpoint


def score_spans(examples, spans, policy):
    """Return the scores of the answers that `policy` selects from the `spans` of `examples`."""
    from toughqa.scoring.summary import Scores

    pairs = zip(examples, spans, strict=True)
    answers = {example.id: policy.select_answer(example.context, span)[0] for example, span in pairs}
    return Scores.from_answers(examples, [answers])
