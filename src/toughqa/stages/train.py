"""Trains one model on a built mixture."""

from omegaconf import DictConfig

from toughqa.stages.config.continuation import get_continuation_recipe
from toughqa.stages.config.entry import get_artifact_paths, get_selected_option, get_setting, launch_stage
from toughqa.training.recipe import Encoder, Recipe
from toughqa.workflows.study.train import TrainingJob, train_and_record


def create_training_job(config: DictConfig) -> TrainingJob:
    """Return the training that `config` describes."""
    encoder, recipe = get_setting(Encoder, config, "encoder"), get_setting(Recipe, config, "training")
    study, mixture = get_selected_option("study"), get_selected_option("mixture")
    return TrainingJob(study, mixture, config.seed, encoder, recipe, get_continuation_recipe(config))


def run_stage(config: DictConfig) -> None:
    job = create_training_job(config)
    train_and_record(
        job, get_artifact_paths().get_mixture_directory(job.mixture, job.seed), get_artifact_paths()
    )


if __name__ == "__main__":
    launch_stage(run_stage)
