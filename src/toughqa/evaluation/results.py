"""Computes the results of models from their answers to suites."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from toughqa.evaluation.runs import Run
from toughqa.evaluation.slices import group_by_slice
from toughqa.evaluation.suite_result import SliceResult, SuiteResult
from toughqa.scoring.free_text import select_scorer
from toughqa.scoring.intervals import apply_holm_correction, estimate_mean, to_percent
from toughqa.scoring.metrics import FAILURE_F1, Scorer, score_answer
from toughqa.scoring.summary import Difference, Scores, compute_balanced_f1
from toughqa.suites.suite import Suite


def compute_results(
    models: Mapping[str, Sequence[Run]],
    suites: Sequence[Suite],
    reference: str | None = None,
    *,
    is_free_text: bool = False,
) -> list[SuiteResult]:
    """Score models on suites, with paired comparisons and corrected significance.

    Args:
        models: Each model's runs, one for each training seed.
        suites: The suites that they answered.
        reference: The model that the others are compared with.
        is_free_text: Whether a reply that contains the answer has an F1 of 100.

    Returns:
        A result for each model and suite.
    """
    scores = {
        (model, suite.card.name): _score_suite(suite, runs, select_scorer(is_free_text))
        for model, runs in models.items()
        for suite in suites
    }
    results = []
    for model, runs in models.items():
        model_results = []
        for suite in suites:
            row_scores, source_scores = scores[model, suite.card.name]
            counterpart, _ = scores.get((model, suite.card.counterpart or ""), (None, None))
            result = _build_result(model, runs, suite, row_scores, source_scores, counterpart)
            if is_free_text:
                plain_scores = _score_suite(suite, runs, score_answer)[0].drop_missing()
                answered = row_scores.drop_missing()
                result = replace(
                    result,
                    plain_f1=to_percent(estimate_mean(plain_scores.f1, plain_scores.list_cluster_ids())),
                    containment=to_percent(estimate_mean(answered.f1 == 1, answered.list_cluster_ids())),
                )
            if reference and reference != model:
                kinds = {*runs[0].card.kinds, *models[reference][0].card.kinds}
                result = _add_difference(result, row_scores, scores[reference, suite.card.name][0], kinds)
            model_results.append(result)
        # Within each model, so that adding a model to a report changes no verdict on another.
        mark_significant([result.difference for result in model_results if result.difference])
        mark_significant([result.drop for result in model_results if result.drop])
        results += model_results
    return results


def _score_suite(suite: Suite, runs: Sequence[Run], scorer: Scorer) -> tuple[Scores, Scores | None]:
    """Return the scores of the rows and, in the same order, of their sources."""
    answers = [run.answers[suite.card.name] for run in runs]
    row_scores = Scores.from_answers(suite.examples, answers, scorer)
    source_scores = (
        Scores.from_answers([source for source, _ in suite.list_source_pairs()], answers, scorer)
        if suite.sources
        else None
    )
    return (
        _select_worst_copies(row_scores, source_scores)
        if suite.card.worst_case and source_scores
        else (row_scores, source_scores)
    )


def _select_worst_copies(row_scores: Scores, source_scores: Scores) -> tuple[Scores, Scores]:
    """Jia and Liang's score: each question's worst attacked copy by F1, or itself if it has none."""
    rows: dict[str, list[int]] = defaultdict(list)
    for column, source in enumerate(source_scores.examples):
        rows[source.id].append(column)
    copies = [
        [c for c in columns if row_scores.examples[c].id != id] or columns for id, columns in rows.items()
    ]
    # A missing reply hides no failure on another copy, and no correct answer hides a missing reply.
    ranks = np.where(row_scores.missing, np.nextafter(FAILURE_F1, 0), row_scores.f1)
    worst = np.array([[min(columns, key=rank.__getitem__) for columns in copies] for rank in ranks])
    sources = source_scores.select_columns([columns[0] for columns in copies])
    arrays = (
        np.take_along_axis(array, worst, axis=1)
        for array in (row_scores.exact_match, row_scores.f1, row_scores.missing)
    )
    return Scores(sources.examples, *arrays), sources


def _build_result(
    model: str,
    runs: Sequence[Run],
    suite: Suite,
    row_scores: Scores,
    source_scores: Scores | None,
    counterpart: Scores | None,
) -> SuiteResult:
    if counterpart is None and all(example.kind != "span" for example in row_scores.examples):
        counterpart = source_scores if len({example.kind for example in row_scores.examples}) == 1 else None
    pairs = (
        _select_informative_pairs(suite, row_scores, source_scores, runs[0].card.kinds)
        if source_scores
        else []
    )
    source_scores, paired_scores = (
        (source_scores.select_columns(pairs), row_scores.select_columns(pairs))
        if source_scores and pairs
        else (None, row_scores)
    )
    answered, inputs = row_scores.drop_missing(), suite.inputs
    kinds = np.array([example.kind for example in answered.examples])
    return SuiteResult(
        model=model,
        suite=suite.card.name,
        summary=replace(
            answered.summarize(),
            n=len(row_scores.examples),
            missing=int(row_scores.missing.any(axis=0).sum()),
        ),
        policy="; ".join(dict.fromkeys(run.card.policy for run in runs)),
        leaked=any(run.card.leaked for run in runs),
        impossible_rows=sum(example.kind not in runs[0].card.kinds for example in row_scores.examples),
        coverage=suite.card.coverage,
        pairs=len(pairs),
        original_f1=100 * float(source_scores.f1.mean()) if source_scores else None,
        drop=source_scores.compute_difference(paired_scores) if source_scores else None,
        consistency=to_percent(
            estimate_mean(
                source_scores.exact_match * paired_scores.exact_match, paired_scores.list_cluster_ids()
            )
        )
        if source_scores
        else None,
        balanced_f1=compute_balanced_f1(
            answered.concatenate(counterpart.drop_missing()) if counterpart else answered
        ),
        difference=None,
        inputs=len(inputs),
        unanswered_inputs=sum(any(e.id not in run.answers[suite.card.name] for run in runs) for e in inputs),
        f1_by_kind={
            kind: 100 * float(answered.f1[:, kinds == kind].mean()) for kind in np.unique(kinds).tolist()
        },
        slices=list(_score_slices(row_scores, suite, runs[0].card.kinds)),
        family=suite.card.summary_family,
        policy_kinds=frozenset(runs[0].card.kinds),
        balanced_scores=row_scores.concatenate(counterpart) if counterpart else row_scores,
        edit_scores=(paired_scores, source_scores) if source_scores else None,
    )


def _add_difference(
    result: SuiteResult, row_scores: Scores, reference: Scores, kinds: set[str]
) -> SuiteResult:
    """Compare on the questions that both answered. `kinds` are the kinds of answer that either gives.

    A row of another kind would dilute the difference, so it counts only if the suite has no other.
    """
    answered = row_scores.list_answered_columns(reference)
    answerable = [column for column in answered if row_scores.examples[column].kind in kinds]
    columns = answerable or answered
    return replace(
        result,
        difference=row_scores.select_columns(columns).compute_difference(reference.select_columns(columns)),
        compared_examples=[row_scores.examples[column] for column in answerable],
    )


def _select_informative_pairs(
    suite: Suite, row_scores: Scores, source_scores: Scores, kinds: Sequence[str]
) -> list[int]:
    """Return the changed rows that have both replies and that the policy can answer.

    Any other row would distort a drop.
    """
    attacked = {row.source_id for row in suite.examples}
    return [
        column
        for column, (source, row) in enumerate(zip(source_scores.examples, row_scores.examples, strict=True))
        if (source.id in attacked if suite.card.worst_case else row.id != source.id)
        and {source.kind, row.kind} <= set(kinds)
        and not (row_scores.missing[:, column].any() or source_scores.missing[:, column].any())
    ]


def _score_slices(scores: Scores, suite: Suite, kinds: Sequence[str]) -> Iterator[SliceResult]:
    for by, groups in group_by_slice(scores.examples, suite.card.name).items():
        for value, columns in groups.items():
            part = scores.select_columns(columns).drop_missing()
            f1 = to_percent(estimate_mean(part.f1, part.list_cluster_ids()))
            yield SliceResult(
                by, value, len(columns), f1, any(row.kind not in kinds for row in part.examples)
            )


def mark_significant(differences: Sequence[Difference]) -> None:
    """Set `significant` on each of `differences`, with Holm's correction among them."""
    decisions = apply_holm_correction([d.p_value for d in differences], [d.min_p_value for d in differences])
    for difference, significant in zip(differences, decisions, strict=True):
        difference.significant = significant
