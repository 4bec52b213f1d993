"""Builds a training set, and its tuning part, from declared parts. Nothing in it overlaps the test data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import cycle, islice

from toughqa.data.leaks import LeakIndex
from toughqa.data.splits import ArticleSplit, SplitName, sample_examples
from toughqa.example import Example, Kind
from toughqa.utils.errors import InputError

HARDENING = "hardening"  # the `augment` that gives the rows of `toughqa harden`
_PHASE_TAG, _CONTINUATION = "training_phase", "continuation"

Sources = Mapping[str, Sequence[Example]]
Content = tuple[str, str]


@dataclass(frozen=True)
class MixturePart:
    """Rows of one source.

    Attributes:
        source: `NAME/SPLIT` from conf/source/, or a path under data/.
        kind: Takes only rows of this kind: `span`, `none`, `yes` or `no`.
        size: The number of rows.
        weight: Without a `size`, the part's share of the mixture's remaining rows.
        augment: An augmenter, a suite or `hardening`. The part holds the generated rows, not their sources.
        rate: The fraction of the words that the augmenter changes.
        wrong_by: A model. Only the generated rows that it answers wrongly are kept.
        tags: For each tag, the values that a row may have.
        repeat: Whether rows are reused if there are too few.
        leak: Whether test passages are allowed. The model is then marked as leaked.
        continuation: Whether the rows are trained on in a second phase, after those of the other parts.
    """

    source: str
    kind: Kind | None = None
    size: int | None = None
    weight: float = 1
    augment: str | None = None
    rate: float | None = None
    wrong_by: str | None = None
    tags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    repeat: bool = False
    leak: bool = False
    continuation: bool = False

    def __post_init__(self) -> None:
        if self.weight <= 0 or (self.size is not None and self.size <= 0):
            raise ValueError("a part's size and weight must be above 0")
        if not self.augment and (self.rate is not None or self.wrong_by):
            raise ValueError("a part's rate and wrong_by need an augment")

    def matches_tags(self, row: Example) -> bool:
        """Return whether `row` has one of the listed values for each of `tags`."""
        return all(row.tags.get(name) in values for name, values in self.tags.items())


Augment = Callable[[MixturePart, list[Example], int], Iterable[Example]]


@dataclass(frozen=True)
class Mixture:
    """A training or tuning set.

    Attributes:
        parts: What it is drawn from.
        size: The total number of rows. Without it, a part that has no size gives all its rows.
        seed: Decides which rows are drawn, and every generated edit.
        description: One line on the model, for the report.
    """

    parts: tuple[MixturePart, ...]
    size: int | None = None
    seed: int = 0
    description: str = ""

    @property
    def allows_leaks(self) -> bool:
        return any(part.leak for part in self.parts)


@dataclass(frozen=True)
class PartCount:
    """How many rows of a part were available, dropped by reason, used and repeated."""

    source: str
    available: int
    dropped: dict[str, int]
    used: int
    repeats: int = 0

    def __str__(self) -> str:
        dropped = "".join(f"; dropped {count:,} {reason}" for reason, count in self.dropped.items())
        repeats = f", and {self.repeats:,} repeats" if self.repeats else ""
        return f"{self.source}: uses {self.used:,} of {self.available:,} rows{repeats}{dropped}"


@dataclass(frozen=True)
class BuiltMixture:
    examples: list[Example]
    counts: list[PartCount]


def build_mixture(
    mixture: Mixture,
    sources: Sources,
    articles: ArticleSplit,
    held_out: Sequence[Example],
    split: SplitName = "train",
    augment: Augment = lambda part, rows, seed: rows,
    tuning: Sequence[Example] = (),
) -> BuiltMixture:
    """Draw the rows of a mixture, dropping each one that overlaps a held-out passage.

    Args:
        mixture: The parts and their sizes.
        sources: The rows of each source.
        articles: Which articles belong to which split.
        held_out: The test rows.
        split: The split of `articles` to draw from.
        augment: Generates the rows of a part that has an `augment`.
        tuning: Further held-out rows, which even a part with `leak` may not overlap.

    Returns:
        The rows, and the counts of each part.

    Raises:
        InputError: A part has too few usable rows, or the sizes do not add up.
    """
    if mixture.allows_leaks and split != "train":
        raise InputError("a tuning part cannot leak; remove the setting")
    indexes = {
        leak: LeakIndex(tuning if leak else [*held_out, *tuning])
        for leak in {part.leak for part in mixture.parts}
    }

    @cache
    def draw_pool(source: str, kind: Kind | None, leak: bool) -> tuple[list[Example], int, Counter[str]]:
        rows = [row for row in sources[source] if kind in (None, row.kind)]
        allowed = (replace(articles, test=()) if leak else articles).filter_examples(split, rows)
        dropped = Counter({"from held-out articles": len(rows) - len(allowed)})
        usable = _filter_usable_rows(allowed, indexes[leak], set(), dropped)
        return sample_examples(usable, None, mixture.seed), len(rows), dropped

    contents_by_phase: dict[bool, set[Content]] = {False: set(), True: set()}
    examples: list[Example] = []
    counts = []
    for part, size in zip(mixture.parts, _compute_part_sizes(mixture), strict=True):
        used_contents, index = contents_by_phase[part.continuation], indexes[part.leak]
        pool, available_count, dropped = draw_pool(part.source, part.kind, part.leak)
        dropped = dropped.copy()
        if used_contents and not part.augment:
            pool = list(_filter_usable_rows(pool, index, used_contents, dropped))
        # A question that is already in the mixture may be used again here, but is the last choice.
        if part.augment or part.continuation:
            used_source_ids = {row.source_id or row.id for row in examples if row.kind == "span"}
            pool = sorted(pool, key=lambda row: row.id in used_source_ids)
        candidates: Iterable[Example] = pool
        if part.augment:
            # A hardening repeats its few bundled passages on purpose, to keep their share of the rows.
            excluded = None if part.augment == HARDENING else used_contents
            candidates = _filter_usable_rows(augment(part, pool, mixture.seed), index, excluded, dropped)
        selected = list(islice(filter(part.matches_tags, candidates), size))
        repeats = list(islice(cycle(selected), size - len(selected))) if part.repeat and size else []
        name = f"{part.augment} of {part.source}" if part.augment else part.source
        count = PartCount(name, available_count, dict(+dropped), len(selected), len(repeats))
        if count.used + count.repeats < (1 if size is None else size):
            raise InputError(
                f"{count}; that is fewer than the {size or 1:,} asked for, so lower the size or weight"
            )
        used_contents.update(map(_normalize_content, selected))
        examples += (_tag_phase(row, part) for row in selected + repeats)
        counts.append(count)
    return BuiltMixture(examples, counts)


def split_phases(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Return the `examples` of a built mixture's first phase, and those of its continuation."""
    phases: tuple[list[Example], list[Example]] = [], []
    for row in examples:
        phases[row.tags.get(_PHASE_TAG) == _CONTINUATION].append(row)
    return phases


def _tag_phase(row: Example, part: MixturePart) -> Example:
    """`part` alone decides the phase, even if `row` came from another mixture's file and has the tag."""
    if part.continuation:
        return row.with_tags(**{_PHASE_TAG: _CONTINUATION})
    return row.with_tags(**{_PHASE_TAG: "first"}) if row.tags.get(_PHASE_TAG) == _CONTINUATION else row


def _filter_usable_rows(
    rows: Iterable[Example], held_out: LeakIndex, used_contents: set[Content] | None, dropped: Counter[str]
) -> Iterator[Example]:
    """Yield the `rows` that may be trained on, and count the others in `dropped`, by reason.

    Duplicates stay if `used_contents` is `None`.
    """
    seen: set[Content] = set()
    for row in rows:
        if held_out.overlaps(row):
            dropped["overlapping held-out passages"] += 1
        elif row.kind == "span" and not row.located_answers:
            dropped["with no answer in the passage"] += 1
        elif used_contents is None:
            yield row
        elif (content := _normalize_content(row)) in used_contents or content in seen:
            dropped["duplicates"] += 1
        else:
            seen.add(content)
            yield row


def _compute_part_sizes(mixture: Mixture) -> list[int | None]:
    sizes = [part.size for part in mixture.parts]
    if mixture.size is None:
        return sizes
    remaining_size = mixture.size - sum(size or 0 for size in sizes)
    weight = sum(part.weight for part in mixture.parts if part.size is None)
    if remaining_size < 0 or (remaining_size > 0 and mixture.parts and not weight):
        raise InputError(
            f"the parts' sizes do not add up to the mixture's {mixture.size:,}; change or remove it"
        )
    for index_in_parts, part in enumerate(mixture.parts):
        if part.size is None:
            sizes[index_in_parts] = size = round(remaining_size * part.weight / weight)
            remaining_size, weight = remaining_size - size, weight - part.weight
    return sizes


def _normalize_content(example: Example) -> Content:
    question, context = (" ".join(text.casefold().split()) for text in (example.question, example.context))
    return question, context
