"""The settings of a training."""

import math
from dataclasses import dataclass
from typing import Literal

from toughqa.utils.errors import InputError


class RecipeError(InputError):
    """A training failed because of its recipe, so another recipe may succeed."""


@dataclass(frozen=True)
class Encoder:
    """The model that training starts from.

    Attributes:
        name: A hub name or a directory.
        revision: A commit on the hub. The default is the latest.
    """

    name: str
    revision: str | None = None


@dataclass(frozen=True)
class Recipe:
    """The hyperparameters of a training.

    Attributes:
        epochs: Passes over the rows.
        batch_size: Rows in each optimizer step, over all processes.
        learning_rate: The peak rate.
        warmup_share: The fraction of the steps over which the rate rises from 0.
        weight_decay: Applies to matrices, and not to biases or norms.
        dropout: The probability in every dropout layer. `None` keeps the checkpoint's.
        freeze_word_embeddings: Whether the word embeddings stay unchanged.
        cropped_share: The fraction of the steps, from the first, that read cropped passages.
        window: Tokens in each encoder input. `None` keeps the checkpoint's, or 384.
        overlap: Tokens that consecutive windows share. `None` keeps the checkpoint's, or 128.
        optimiser: `adamw`, `adam`, `rmsprop`, or `sgd` with momentum 0.9.
        schedule: The rate after the warm-up: `linear`, `constant`, `multiplicative`, `step` or
            `cosine_restarts`.
        layer_decay: Each block's rate, as a fraction of the rate of the block above it.
        trained: `everything`, the `upper_half` of the blocks or the `last_block` with the head, or `head`.
        save_seconds: The interval at which the state is saved for resuming.
    """

    epochs: int
    batch_size: int
    learning_rate: float
    warmup_share: float
    weight_decay: float
    dropout: float | None
    freeze_word_embeddings: bool
    cropped_share: float
    window: int | None = None
    overlap: int | None = None
    optimiser: Literal["adamw", "adam", "rmsprop", "sgd"] = "adamw"
    schedule: Literal["linear", "constant", "multiplicative", "step", "cosine_restarts"] = "linear"
    layer_decay: float = 1.0
    trained: Literal["everything", "upper_half", "last_block", "head"] = "everything"
    save_seconds: float = 120

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch_size, self.learning_rate, self.layer_decay) <= 0:
            raise ValueError("epochs, batch_size, learning_rate and layer_decay must be above 0")

    def count_steps(self, example_count: int) -> int:
        """Return the number of optimizer steps for `example_count` training rows."""
        return self.epochs * math.ceil(example_count / self.batch_size)
