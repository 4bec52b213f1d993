"""What a search tries, as its YAML file declares it."""

import math
from dataclasses import dataclass, fields
from typing import Literal

from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from toughqa.training.recipe import Recipe

Value = bool | int | float | str | None

_TYPE_BY_SETTING = {field.name: field.type for field in fields(Recipe)}


@dataclass(frozen=True)
class Range:
    """An interval of a numeric setting.

    Attributes:
        low: The minimum.
        high: The maximum.
        log: Whether values are drawn on a logarithmic scale.
    """

    low: float
    high: float
    log: bool = False

    def __post_init__(self) -> None:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("low must not be above high, and must be above 0 on a log scale")

    def to_distribution(self, setting: str) -> BaseDistribution:
        """Return the Optuna distribution for the recipe's `setting`, or raise `ValueError`."""
        if _TYPE_BY_SETTING[setting] in (int, int | None):
            return IntDistribution(math.ceil(self.low), math.floor(self.high), log=self.log)
        if _TYPE_BY_SETTING[setting] not in (float, float | None):
            raise ValueError(f"{setting} is not a number, so it takes a list of choices and not a range")
        return FloatDistribution(self.low, self.high, log=self.log)


@dataclass(frozen=True)
class SearchPlan:
    """An Optuna search for a recipe.

    Attributes:
        trials: The number of trainings.
        objective: `clean` for F1 on the tuning rows, or `robust` for F1 on those and their perturbed copies.
        robust_suites: The suites that generate those copies.
        space: For each setting of `training`, a list of choices, a range, or `None` to leave it unchanged.
    """

    trials: int
    objective: Literal["clean", "robust"]
    robust_suites: tuple[str, ...]
    space: dict[str, list[Value] | Range | None]

    def __post_init__(self) -> None:
        if unknown := self.space.keys() - _TYPE_BY_SETTING.keys():
            raise ValueError(f"a training has no setting named {min(unknown)!r}")
        if self.trials < 1 or [] in self.space.values():
            raise ValueError("there must be at least one trial, and one choice in each list")
        for name, values in self.space.items():
            if isinstance(values, Range):
                values.to_distribution(name)

    @property
    def distributions(self) -> dict[str, BaseDistribution]:
        return {
            name: values.to_distribution(name)
            if isinstance(values, Range)
            else CategoricalDistribution(values)
            for name, values in self.space.items()
            if values
        }

    def select_settings_in_space(self, recipe: Recipe) -> dict[str, Value]:
        """Return those settings of `recipe` whose values lie in the space."""
        return {
            name: value
            for name, value in vars(recipe).items()
            if (values := self.space.get(name))
            and (
                value is not None and values.low <= value <= values.high
                if isinstance(values, Range)
                else value in values
            )
        }
