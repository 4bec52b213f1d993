"""Searches for a training recipe with Optuna. Trials are scored on the tuning part, and on no test."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from shutil import copytree, ignore_patterns
from typing import Any
from uuid import uuid4

import optuna
import torch

from toughqa.data.json_files import read_stored_examples
from toughqa.data.validation import SettingError, validate_value
from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.example import Example
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.reader import format_model_label
from toughqa.suites.selection import select_generators
from toughqa.suites.suite import ROBUST_TUNING, TUNING, Suite, SuiteCard
from toughqa.tracking.tracker import PARENT_RUN_TAG, RUN_NAME_TAG, Publication, Tracker
from toughqa.training.recipe import Recipe, RecipeError
from toughqa.utils.errors import InputError
from toughqa.workflows.evaluate import evaluate_model
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.publication import publish_training
from toughqa.workflows.study.records import TRAINING_SCHEMA
from toughqa.workflows.study.search_space import SearchPlan
from toughqa.workflows.study.train import TrainingJob, is_leaked, train_and_record

log = logging.getLogger(__name__)


def search_recipe(
    plan: SearchPlan, job: TrainingJob, artifacts: ArtifactPaths
) -> tuple[float, dict[str, Any]]:
    """Train and score a model for each trial. The first uses the job's recipe, as far as the space allows.

    Args:
        plan: The search space, the objective and the number of trials.
        job: The training whose recipe is varied.
        artifacts: Holds the mixture, and receives each trial's files.

    Returns:
        The best F1 on the tuning split, and its settings.

    Raises:
        InputError: There are no tuning rows, or every trial diverged, was invalid or ran out of memory.
    """
    mixture_directory = artifacts.get_mixture_directory(job.mixture, job.seed)
    suites = _build_tuning_suites(plan, read_stored_examples(mixture_directory / "tune.jsonl"), job.seed)
    settings = {"mixture": job.mixture, "seed": job.seed, **asdict(plan)}
    parent = Publication(
        uuid4().hex, f"search {format_model_label(job.mixture, is_leaked(mixture_directory))}", settings
    )
    parent_id = Tracker().publish(job.study, parent)
    with Tracker().open_run(job.study, parent.key, parent.name):
        study = _run_trials(plan, job, parent_id, suites, artifacts)
    best_params = {f"best.{name}": value for name, value in study.best_params.items()}
    best_metrics = {f"{suites[-1].card.name}/f1": study.best_value}
    Tracker().publish(job.study, replace(parent, params=settings | best_params, metrics=best_metrics))
    return study.best_value, study.best_params


def _run_trials(
    plan: SearchPlan, job: TrainingJob, parent_id: str, suites: Sequence[Suite], artifacts: ArtifactPaths
) -> optuna.Study:
    mixture_directory = artifacts.get_mixture_directory(job.mixture, job.seed)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=job.seed, n_startup_trials=min(plan.trials // 2, 10))
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(plan.select_settings_in_space(job.recipe))
    for number in range(plan.trials):
        trial = study.ask(plan.distributions)
        tags = {PARENT_RUN_TAG: parent_id, RUN_NAME_TAG: f"trial {number}", "tried": str(trial.params)}
        try:
            recipe = validate_value(Recipe, asdict(job.recipe) | trial.params)
            trial_artifacts = ArtifactPaths(artifacts.root / "trials" / str(number))
            score = _run_trial(
                replace(job, recipe=recipe, tags=tags), mixture_directory, suites, trial_artifacts
            )
        except Exception as error:
            if not _is_caused_by_recipe(error):
                raise
            log.warning("Trial %d failed: %s", number, error)
            study.tell(trial, state=optuna.trial.TrialState.PRUNED)  # unlike FAIL, it steers the sampler away
        else:
            log.info("Trial %d scores %.1f with %s", number, score, trial.params)
            study.tell(trial, score)
    if not study.get_trials(states=[optuna.trial.TrialState.COMPLETE]):
        raise InputError(f"all {plan.trials} trials failed; see the reasons above, and change search.space")
    return study


def _build_tuning_suites(plan: SearchPlan, tuning: list[Example], seed: int) -> list[Suite]:
    """Return the suites, with the objective last. `robust` adds as many perturbed rows as there are."""
    if not tuning:
        raise InputError("the tuning part is empty, so there is nothing to score; give tuning.parts a source")
    suites = [Suite(SuiteCard(TUNING, "Tuning"), tuning)]
    if plan.objective == "robust":
        generators = [each.with_pool(tuning) for each in select_generators(plan.robust_suites)]
        copies = [
            row
            for g in generators
            for row in g.generate_from_sources(tuning, seed, len(tuning) // len(generators)).rows
        ]
        if not copies:
            raise InputError("search.robust_suites generate no row from the tuning part; list other suites")
        suites.append(Suite(SuiteCard(ROBUST_TUNING, "Tuning"), tuning + copies))
    return suites


def _run_trial(
    job: TrainingJob, mixture_directory: Path, suites: Sequence[Suite], artifacts: ArtifactPaths
) -> float:
    """Return the F1 on the last suite. Write the same files as a Hydra job, so that one report reads both."""
    model_directory = artifacts.get_model_directory(job.mixture, job.seed)
    evaluation_directory = artifacts.get_evaluation_directory(job.mixture, job.seed)
    train_and_record(job, mixture_directory, artifacts)
    mixture_copy = artifacts.get_mixture_directory(job.mixture, job.seed)
    copytree(mixture_directory, mixture_copy, ignore=ignore_patterns("*.jsonl"), dirs_exist_ok=True)
    evaluate_model(job.mixture, CheckpointReader(str(model_directory)), suites, evaluation_directory)
    publish_training(artifacts, TRAINING_SCHEMA.read(model_directory))
    return float(RESULTS_SCHEMA.read(evaluation_directory)[-1]["f1"])


def _is_caused_by_recipe(error: Exception) -> bool:
    """Any other error, such as a full disk or a bug, says nothing about the trial's settings."""
    is_out_of_host_memory = "DefaultCPUAllocator" in str(error)  # torch raises a plain RuntimeError
    return is_out_of_host_memory or isinstance(
        error, RecipeError | SettingError | MemoryError | torch.OutOfMemoryError
    )
