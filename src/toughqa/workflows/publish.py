"""Publishes one model's results to MLflow, for the audit, the study and the search alike."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from toughqa.evaluation.suite_result import ResultRow
from toughqa.report.audit_result import AuditResult
from toughqa.report.exports import flatten_metrics
from toughqa.tracking.tracker import Publication, Tracker
from toughqa.utils.hashing import compute_fingerprint


def publish_results(experiment: str, publication: Publication, rows: Iterable[ResultRow]) -> str:
    """Create or complete the MLflow run of `publication`, with the scores in `rows` as further metrics.

    Args:
        experiment: The name of the MLflow experiment.
        publication: The run's identity, parameters, tags and files.
        rows: One model's result rows.

    Returns:
        The run's id.

    Raises:
        InputError: The store cannot be written.
    """
    return Tracker().publish(
        experiment, replace(publication, metrics={**flatten_metrics(rows), **publication.metrics})
    )


def publish_audit(result: AuditResult, files: list[Path]) -> None:
    """Publish a run for each model in `result`, with the report's `files`, to the experiment `audits`."""
    for model, (run,) in result.models.items():
        params = {**result.provenance["Data"][0], "model": run.card.source, "policy": run.card.policy}
        params |= {
            "model_fingerprint": run.card.fingerprint,
            "suites_fingerprint": result.suites_fingerprint,
        }
        params |= {"prompt": run.card.prompt} if run.card.prompt else {}
        params |= {"free_text": True} if result.is_free_text else {}
        tracker = Tracker()
        key = compute_fingerprint(
            model, params, run.answers, *([tracker.get_owner_id()] if tracker.server else [])
        )
        tags = {"leaked": run.card.leaked, "runtime": run.card.runtime}
        rows = [row for row in result.rows if row["model"] == model]
        publish_results("audits", Publication(key, model, params, tags, artifacts={"report": files}), rows)
