"""Compares the models, writes the report, and publishes everything to MLflow."""

import os
from collections.abc import Sequence

from omegaconf import DictConfig

from toughqa.report.files import save_dvc_metrics, save_report
from toughqa.report.terminal import print_score_table
from toughqa.stages.config.entry import compose_with_mixture, get_artifact_paths, get_setting, launch_stage
from toughqa.workflows.mix import Mixture
from toughqa.workflows.study.comparison import compare_models
from toughqa.workflows.study.params import read_list_param
from toughqa.workflows.study.publication import publish_study, write_publication_list
from toughqa.workflows.study.records import TRAINING_SCHEMA


def report_study(config: DictConfig, mixtures: Sequence[str], seeds: Sequence[int], reference: str) -> None:
    """Write and publish the report on `mixtures` and `seeds` of `config`, compared with `reference`."""
    trainings = [
        TRAINING_SCHEMA.read(get_artifact_paths().get_model_directory(name, seed))
        for name in mixtures
        for seed in seeds
    ]
    demonstration, directory = get_setting(bool, config, "demonstration"), get_artifact_paths().report
    descriptions = {
        name: get_setting(Mixture, compose_with_mixture(name), "mixture").description for name in mixtures
    }
    result = compare_models(get_artifact_paths(), trainings, reference, demonstration, descriptions)
    save_report(result, directory)
    save_dvc_metrics(result, directory)
    for training in trainings:
        training.write_losses(directory / "losses")
    write_publication_list(get_artifact_paths(), trainings, result)
    publish_study(get_artifact_paths())
    print_score_table(result)
    print(
        f"\nNext: open {os.path.relpath(directory / 'report.html')}, or compare the runs with `toughqa ui`."
    )


def run_stage(config: DictConfig) -> None:
    seeds = [int(seed) for seed in read_list_param("seeds")]
    report_study(config, read_list_param("mixtures"), seeds, get_setting(str, config, "reference"))


if __name__ == "__main__":
    launch_stage(run_stage)
