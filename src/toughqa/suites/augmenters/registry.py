"""Look up an augmenter by name, and apply it to training examples."""

from collections.abc import Iterator, Sequence
from itertools import batched, chain, islice
from typing import get_args

from toughqa.example import Example, Kind
from toughqa.models.reader import Reader
from toughqa.scoring.free_text import select_scorer
from toughqa.suites.augmenters import eda
from toughqa.suites.augmenters.statements import STATEMENT_GENERATOR
from toughqa.suites.augmenters.word_dropout import drop_question_words
from toughqa.suites.generator import Generator
from toughqa.suites.registry import discover_generators, list_built_in_generators, list_optional_generators
from toughqa.suites.selection import load_generator
from toughqa.suites.suite import is_template_file
from toughqa.suites.workers import run_tasks
from toughqa.utils.errors import InputError

# Name -> (function, default rate). The name is part of every row id and random seed.
METHODS = {
    "eda": (eda.apply_random_operation, 0.01),
    "synonym": (eda.replace_synonyms, 0.01),
    "insert": (eda.insert_synonyms, 0.01),
    "swap": (eda.swap_words, 0.01),
    "delete": (eda.delete_words, 0.01),
    "word_dropout": (drop_question_words, 0.1),
}
_CHUNK_SIZE = 50  # sources in one task
_READER_BATCH_SIZE = 256  # rows per `Reader.answer` call


def load_augmenter(name: str, rate: float | None = None) -> Generator:
    """Return the generator for an augmentation method.

    Args:
        name: A key of `METHODS`, `statements`, a suite name, `python:module.function` or a template file.
        rate: Edits per word, in (0, 1], for one of `METHODS` only. None selects the method's default.

    Returns:
        A generator of augmented rows.

    Raises:
        InputError: `name` is unknown or cannot be loaded, or `rate` is out of range or does not apply.
    """
    if name in METHODS:
        method, default_rate = METHODS[name]
        effective_rate = default_rate if rate is None else rate
        if not 0 < effective_rate <= 1:
            raise InputError(
                f"{name}: rate is {rate}; it must be a fraction of the words, above 0 and at most 1"
            )
        return Generator(
            name,
            "",
            "",
            "stays",
            lambda row, rng: [method(row, rng, effective_rate)],
            # The dropped word may be what makes a question unanswerable, or a statement false.
            ("span", "yes") if method is drop_question_words else get_args(Kind),
            needs_english=True,
        )
    if name not in (STATEMENT_GENERATOR.name, *discover_generators(), *list_optional_generators()) and not (
        is_template_file(name) or name.startswith("python:")
    ):
        method_names = ", ".join([*METHODS, STATEMENT_GENERATOR.name])
        raise InputError(f"there is no method named {name!r}; choose from {method_names}, or a suite")
    if rate is not None:
        raise InputError(f"{name}: a suite has no rate; omit the rate option")
    return STATEMENT_GENERATOR if name == STATEMENT_GENERATOR.name else load_generator(name)


def augment_examples(
    examples: Sequence[Example], generator: Generator, seed: int, wrong_by: Reader | None = None
) -> Iterator[Example]:
    """Generate augmented rows lazily.

    Args:
        examples: The source examples.
        generator: The augmenter, from `load_augmenter`.
        seed: The random seed.
        wrong_by: If given, keep only the rows on which this reader scores below 50 F1.

    Yields:
        The generated rows, without the source examples.
    """
    rows: Iterator[Example]
    if generator in (STATEMENT_GENERATOR, *list_built_in_generators()):  # a user's may have side effects
        tasks = ((generator.name, chunk, seed) for chunk in batched(examples, _CHUNK_SIZE, strict=False))
        rows = chain.from_iterable(run_tasks(_generate_chunk, tasks))
    else:
        generator = generator.with_pool(examples)
        rows = (row for example in examples for row in generator.generate_rows(example, seed))
    if not wrong_by:
        yield from rows
        return
    scorer = select_scorer(bool(wrong_by.card.prompt))
    while batch := list(islice(rows, _READER_BATCH_SIZE)):
        for row, prediction in zip(batch, wrong_by.answer_questions(batch), strict=True):
            if prediction.text is not None and scorer(row, prediction.text).is_failure:
                yield row


def _generate_chunk(name: str, sources: Sequence[Example], seed: int) -> list[Example]:
    return load_augmenter(name).generate_from_sources(sources, seed).rows
