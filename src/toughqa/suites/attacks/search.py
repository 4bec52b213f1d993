"""Searches each question's edits, guided by a surrogate. A round sends one query per unbroken question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import batched
from random import Random

from tqdm import trange

from toughqa.example import Example
from toughqa.models.reader import Prediction, Reader
from toughqa.scoring.metrics import Scorer, score_answer
from toughqa.suites.attacks.edits import FEATURE_PRIORS, Choice, EditSpace
from toughqa.suites.attacks.surrogate import Surrogate

_DRAW_COUNT = 200  # for each query. If none is new, the question's edits count as exhausted
_EXPLORATION_PROBABILITY = 0.25  # of a uniform draw after the first query, since a prior may be wrong
_DOUBT_WEIGHT = 0.5  # the harm of a correct answer with no probability left, where a failure has 1
_MIN_BATCH_SIZE, _MAX_FITS_PER_ROUND = 16, 20


@dataclass
class AttackTrace:
    """The search on one question.

    Attributes:
        source: The unedited question.
        clean_f1: The model's F1 on it, from 0 to 1, or `None` without a reply.
        was_correct: Whether that answer was no failure. Only then is the question attacked.
        worst_row: The edit with the worst answer, or `source` if none was as bad as its own. If no edit got a
            reply, it is the last edit, so that the suite counts a missing reply.
        f1_by_query: After each query, the lowest F1 of any edit so far, or `clean_f1` if that is lower.
        is_broken: Whether the last query's answer was a failure.
        missing_count: The queries that got no reply.
    """

    source: Example
    clean_f1: float | None
    was_correct: bool
    worst_row: Example
    f1_by_query: list[float] = field(default_factory=list)
    is_broken: bool = False
    missing_count: int = 0

    @property
    def is_unanswered(self) -> bool:
        """Whether edits were queried, and none got a reply."""
        return 0 < self.missing_count == len(self.f1_by_query)


class _QuestionSearch:
    """Proposes one question's candidates. Without `surrogate`, each is an independent uniform draw."""

    def __init__(
        self, trace: AttackTrace, space: EditSpace, rng: Random, surrogate: Surrogate | None, scorer: Scorer
    ) -> None:
        self.trace, self._space, self._rng = trace, space, rng
        self._surrogate, self._scorer = surrogate, scorer
        self._seen_inputs = {hash((trace.source.question, trace.source.context))}

    def propose_candidate(self) -> tuple[Choice, Example] | None:
        """Return the most promising drawn edit that has not been queried, or `None` if there is none."""
        choices: Iterable[Choice] = (self._space.draw_choice(self._rng) for _ in range(_DRAW_COUNT))
        is_exploring = self.trace.f1_by_query and self._rng.random() < _EXPLORATION_PROBABILITY
        if (surrogate := self._surrogate) and not is_exploring:
            choices = sorted(
                choices, key=lambda each: -surrogate.predict_harm(self._space.list_features(each))
            )
        for choice in choices:
            row = self._space.apply_choice(choice)
            if row and (key := hash((row.question, row.context))) not in self._seen_inputs:
                self._seen_inputs.add(key)
                return choice, row
        return None

    def record_answer(self, choice: Choice, row: Example, prediction: Prediction) -> None:
        """Count the query. A missing reply uses up the budget, and breaks nothing."""
        trace = self.trace
        lowest_f1 = trace.f1_by_query[-1] if trace.f1_by_query else trace.clean_f1 or 0.0
        if prediction.text is None:
            trace.missing_count += 1
        else:
            if trace.is_unanswered:
                trace.worst_row = trace.source
            score = self._scorer(row, prediction.text)
            trace.is_broken, lowest_f1 = score.is_failure, min(lowest_f1, score.f1)
            if score.f1 == lowest_f1:
                trace.worst_row = row
            if self._surrogate:
                # The less probable a correct answer is, the closer it is to being replaced.
                harm = 1.0 if score.is_failure else _DOUBT_WEIGHT * (1 - (prediction.probability or 1.0))
                self._surrogate.record_query(self._space.list_features(choice), harm)
        trace.f1_by_query.append(lowest_f1)
        if trace.is_unanswered:
            trace.worst_row = row


def search_attacks(
    reader: Reader,
    examples: Sequence[Example],
    budget: int,
    seed: int,
    *,
    scorer: Scorer = score_answer,
    is_guided: bool = True,
) -> list[AttackTrace]:
    """Search for an edit that breaks each correct answer.

    Args:
        reader: The model. Its probabilities guide the search, where it gives any.
        examples: The questions.
        budget: The most edits that are queried for one question.
        seed: Decides the edits and their order.
        scorer: Decides whether an answer is a failure.
        is_guided: If false, the same edits are drawn uniformly, as a baseline.

    Returns:
        A trace for each of `examples`, in order.
    """
    surrogate = Surrogate(FEATURE_PRIORS) if is_guided else None
    traces, searches = [], []
    for example, prediction in zip(examples, reader.answer_questions(examples), strict=True):
        score, rng = scorer(example, prediction.text), Random(f"{seed}/attack/{example.id}")
        clean_f1 = None if prediction.text is None else score.f1
        traces.append(trace := AttackTrace(example, clean_f1, not score.is_failure, example))
        if trace.was_correct and (space := EditSpace.from_example(example, rng)):
            searches.append(_QuestionSearch(trace, space, rng, surrogate, scorer))

    for _ in trange(budget, desc="Attacking", unit="round", delay=2, mininterval=2):
        if not searches:
            break
        # Several batches, so that most of the first round is guided too.
        batch_size = max(_MIN_BATCH_SIZE, len(searches) // _MAX_FITS_PER_ROUND)
        batches, searches = batched(searches, batch_size, strict=False), []
        for batch in batches:
            if surrogate:
                surrogate.fit_effects()
            searches += _send_queries(reader, batch)
    return traces


def _send_queries(reader: Reader, searches: Sequence[_QuestionSearch]) -> list[_QuestionSearch]:
    """Query one edit for each of `searches`, and return those that go on."""
    proposals = [(search, *candidate) for search in searches if (candidate := search.propose_candidate())]
    predictions = reader.answer_questions([row for _, _, row in proposals])
    for (search, choice, row), prediction in zip(proposals, predictions, strict=True):
        search.record_answer(choice, row, prediction)
    return [search for search, _, _ in proposals if not search.trace.is_broken]
