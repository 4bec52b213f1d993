"""Trains one of a study's models, streams its loss to MLflow, and records its provenance."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from uuid import uuid4

from toughqa.data.json_files import read_stored_examples
from toughqa.data.rows import fingerprint_examples
from toughqa.example import Example
from toughqa.models.extractive.checkpoint import Checkpoint, load_encoder
from toughqa.models.extractive.hardware import describe_training_hardware, get_accelerator
from toughqa.models.reader import format_model_label
from toughqa.tracking.tracker import Tracker
from toughqa.training.loop import StepCallback
from toughqa.training.recipe import Encoder, Recipe
from toughqa.training.state import TrainingState
from toughqa.training.train import train
from toughqa.workflows.mix import split_phases
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.records import SETTINGS_SCHEMA, TRAINING_SCHEMA, TrainingRecord


@dataclass(frozen=True)
class TrainingJob:
    """One model of a study. `tags` are set on its MLflow run. `continuation` is a second phase's recipe."""

    study: str
    mixture: str
    seed: int
    encoder: Encoder
    recipe: Recipe
    continuation: Recipe | None = None
    tags: Mapping[str, str] = field(default_factory=dict)


def is_leaked(mixture_directory: Path) -> bool:
    """Return whether the mixture in `mixture_directory` was allowed to hold test passages."""
    return SETTINGS_SCHEMA.read(mixture_directory).leaked


def train_and_record(job: TrainingJob, mixture_directory: Path, artifacts: ArtifactPaths) -> None:
    """Train a model, and write its checkpoint and record. Only the main process writes.

    Args:
        job: What to train.
        mixture_directory: Holds the training and tuning rows.
        artifacts: Receives the model, and the state from which a killed training resumes.

    Raises:
        InputError: The encoder cannot be loaded, the training fails, or a file cannot be written.
    """
    model_directory, resume_directory = (
        artifacts.get_model_directory(job.mixture, job.seed),
        artifacts.get_resume_directory(job.mixture, job.seed),
    )
    examples, tuning = (
        read_stored_examples(mixture_directory / f"{part}.jsonl") for part in ("train", "tune")
    )
    leaked = is_leaked(mixture_directory)
    key = uuid4().hex
    checkpoint = load_encoder(job.encoder.name, job.encoder.revision, job.seed)
    run_training = partial(_train_phases, job, checkpoint, examples, tuning, artifacts)
    if not get_accelerator().is_main_process:
        run_training(lambda step, loss: None)
        return
    with Tracker().stream_losses(
        job.study, key, format_model_label(job.mixture, leaked), job.tags
    ) as log_loss:
        losses, seconds = run_training(log_loss)
        # Or an earlier record could describe partly written weights.
        shutil.rmtree(model_directory, ignore_errors=True)
        checkpoint.save(model_directory, leaked)
        record = TrainingRecord(
            key=key,
            study=job.study,
            mixture=job.mixture,
            seed=job.seed,
            settings={"encoder": asdict(job.encoder), "training": asdict(job.recipe)}
            | ({"continuation": asdict(job.continuation)} if job.continuation else {}),
            encoder_revision=checkpoint.revision,
            examples=len(examples),
            data_fingerprint=fingerprint_examples(examples),
            tuning_fingerprint=fingerprint_examples(tuning),
            seconds=round(seconds, 1),
            losses=losses,
            leaked=checkpoint.leaked,
            hardware=describe_training_hardware(),
        )
        TRAINING_SCHEMA.write(model_directory, record)
    shutil.rmtree(resume_directory, ignore_errors=True)


def _train_phases(
    job: TrainingJob,
    checkpoint: Checkpoint,
    examples: Sequence[Example],
    tuning: Sequence[Example],
    artifacts: ArtifactPaths,
    on_step: StepCallback,
) -> tuple[list[float], float]:
    """Train `checkpoint` on `examples`, and return the losses and the seconds of all phases."""
    first_rows, continuation_rows = split_phases(examples)
    own_file = artifacts.get_resume_directory(job.mixture, job.seed) / "progress.pt"
    run_phase = partial(train, checkpoint, tuning=tuning, seed=job.seed)
    if not job.continuation:
        state = TrainingState(own_file)
        run_phase(first_rows, job.recipe, state=state, on_step=on_step)
        return state.losses, state.seconds
    first = TrainingState(artifacts.get_first_phase_file(job.seed), keeps_result=True)
    run_phase(first_rows, job.recipe, state=first, on_step=on_step)
    first_seconds, second = first.seconds, TrainingState(own_file)
    run_phase(
        continuation_rows,
        job.continuation,
        state=second,
        on_step=lambda step, loss: on_step(len(first.losses) + step, loss),
        teacher=checkpoint,  # it answers before the first step
    )
    return first.losses + second.losses, first_seconds + second.seconds
