"""Finds the generators: the built-in ones, those of installed plugins, and one that a user names."""

import importlib
import pkgutil
from functools import cache

from toughqa import suites
from toughqa.suites import perturbations
from toughqa.suites.generator import Generator
from toughqa.suites.guard import guard_generator
from toughqa.suites.optional import attack_edits, competing_facts, noise, passages
from toughqa.suites.suite import ATTACK, ORIGINAL
from toughqa.suites.templates.loading import CHECKLIST_GENERATORS
from toughqa.utils.errors import InputError
from toughqa.utils.imports import import_object, list_suite_plugins


@cache
def discover_generators() -> dict[str, Generator]:
    """Return the built-in and the plugins' generators by name, in the order of a report.

    Raises:
        InputError: A plugin cannot be loaded, or reuses another suite's name.
    """
    generators = {generator.name: generator for generator in list_built_in_generators()}
    for entry_point in list_suite_plugins():
        generator = import_generator(entry_point.value)
        if generator.name in (ORIGINAL, ATTACK, *generators):
            raise InputError(
                f"{entry_point.value}: the suite name {generator.name!r} is taken; give the plugin's "
                "@suite another name, or uninstall it"
            )
        generators[generator.name] = generator
    return {g.name: g for g in sorted(generators.values(), key=lambda g: (g.expectation == "new", g.family))}


def find_generator(name: str) -> Generator:
    """Return the discovered or optional generator `name`, or raise `InputError` with the known names."""
    generators = list_optional_generators() | discover_generators()
    if name not in generators:
        raise InputError(f"there is no suite named {name!r}; choose from {', '.join(generators)}")
    return generators[name]


def list_optional_generators() -> dict[str, Generator]:
    """Return, by name, the built-in generators that run only when they are named."""
    generators = (
        *(
            competing_facts.GENERATOR,
            competing_facts.ADDED_FACT_GENERATOR,
            attack_edits.apply_random_attack_edit,
        ),
        *(noise.add_ocr_errors, noise.break_lines, noise.add_disfluency, *passages.GENERATORS),
    )
    return {generator.name: generator for generator in generators}


def import_generator(path: str) -> Generator:
    """Import a user's suite.

    Args:
        path: `module.function`, where the function is decorated with `suite`.

    Returns:
        Its generator, which reports an exception in the function, or an invalid row, as `InputError`.

    Raises:
        InputError: It cannot be imported, or is not decorated.
    """
    generator = import_object(path)
    if not isinstance(generator, Generator):
        raise InputError(f"python:{path}: is not a suite; decorate it with toughqa.suites.generator.suite")
    return guard_generator(generator)


@cache
def list_built_in_generators() -> list[Generator]:
    """Return the generators in the files of `perturbations` and of this package, and the CheckList ones."""
    names = (
        module.name
        for package in (perturbations, suites)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    )
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    return [*(value for value in values if isinstance(value, Generator)), *CHECKLIST_GENERATORS]
