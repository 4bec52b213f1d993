"""Checks a user's suite as it runs, since no test of toughqa covers it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import get_args

from toughqa.example import BrokenAnswerError, Example
from toughqa.suites.generator import Expectation, Generator
from toughqa.utils.errors import InputError


def guard_generator(generator: Generator) -> Generator:
    """Return a copy of `generator` that raises `InputError` for an exception or an invalid row.

    Raises:
        InputError: Its name is no valid file name, or its expectation is unknown.
    """
    if not re.fullmatch(r"\w[\w.-]*", generator.name):
        raise InputError(f"suite {generator.name!r}: use only letters, digits, _, . and - in its name")
    if generator.expectation not in get_args(Expectation):
        choices = ", ".join(get_args(Expectation))
        raise InputError(
            f"suite {generator.name}: the expectation is {generator.expectation!r}; choose from {choices}"
        )

    def rewrite(example: Example, rng: Random) -> Iterable[Example]:
        location = f"suite {generator.name}, question {example.id}"
        try:
            rows = list(generator.rewrite(example, rng))
        except BrokenAnswerError:  # skips the example, as in a built-in suite
            raise
        except Exception as error:
            raise InputError(f"{location}: raised {error!r}; fix the function") from error
        for row in rows:
            if not isinstance(row, Example):
                raise InputError(f"{location}: yielded a {type(row).__name__}; yield an Example")
            if not all(isinstance(text, str) for text in (row.question, row.context, *row.tags.values())):
                raise InputError(f"{location}: a question, passage or tag is not a string; convert it")
            if (row.kind == "span") != bool(row.answers):
                raise InputError(f"{location}: only the kind 'span' has answers; use Example.with_kind")
            if any(row.context[a.start : a.end] != a.text for a in row.located_answers):
                raise InputError(
                    f"{location}: an answer is not at its offset; change the passage with Example.edit"
                )
        return rows

    return replace(generator, rewrite=rewrite)
