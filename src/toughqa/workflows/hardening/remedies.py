"""The weaknesses that hardening has a remedy for. Each remedy is a suite, whose rows are trained on."""

from collections.abc import Iterable, Sequence

from toughqa.suites.generator import Generator
from toughqa.suites.optional.competing_facts import ADDED_FACT_GENERATOR
from toughqa.suites.selection import load_generator
from toughqa.suites.suite import DISTRACTOR_FAMILY, Suite
from toughqa.utils.errors import InputError
from toughqa.workflows.hardening.everyday import EVERYDAY_CARD

COMPETING_FACT = "competing_fact"
_BUILT_IN_REMEDIES = (
    COMPETING_FACT,
    "attack_edits",
    "typos",
    "paraphrase",
    "imperative",
    "letter_case",
    "punctuation",
)


def select_remedies(names: Iterable[str] | None) -> list[Generator]:
    """Return the generators of the suites `names`, or every built-in remedy for `None`.

    Raises:
        InputError: A suite is unknown, or its answers are not spans.
    """
    remedies = list(map(load_generator, _BUILT_IN_REMEDIES if names is None else names))
    for remedy in remedies:
        if remedy.expectation == "disappears" or remedy.family == "True/false":
            raise InputError(
                f"--remedy {remedy.name}: its answers are not spans, and hardening keeps the decoding policy"
            )
    return remedies


def list_related_suites(remedies: Iterable[str], suites: Sequence[Suite]) -> frozenset[str]:
    """Return the names of the `suites` that `remedies` train on. All distractors count as related.

    So do the everyday text and the added facts, which every hardening trains on.
    """
    distractors = {each.card.name for each in suites if each.card.family == DISTRACTOR_FAMILY}
    names = frozenset([*remedies, EVERYDAY_CARD.name, ADDED_FACT_GENERATOR.name])
    return names | distractors if names & distractors else names
