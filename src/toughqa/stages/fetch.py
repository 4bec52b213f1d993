"""Fetches and checks every source that the study and its mixtures name."""

import logging
from collections.abc import Sequence
from pathlib import Path

from omegaconf import DictConfig

from toughqa.data.json_files import write_examples
from toughqa.data.sources import PROVENANCE_SCHEMA, Source, Split, fetch_split
from toughqa.data.validation import parse_settings, read_yaml
from toughqa.stages.config.continuation import get_continuation_recipe
from toughqa.stages.config.entry import compose_with_mixture, get_artifact_paths, get_setting, launch_stage
from toughqa.training.recipe import Encoder, Recipe
from toughqa.utils.errors import InputError
from toughqa.workflows.mix import Mixture
from toughqa.workflows.study.params import read_list_param
from toughqa.workflows.study.plan import SuitePlan, is_dvc_dependency

log = logging.getLogger("toughqa.stages")


def fetch_sources(config: DictConfig, training_configs: Sequence[DictConfig]) -> None:
    """Write each source that the study's `config` or one of `training_configs` names."""
    for training in training_configs:  # a wrong key stops the first stage, not the fourth
        get_setting(Encoder, training, "encoder")
        get_setting(Recipe, training, "training")
        get_continuation_recipe(training)
    mixtures = [get_setting(Mixture, each, key) for each in training_configs for key in ("mixture", "tuning")]
    names = get_setting(SuitePlan, config, "suites").sources + [p.source for m in mixtures for p in m.parts]
    may_be_partial = get_setting(list[str], config, "may_be_partial")
    provenance = {}
    for name in sorted(set(names)):
        examples, source_provenance = fetch_split(*_resolve_source(name), partial_ok=name in may_be_partial)
        log.info(
            "%s: %d questions from %s%s",
            name,
            source_provenance.rows,
            source_provenance.origin,
            "" if source_provenance.complete else " (a part)",
        )
        write_examples(get_artifact_paths().get_source_file(name), examples)
        provenance[name] = source_provenance
    PROVENANCE_SCHEMA.write(get_artifact_paths().sources, provenance)


def _resolve_source(name: str) -> tuple[str, Source, str]:
    """Resolve `SOURCE/SPLIT` through conf/source/SOURCE.yaml. A path under data/ is its own source."""
    source, _, split = name.partition("/")
    if source == "data":
        return source, Source("The project's own file", {split: Split(path=Path(name))}), split
    file = Path("conf/source", f"{source}.yaml")
    if not file.is_file():
        raise InputError(f"{name}: no such source; describe it in {file}, or give a file's path under data/")
    declaration = parse_settings(Source, read_yaml(file), str(file))
    for each in declaration.splits.values():
        if each.path and not each.sha256 and not is_dvc_dependency(each.path):
            raise InputError(
                f"{file}: DVC cannot see changes to {each.path}; put it in data/, or give its sha256"
            )
    return source, declaration, split


def run_stage(config: DictConfig) -> None:
    fetch_sources(config, [compose_with_mixture(name) for name in read_list_param("mixtures")])


if __name__ == "__main__":
    launch_stage(run_stage)
