"""Draws the rows of a hardening, for `harden` and for a study: edited by a remedy, or there to limit harm."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import batched, chain, islice, starmap, takewhile
from operator import eq
from random import Random

from toughqa.example import Edit, Example
from toughqa.models.extractive.policy import Policy
from toughqa.nlp.analysis.evidence import find_evidence_sentence
from toughqa.nlp.analysis.language import is_english
from toughqa.suites.generator import Generator
from toughqa.suites.optional.competing_facts import MAX_POOL_SIZE, CompetingFacts
from toughqa.suites.workers import run_tasks
from toughqa.training.anchor_tags import HIDDEN_TEXT_TAG, LABEL_TAG, anchor_example
from toughqa.training.crops import crop_passage
from toughqa.workflows.hardening.everyday import load_everyday_split, load_short_passages
from toughqa.workflows.hardening.remedies import COMPETING_FACT, select_remedies

# The anchors of each role, as fractions of all rows.
_SHARES = {"clean": 0.06, "everyday": 0.25, "short": 0.19, "added_fact": 0.09}
_ABSTAINING_SHARES = {"clean": 0.04, "everyday": 0.14, "short": 0.1, "added_fact": 0.05, "unanswerable": 0.32}
_NO_TEACHER_SHARES = {"clean": 0.07, "everyday": 0.22, "added_fact": 0.07, "unanswerable": 0.09}
# Not "short", whose labels would teach what the CheckList suites test.
_LABELLED_ROLES = ("clean", "everyday", "added_fact")
_EVERYDAY_REPAIR_SHARE = 0.2  # of the edited rows
_COMPETING_FACT_WEIGHT = 12  # any other remedy has 1: its edit is easier to learn
_MAX_ATTEMPTS_PER_ROW = 20


class RowSampler:
    """Each draw goes through `examples` in a new order, and repeats them with new edits if there are few.

    Each row has a label, and a `role` tag. `policy` is the teacher's, or `None` without a teacher.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        remedies: Sequence[Generator],
        policy: Policy | None,
        crop: Callable[[Example], Example] = crop_passage,
    ) -> None:
        self._examples, self._everyday, self._remedies = examples, load_everyday_split().train, remedies
        self._facts, self._crop = CompetingFacts(examples), crop
        self._shares = _SHARES if policy else _NO_TEACHER_SHARES
        self._labelled_roles: Sequence[str] = _LABELLED_ROLES
        if policy and "none" in policy.kinds:  # a label would teach it to answer where it is unsure
            self._shares, self._labelled_roles = _ABSTAINING_SHARES, ()

    def draw_anchors(self, row_count: int, seed: str) -> list[Example]:
        """Return the unedited part of `row_count` training rows, as `seed` decides."""
        rng = Random(f"{seed}/anchors")
        crops = map(self._crop, _generate_rows(self._examples, rng))
        rows_by_role = {
            "clean": crops,
            "everyday": _generate_rows(self._everyday, rng),
            "short": _generate_rows(load_short_passages(), rng),
            "added_fact": (self._ask_about_added_fact(crop, rng) for crop in crops),
            "unanswerable": (self._make_unanswerable(crop, rng) for crop in crops),
        }
        anchors = []
        for role, share in self._shares.items():
            for row in islice(rows_by_role[role], round(share * row_count)):
                uses_label = role in self._labelled_roles and row.kind == "span"
                anchors.append(anchor_example(row, uses_label=uses_label).with_tags(role=role))
        return anchors

    def draw_repairs(self, row_count: int, seed: str) -> list[Example]:
        """Return `row_count` rows of the remedies, as `seed` decides, or fewer if they skip too many."""
        rng = Random(f"{seed}/repairs")
        weights = [_COMPETING_FACT_WEIGHT if each.name == COMPETING_FACT else 1 for each in self._remedies]
        own, everyday = (_generate_rows(rows, rng) for rows in (self._examples, self._everyday))
        crops = (
            self._crop(next(everyday if rng.random() < _EVERYDAY_REPAIR_SHARE else own))
            for _ in range(_MAX_ATTEMPTS_PER_ROW * row_count)
        )
        rows = (
            _hide_insertion(row, crop).with_tags(role="repair")
            for crop in crops
            for row in rng.choices(self._remedies, weights)[0].generate_rows(crop, rng.getrandbits(32))[:1]
            if row.kind == "span"
        )
        return list(islice(rows, row_count))

    def _ask_about_added_fact(self, crop: Example, rng: Random) -> Example:
        """Without such rows, a model learns to reject every sentence that looks generated.

        So ungrammatical sentences are included, as they are in the repairs.
        """
        fact = self._facts.generate_fact(crop, rng) if crop.located_answers and is_english(crop) else None
        return fact.fact_row if fact else crop

    def _make_unanswerable(self, crop: Example, rng: Random) -> Example:
        """Change the question or drop the evidence. Unlike in a suite, an answer may be left by chance."""
        can_swap = crop.located_answers and is_english(crop)
        if can_swap and rng.random() < 0.7 and (question := self._facts.swap_words(crop, rng)):
            return crop.with_question(question).with_kind("none")
        evidence = find_evidence_sentence(crop) if crop.located_answers else None
        if evidence and evidence.text != crop.context.strip():
            return crop.with_kind("none").edit(Edit(evidence.start, evidence.end, ""))
        return crop.with_question(rng.choice(self._examples).question).with_kind("none")


def generate_hardening_rows(examples: Sequence[Example], seed: int, has_teacher: bool) -> Iterator[Example]:
    """Yield the rows that `harden` would draw from `examples` with `seed`, anchored if `has_teacher`.

    Their passages are whole, since a study's recipe decides which steps read crops.
    """
    pools = enumerate(batched(examples, MAX_POOL_SIZE, strict=False))
    tasks = ((pool, f"{seed}/{index}", has_teacher) for index, pool in pools)
    return chain.from_iterable(run_tasks(_draw_from_pool, tasks))


def _draw_from_pool(pool: Sequence[Example], seed: str, has_teacher: bool) -> list[Example]:
    remedies = [remedy.with_pool(pool) for remedy in select_remedies(None)]
    sampler = RowSampler(pool, remedies, Policy() if has_teacher else None, lambda row: row)
    rows = sampler.draw_anchors(len(pool), seed)
    rows += sampler.draw_repairs(len(pool) - len(rows), seed)
    Random(seed).shuffle(rows)
    kept_tags = ("role", HIDDEN_TEXT_TAG, LABEL_TAG) if has_teacher else ("role",)
    return [
        replace(row, tags={name: row.tags[name] for name in kept_tags if name in row.tags}) for row in rows
    ]


def _generate_rows(examples: Sequence[Example], rng: Random) -> Iterator[Example]:
    while True:
        yield from rng.sample(examples, len(examples))


def _hide_insertion(row: Example, source: Example) -> Example:
    """If `row` is `source` with text inserted, the teacher answers it without that text."""
    characters = zip(reversed(row.context), reversed(source.context), strict=False)
    start = len(source.context) - sum(takewhile(bool, starmap(eq, characters)))
    inserted_length = len(row.context) - len(source.context)
    if (
        inserted_length > 0
        and row.context.startswith(source.context[:start])
        and row.question == source.question
    ):
        return anchor_example(row, row.context[start : start + inserted_length], uses_label=True)
    return row
