"""Makes a function a Hydra entry point over the current directory's conf/, and types its settings."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from toughqa.data.validation import KeyPath, SettingError, validate_value
from toughqa.stages.config.origins import find_origin
from toughqa.stages.config.overrides import list_overrides
from toughqa.utils.console import configure_console
from toughqa.utils.errors import InputError
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.params import read_params


def launch_stage(stage: Callable[[DictConfig], None]) -> None:
    """Compose the configuration from conf/, params.yaml and the command line, and call `stage` with it."""
    os.environ["HYDRA_FULL_ERROR"] = "1"  # so that errors reach this function

    @wraps(stage)
    def run_stage_in_project(config: DictConfig) -> None:
        os.chdir(HydraConfig.get().runtime.cwd)  # a cluster's worker starts elsewhere
        # A sweep goes on past a failed job, and Hydra names that job at the end.
        with nullcontext() if HydraConfig.get().mode is RunMode.MULTIRUN else configure_console():
            stage(config)

    with configure_console():
        params = read_params()
        OmegaConf.register_resolver("param", lambda name: params[name], replace=True)
        # Hydra's `now` is evaluated again for the launcher, which would then log to a second directory.
        start_time = datetime.now().strftime("%Y-%m-%d_%H-%M-%S-%f")
        OmegaConf.register_resolver("start_time", lambda: start_time, replace=True)
        try:
            sys.argv[1:1] = list_overrides(sys.argv[1:])
            hydra.main(str(Path("conf").resolve()), "config")(run_stage_in_project)()
        except (HydraException, YAMLError) as error:
            problem = " ".join(re.split("Config search path|To append to your config", str(error))[0].split())
            raise InputError(f"conf/ or params.yaml: {problem}; correct it") from error


def get_setting[T](value_type: type[T], config: DictConfig, key: str) -> T:
    """Return `key` of `config` as a `value_type`, or raise `InputError` with the file and key at fault."""
    try:
        return validate_value(value_type, to_container(config, key))
    except SettingError as error:
        raise error.create_input_error(_find_origin(config, (key, *error.key_path)), (key,)) from error


def to_container(config: DictConfig, key: str) -> Any:
    """Return `key` of `config` as plain Python values, or raise `InputError` if it cannot be resolved."""
    try:
        value = OmegaConf.select(config, key)
        return OmegaConf.to_container(value, resolve=True) if OmegaConf.is_config(value) else value
    except OmegaConfBaseException as error:
        steps = re.findall(r"[^.\[\]]+", error.full_key or key)
        key_path = tuple(int(step) if step.isdigit() else step for step in steps)
        problem = SettingError(key_path, f"{str(error).splitlines()[0]}; correct it")
        raise problem.create_input_error(_find_origin(config, key_path)) from error


def _find_origin(config: DictConfig, key_path: KeyPath) -> str:
    settings = config.hydra if "hydra" in config else HydraConfig.get()
    return find_origin(key_path, list(settings.overrides.task))


def get_artifact_paths() -> ArtifactPaths:
    """Return the paths in Hydra's run directory. Only dvc.yaml sets that to DVC's outputs."""
    return ArtifactPaths(Path(HydraConfig.get().runtime.output_dir))


def get_selected_option(group: str) -> str:
    """Return the option that Hydra selected for the config `group`."""
    return str(HydraConfig.get().runtime.choices[group])


def compose_with_mixture(name: str) -> DictConfig:
    """Return this run's configuration with the mixture `name` in place of its own."""
    return hydra.compose(
        "config", [*HydraConfig.get().overrides.task, f"mixture={name}"], return_hydra_config=True
    )
