"""Every stage for one mixture and seed, in the run's own directory. Hydra's -m makes a sweep of it."""

from omegaconf import DictConfig

from toughqa.stages import evaluate, fetch, mix, perturb, report, train
from toughqa.stages.config.entry import get_selected_option, launch_stage


def run_stage(config: DictConfig) -> None:
    fetch.fetch_sources(config, [config])
    for stage in (perturb, mix, train, evaluate):
        stage.run_stage(config)
    mixture = get_selected_option("mixture")
    report.report_study(config, [mixture], [config.seed], reference=mixture)


if __name__ == "__main__":
    launch_stage(run_stage)
