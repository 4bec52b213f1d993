"""What the stages record of one model, read back for the report and for MLflow."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from toughqa.data.file_io import create_directory, write_lines
from toughqa.data.schemas import Schema
from toughqa.models.reader import format_model_label
from toughqa.training.recipe import Recipe
from toughqa.utils.dotted_keys import flatten_config
from toughqa.workflows.mix import MixturePart, PartCount


@dataclass(frozen=True)
class TrainingRecord:
    """How a model was trained. `key` distinguishes it from any other training with the same settings."""

    key: str
    study: str
    mixture: str
    seed: int
    settings: dict[str, Any]
    encoder_revision: str
    examples: int
    data_fingerprint: str
    tuning_fingerprint: str
    seconds: float
    losses: list[float]
    leaked: bool = False
    hardware: str = ""

    def write_losses(self, directory: Path) -> None:
        """Write the loss curve to `directory`, as CSV for `dvc plots`. An untrained model has none."""
        create_directory(directory)
        if rows := [f"{step},{loss:.6g}\n" for step, loss in enumerate(self.losses, 1)]:
            write_lines(directory / f"{self.mixture}-{self.seed}.csv", ["step,loss\n", *rows])

    @property
    def name(self) -> str:
        return format_model_label(self.mixture, self.leaked)

    @property
    def parameters(self) -> dict[str, object]:
        names = ("mixture", "seed", "encoder_revision", "examples", "data_fingerprint", "tuning_fingerprint")
        return {name: getattr(self, name) for name in names} | flatten_config(self.settings)


@dataclass(frozen=True)
class MixtureSettings:
    """A copy of the composed settings that training reads, since DVC cannot follow Hydra's composition."""

    encoder: dict[str, Any]
    training: dict[str, Any]
    leaked: bool = False
    continuation: Recipe | None = None


TRAINING_SCHEMA = Schema("training.json", TrainingRecord)
SETTINGS_SCHEMA = Schema("settings.json", MixtureSettings)
PARTS_SCHEMA = Schema("parts.json", list[MixturePart])
PART_COUNTS_SCHEMA = Schema("mixture.json", list[PartCount])
