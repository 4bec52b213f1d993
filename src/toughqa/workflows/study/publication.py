"""Publishes a finished study's files to MLflow, one run for each trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from toughqa.data.schemas import Schema
from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.report.audit_result import AuditResult
from toughqa.report.files import PUBLISHED_FILES
from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT, Publication
from toughqa.workflows.publish import publish_results
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.records import PART_COUNTS_SCHEMA, TRAINING_SCHEMA, TrainingRecord


@dataclass(frozen=True)
class ReportedModel:
    """A training that a report covers, with the `tags` and `metrics` that only the report knows."""

    mixture: str
    seed: int
    key: str
    tags: dict[str, bool | str] = field(default_factory=dict)
    metrics: dict[str, float] = field(default_factory=dict)


REPORTED_MODELS_SCHEMA = Schema("trained.json", list[ReportedModel])


def write_publication_list(
    artifacts: ArtifactPaths, trainings: Sequence[TrainingRecord], result: AuditResult
) -> None:
    """Record in `artifacts` that `result` covers `trainings`, so that `publish_study` needs only files."""
    tags: dict[str, bool | str] = {
        "demonstration": result.demonstration,
        "suites_fingerprint": result.suites_fingerprint,
    }
    explanation_metrics = (
        {(result.reference, result.seeds[0]): result.explanations.metrics} if result.explanations else {}
    )
    models = [
        ReportedModel(t.mixture, t.seed, t.key, tags, explanation_metrics.get((t.mixture, t.seed), {}))
        for t in trainings
    ]
    REPORTED_MODELS_SCHEMA.write(artifacts.report, models)


def publish_study(artifacts: ArtifactPaths) -> None:
    """Publish each model that the report in `artifacts` covers, unless it has changed since that report."""
    has_report = REPORTED_MODELS_SCHEMA.exists_in(artifacts.report)
    for model in REPORTED_MODELS_SCHEMA.read(artifacts.report) if has_report else []:
        model_directory = artifacts.get_model_directory(model.mixture, model.seed)
        evaluation_directory = artifacts.get_evaluation_directory(model.mixture, model.seed)
        if not (TRAINING_SCHEMA.exists_in(model_directory) and evaluation_directory.exists()):
            continue  # DVC is rebuilding it
        training = TRAINING_SCHEMA.read(model_directory)
        if training.key == model.key:
            files = {
                CHECKPOINT_ARTIFACT: sorted(model_directory.iterdir()),
                "mixture": [
                    artifacts.get_mixture_directory(model.mixture, model.seed) / PART_COUNTS_SCHEMA.file_name
                ],
                "predictions": sorted(evaluation_directory.iterdir()),
                "report": [artifacts.report / name for name in PUBLISHED_FILES],
            }
            publish_training(artifacts, training, model.tags, model.metrics, files)


def publish_training(
    artifacts: ArtifactPaths,
    training: TrainingRecord,
    tags: Mapping[str, object] = {},
    metrics: Mapping[str, float] = {},
    files: Mapping[str, Sequence[Path]] = {},
) -> None:
    """Publish a trained and evaluated model.

    Args:
        artifacts: Where its evaluation is stored.
        training: Its record.
        tags: Further tags of the run.
        metrics: Further metrics of the run.
        files: The files to upload, by artifact directory.
    """
    publication = Publication(
        key=training.key,
        name=training.name,
        params=training.parameters,
        tags={**tags, "leaked": training.leaked, "hardware": training.hardware},
        metrics={**metrics, "training_seconds": training.seconds},
        artifacts=files,
        losses=training.losses,
    )
    rows = RESULTS_SCHEMA.read(artifacts.get_evaluation_directory(training.mixture, training.seed))
    publish_results(training.study, publication, rows)
