"""A built suite: its rows, their source questions, and how it is scored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from toughqa.example import Example
from toughqa.utils.errors import InputError

ORIGINAL = "original"
ATTACK = "attack"  # built with the model in the loop, so only an audit that names it has it
TUNING, ROBUST_TUNING = "tune", "tune_robust"  # sweeps are judged by these; a study's report omits them
UNCHANGED_FAMILY, DISTRACTOR_FAMILY = "Unchanged questions", "Distractors"
TEMPLATE_FAMILY = "CheckList"  # its rows use none of the user's text
_DISTRACTOR_KEYWORDS = ("distractor", "addsent", "addonesent")
DEFAULT_BUDGET = 50  # queries for each attacked question
DEFAULT_ATTACK_LIMIT = 300  # questions of the attack command
DEFAULT_MAX_REGRESSION = 2.0  # F1 points that hardening may cost a suite
DEFAULT_LIMIT = 120  # rows in each generated suite of an audit
DEFAULT_ORIGINAL_LIMIT = 1000  # enough for a gate to catch a regression of 10 points


@dataclass(frozen=True)
class SuiteCard:
    """`counterpart` is the suite that keeps a constant answer from winning this one.

    With `worst_case`, each source question scores as its worst copy does.
    """

    name: str
    family: str
    description: str = ""
    counterpart: str | None = None
    worst_case: bool = False
    coverage: float | None = None

    @property
    def summary_family(self) -> str:
        """The family in a summary, where `original` stands alone and all distractor suites are together."""
        if self.name == ORIGINAL:
            return UNCHANGED_FAMILY
        return DISTRACTOR_FAMILY if any(word in self.name for word in _DISTRACTOR_KEYWORDS) else self.family


ORIGINAL_CARD = SuiteCard(ORIGINAL, "Your data", "The questions, unchanged.")


@dataclass(frozen=True)
class Suite:
    """A suite's rows, with the `sources` that they are compared with."""

    card: SuiteCard
    examples: Sequence[Example]
    sources: Sequence[Example] = field(default_factory=tuple)

    @classmethod
    def from_examples(
        cls, card: SuiteCard, examples: Sequence[Example], candidates: Iterable[Example]
    ) -> Suite:
        """Return the suite of `card` and `examples`, with those `candidates` that are a row's source."""
        source_ids = {example.source_id for example in examples}
        return cls(card, examples, [example for example in candidates if example.id in source_ids])

    @property
    def inputs(self) -> list[Example]:
        """Every distinct row and source, which a reader must answer."""
        return list({example.id: example for example in (*self.sources, *self.examples)}.values())

    def list_source_pairs(self) -> list[tuple[Example, Example]]:
        """Return (source, row) for each row. An unchanged row is its own source."""
        by_id = {source.id: source for source in self.sources}
        return [(by_id.get(example.source_id, example), example) for example in self.examples]


def is_template_file(name: str) -> bool:
    """Return whether the suite `name` is the path of a YAML file."""
    return name.lower().endswith((".yaml", ".yml"))


def require_distinct_names(suites: Sequence[Suite]) -> None:
    """Raise `InputError` if two of `suites` have the same name."""
    names = [suite.card.name for suite in suites]
    if len(set(names)) < len(names):
        raise InputError(f"two suites are named {max(names, key=names.count)!r}; rename one")
