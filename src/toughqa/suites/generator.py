"""The definition of a generated suite, and the `suite` decorator that creates one."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random
from typing import Literal, Self

from toughqa.example import NOT_IN_PASSAGE, BrokenAnswerError, Example, Kind
from toughqa.nlp.analysis.language import is_english
from toughqa.nlp.lexicon.addresses import has_modified_address
from toughqa.scoring.metrics import select_tokenizer

Expectation = Literal["stays", "changes", "disappears", "new"]
Rewrite = Callable[[Example, Random], Iterable[Example]]


@dataclass
class GenerationResult:
    """The `rows` from `source_count` sources, of which `covered_count` gave at least one."""

    rows: list[Example] = field(default_factory=list)
    source_count: int = 0
    covered_count: int = 0

    def add_source(self, rows: Sequence[Example]) -> None:
        """Count one more source, and append the `rows` that it gave."""
        self.rows += rows
        self.source_count += 1
        self.covered_count += bool(rows)

    def is_complete(self, limit: int | None) -> bool:
        """Return whether there are at least `limit` rows. `None` is no limit."""
        return limit is not None and len(self.rows) >= limit

    @property
    def coverage(self) -> float:
        return self.covered_count / self.source_count if self.source_count else 0.0


@dataclass(frozen=True)
class Generator:
    """`expectation` says what happens to the source's answer. `new` rows do not depend on their source."""

    name: str
    description: str
    family: str
    expectation: Expectation
    rewrite: Rewrite
    source_kinds: tuple[Kind, ...] = ("span",)
    needs_english: bool = False
    create_rewrite: Callable[[Sequence[Example]], Rewrite] | None = None

    @classmethod
    def from_pool_function(
        cls,
        name: str,
        description: str,
        family: str,
        expectation: Expectation,
        create_rewrite: Callable[[Sequence[Example]], Rewrite],
    ) -> Self:
        """Return a generator for English whose `create_rewrite` gets the other rows from `with_pool`."""

        def rewrite_alone(example: Example, rng: Random) -> Iterable[Example]:
            return create_rewrite([example])(example, rng)

        return cls(name, description, family, expectation, rewrite_alone, ("span",), True, create_rewrite)

    def with_pool(self, pool: Sequence[Example]) -> Self:
        """Return a copy that draws on the rows of `pool`, if it uses other rows at all."""
        return replace(self, rewrite=self.create_rewrite(pool)) if self.create_rewrite else self

    def generate_rows(self, source: Example, seed: int = 0) -> list[Example]:
        """Return the rows for `source`. They depend only on it, `seed` and any pool."""
        located = replace(source, answers=source.located_answers)
        is_usable = source.kind in self.source_kinds and (source.kind != "span" or located.answers)
        if (self.expectation != "new" and not is_usable) or (self.needs_english and not is_english(source)):
            return []
        try:
            rows = list(self.rewrite(located, Random(f"{seed}/{self.name}/{source.id}")))
        except BrokenAnswerError:
            return []
        if any(map(_has_conflicting_answers, rows)):
            return []
        rows = [row for row in rows if (row.question, row.context) != (source.question, source.context)]
        if self.expectation != "new":
            if any(_changes_addresses(source, row) for row in rows):
                return []
            rows = [_restore_aliases(row, source) for row in rows]
        return [self._link_to_source(row, source, number) for number, row in enumerate(rows)]

    def generate_from_sources(
        self, sources: Iterable[Example], seed: int = 0, limit: int | None = None
    ) -> GenerationResult:
        """Generate rows from `sources` in order, with `seed`, until there are at least `limit`."""
        result = GenerationResult()
        for source in sources:
            if result.is_complete(limit):
                break
            result.add_source(self.generate_rows(source, seed))
        return result

    def _link_to_source(self, row: Example, source: Example, number: int) -> Example:
        linked_row = row.derive_from(source, f"{source.id}:{self.name}:{number}", self.name)
        return replace(linked_row, source_passage=row.passage_id) if self.expectation == "new" else linked_row


def _changes_addresses(source: Example, row: Example) -> bool:
    """The texts are joined, since a generator may move an address from one to the other."""
    return has_modified_address(f"{source.question}\n{source.context}", f"{row.question}\n{row.context}")


def _restore_aliases(row: Example, source: Example) -> Example:
    """Keep the accepted answers that are not in the passage, if the located ones are unchanged."""
    texts = [answer.text for answer in source.located_answers]
    if not texts or [answer.text for answer in row.answers] != texts:
        return row
    return row.with_answers(
        *row.answers, *(answer for answer in source.answers if answer.start == NOT_IN_PASSAGE)
    )


def _has_conflicting_answers(row: Example) -> bool:
    """Where two answers share no word, the labellers disagreed, and one is often wrong."""
    token_sets = [
        set(select_tokenizer(row.context)(text)) for text in {answer.text for answer in row.answers}
    ]
    return any(not one & other for one, other in combinations(token_sets, 2))


def suite(
    family: str, expectation: Expectation, needs_english: bool = False, *, name: str | None = None
) -> Callable[[Rewrite], Generator]:
    """Return a decorator that makes a suite of a function.

    The function takes an `Example` and a seeded `random.Random`, and yields changed copies, or nothing to
    skip the example. The first paragraph of its docstring is the suite's description.

    Args:
        family: The heading under which the report groups the suite.
        expectation: What happens to the answer: it `stays`, `changes` or `disappears`, or the row is `new`.
        needs_english: Whether to skip examples in other languages.
        name: The suite's name, which is part of every row id and random seed. The default is the function's
            name.

    Returns:
        The decorator.
    """

    def decorate(rewrite: Rewrite) -> Generator:
        description = " ".join((inspect.getdoc(rewrite) or "").split("\n\n")[0].split())
        return Generator(
            name or rewrite.__name__, description, family, expectation, rewrite, needs_english=needs_english
        )

    return decorate
