"""Every study's configuration is consistent, including studies too large to run in tests."""

import hydra
import pytest
from omegaconf import OmegaConf

from toughqa.data.sources import Source
from toughqa.data.splits import ArticleSplit
from toughqa.data.validation import parse_settings, read_yaml
from toughqa.stages.config.entry import get_setting, to_container
from toughqa.training.recipe import Recipe
from toughqa.workflows.mix import Mixture
from toughqa.workflows.study.plan import SuitePlan

from support import ROOT

CONF, PARAMS = ROOT / "conf", read_yaml(ROOT / "params.yaml")


def compose_config(*overrides):
    OmegaConf.register_resolver("param", lambda name: PARAMS[name], replace=True)
    with hydra.initialize_config_dir(str(CONF)):
        return hydra.compose("config", list(overrides), return_hydra_config=True)


@pytest.mark.parametrize("study", sorted(file.stem for file in CONF.glob("study/*.yaml")))
def test_study_mixtures_reference_declared_splits(study):
    study_params = to_container(compose_config(f"study={study}"), "params")
    assert study_params["reference"] in study_params["mixtures"]
    for name in study_params["mixtures"]:
        config = compose_config(f"study={study}", f"mixture={name}")
        get_setting(Recipe, config, "training")
        get_setting(Recipe, config, "continuation")
        get_setting(ArticleSplit, config, "articles")
        parts = [part for key in ("mixture", "tuning") for part in get_setting(Mixture, config, key).parts]
        assert not any(part.leak for part in parts)
        for source in [*get_setting(SuitePlan, config, "suites").sources, *(part.source for part in parts)]:
            source_name, split = source.split("/")
            assert (
                split
                in parse_settings(Source, read_yaml(CONF / f"source/{source_name}.yaml"), source_name).splits
            )


@pytest.mark.parametrize("study", ["sample", "laptop", "paper"])
def test_hardened_and_control_share_their_first_phase_and_one_phase_has_no_second(study):
    def list_parts(name):
        return get_setting(Mixture, compose_config(f"study={study}", f"mixture={name}"), "mixture").parts

    hardened, control = list_parts("hardened"), list_parts("control")
    assert sum(part.weight for part in hardened) == sum(part.weight for part in control)
    assert [part for part in hardened if not part.continuation] == [control[0]]
    assert not any(part.continuation for part in list_parts("hardened_one_phase"))


def test_robustqa_cpu_mixtures_have_equal_step_counts_and_exclude_test_splits():
    step_counts, rates = set(), []
    for name in ("fine_tuned", "eda_low", "eda_high"):
        config = compose_config("study=robustqa_cpu", f"mixture={name}")
        parts = get_setting(Mixture, config, "mixture").parts
        assert {part.source for part in parts}.isdisjoint(get_setting(SuitePlan, config, "suites").sources)
        step_counts.add(get_setting(Recipe, config, "training").count_steps(sum(part.size for part in parts)))
        rates.append({part.rate for part in parts if part.augment})
    assert (step_counts, rates) == ({80}, [set(), {0.01}, {0.1}])
