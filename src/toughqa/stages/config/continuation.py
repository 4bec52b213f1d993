"""The recipe of a mixture's second phase."""

from omegaconf import DictConfig

from toughqa.stages.config.entry import get_setting
from toughqa.training.recipe import Recipe
from toughqa.workflows.mix import Mixture


def get_continuation_recipe(config: DictConfig) -> Recipe | None:
    """Return the recipe under `continuation` in `config`, or `None` if its mixture has one phase."""
    has_continuation = any(part.continuation for part in get_setting(Mixture, config, "mixture").parts)
    return get_setting(Recipe, config, "continuation") if has_continuation else None
