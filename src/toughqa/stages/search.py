"""An Optuna search for one mixture's training recipe, in the run's own directory."""

import json
from dataclasses import asdict

from omegaconf import DictConfig

from toughqa.stages import fetch, mix, perturb, train
from toughqa.stages.config.entry import get_artifact_paths, get_setting, launch_stage
from toughqa.workflows.study.search import search_recipe
from toughqa.workflows.study.search_space import SearchPlan


def run_stage(config: DictConfig) -> None:
    plan, job = get_setting(SearchPlan, config, "search"), train.create_training_job(config)
    fetch.fetch_sources(config, [config])
    perturb.run_stage(config)
    mix.run_stage(config)
    score, settings = search_recipe(plan, job, get_artifact_paths())
    print(f"The best {plan.objective} F1 on the tuning part is {score:.1f}, with:")
    overrides = [f"training.{name}={value}" for name, value in settings.items()]
    if job.continuation:  # the trials kept its recipe, some of which would otherwise follow `training`
        kept = {name: value for name, value in asdict(job.continuation).items() if name in settings}
        overrides += [f"++continuation.{name}={json.dumps(value)}" for name, value in kept.items()]
    print(" ".join(overrides))
    print(f"Next: toughqa sweep-report {get_artifact_paths().root}")


if __name__ == "__main__":
    launch_stage(run_stage)
