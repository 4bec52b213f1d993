"""Selects the generators of a study or an audit, and builds their suites."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from toughqa.data.rows import fingerprint_examples
from toughqa.data.splits import sample_examples
from toughqa.example import Example
from toughqa.nlp.analysis.language import is_english
from toughqa.suites.cache import fingerprint_generator_code, run_generators
from toughqa.suites.generator import Generator
from toughqa.suites.registry import discover_generators, find_generator, import_generator
from toughqa.suites.suite import ORIGINAL, Suite, SuiteCard, is_template_file
from toughqa.suites.templates.loading import load_templates
from toughqa.utils.cache import CacheStore
from toughqa.utils.hashing import compute_fingerprint

_LANGUAGE_SAMPLE_SIZE = 1000


def load_generator(name: str) -> Generator:
    """Return the generator for `name`: a suite's name, a YAML file of templates or `python:module.function`.

    Raises:
        InputError: There is no such suite, or it cannot be loaded.
    """
    if name.startswith("python:"):
        return import_generator(name.removeprefix("python:"))
    return load_templates(Path(name)) if is_template_file(name) else find_generator(name)


def select_generators(names: Iterable[str] | None) -> list[Generator]:
    """Load the generators for `names`, or all for `None`. `original` may be listed, and has none."""
    if names is None:
        return list(discover_generators().values())
    return [load_generator(name) for name in dict.fromkeys(names) if name != ORIGINAL]


def build_generated_suites(
    generators: Sequence[Generator], pool: Sequence[Example], size: int | None, seed: int
) -> list[Suite]:
    """Build a suite with each generator that gives any row.

    All draw from one shuffled order, so that they share source questions with the sampled originals.

    Args:
        generators: The suites to build.
        pool: The source questions.
        size: The number of rows at which a suite is complete, or `None` for no limit.
        seed: Decides the order and every edit.

    Returns:
        The suites.
    """
    order = sample_examples(pool, None, seed)
    suites = []
    for generator, result in zip(generators, run_generators(generators, order, seed, size), strict=True):
        if not result.rows:
            continue
        card = SuiteCard(generator.name, generator.family, generator.description, coverage=result.coverage)
        suites.append(Suite.from_examples(card, result.rows, [] if generator.expectation == "new" else order))
    return suites


def describe_omissions(
    generators: Sequence[Generator], suites: Sequence[Suite], pool: Sequence[Example]
) -> list[str]:
    """Return notes on the `generators` that gave none of `suites`, and on non-English rows in `pool`."""
    foreign_share = _estimate_foreign_share(pool) if any(g.needs_english for g in generators) else 0
    names_by_reason = defaultdict(list)
    for generator in generators:
        if all(suite.card.name != generator.name for suite in suites):
            is_foreign = generator.needs_english and foreign_share > 0.5
            reason = "they need English questions" if is_foreign else "no question suits them"
            names_by_reason[reason].append(generator.name)
    notes = [
        f"Suites left out, since {reason}: {', '.join(names)}." for reason, names in names_by_reason.items()
    ]
    if 0.01 <= foreign_share < 1:
        notes.append(
            f"About {foreign_share:.0%} of the questions are not in English, so most suites skip them."
        )
    return notes


def _estimate_foreign_share(pool: Sequence[Example]) -> float:
    """Return the fraction of a sample of `pool` that is not in English. It is cached like the suites."""
    sample, store = sample_examples(pool, _LANGUAGE_SAMPLE_SIZE, 0), CacheStore("languages")
    key = compute_fingerprint(fingerprint_examples(sample), fingerprint_generator_code())
    if not (stored := store.get_values([key])):
        stored = {key: sum(not is_english(example) for example in sample) / max(len(sample), 1)}
        store.put_values(stored)
    return float(stored[key])
