"""Parsing and sampling of search spaces."""

from dataclasses import asdict

import optuna
import pytest

from toughqa.data.validation import parse_settings, read_yaml
from toughqa.training.recipe import Recipe
from toughqa.utils.errors import InputError
from toughqa.workflows.study.search_space import SearchPlan

from support import ROOT

RECIPE = parse_settings(Recipe, read_yaml(ROOT / "conf/training/fast.yaml"), "fast")


def parse_search_plan(**space):
    return parse_settings(
        SearchPlan, {"trials": 1, "objective": "clean", "robust_suites": [], "space": space}, "search"
    )


def test_every_sample_from_range_is_valid_recipe():
    plan = parse_search_plan(
        epochs={"low": 1, "high": 3},
        batch_size={"low": 8, "high": 64, "log": True},
        dropout={"low": 0, "high": 0.2},
    )
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    recipes = [
        parse_settings(Recipe, asdict(RECIPE) | study.ask(plan.distributions).params, "draw")
        for _ in range(30)
    ]
    assert {recipe.epochs for recipe in recipes} == {1, 2, 3}
    assert all(8 <= recipe.batch_size <= 64 for recipe in recipes)
    assert len({recipe.dropout for recipe in recipes}) == 30


@pytest.mark.parametrize("setting", ["optimiser", "freeze_word_embeddings"])
def test_range_for_non_numeric_setting_is_rejected(setting):
    with pytest.raises(InputError, match=f"{setting} is not a number"):
        parse_search_plan(**{setting: {"low": 0, "high": 1}})
