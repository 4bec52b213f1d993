"""The optimizer, its parameter groups and the learning rate schedule."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import torch
from torch.optim.lr_scheduler import LambdaLR
from transformers import PreTrainedModel

from toughqa.training.depths import compute_depths
from toughqa.training.recipe import Recipe

_OPTIMIZERS: dict[str, Callable[..., torch.optim.Optimizer]] = {
    "adamw": partial(torch.optim.AdamW, fused=True),
    "adam": partial(torch.optim.Adam, fused=True),
    "rmsprop": torch.optim.RMSprop,
    "sgd": partial(torch.optim.SGD, momentum=0.9),
}
# The learning rate's factor, by the completed fraction of the steps after the warm-up.
_SCHEDULES: dict[str, Callable[[float], float]] = {
    "linear": lambda fraction: 1 - fraction,
    "constant": lambda fraction: 1,
    "multiplicative": lambda fraction: 0.05**fraction,
    "step": lambda fraction: 0.3 ** int(3 * fraction),
    "cosine_restarts": lambda fraction: (1 + math.cos(math.pi * (3 * fraction % 1))) / 2,
}


def create_optimizer(model: PreTrainedModel, recipe: Recipe) -> torch.optim.Optimizer:
    """Return the optimizer of `recipe`, and freeze the weights of `model` that it does not train.

    Biases and norms have no weight decay.
    """
    frozen_embeddings = model.get_input_embeddings().weight if recipe.freeze_word_embeddings else None
    groups = defaultdict(list)
    uses_depths = recipe.layer_decay != 1 or recipe.trained != "everything"
    depths = compute_depths(model) if uses_depths else dict.fromkeys(model.parameters(), 0)
    deepest = max(depths.values())
    max_depth = {"head": 0, "last_block": 1, "upper_half": deepest // 2, "everything": deepest}[
        recipe.trained
    ]
    for weight, depth in depths.items():
        weight.requires_grad_(depth <= max_depth and weight is not frozen_embeddings)
        if weight.requires_grad:
            learning_rate = recipe.learning_rate * recipe.layer_decay**depth
            groups[learning_rate, recipe.weight_decay if weight.ndim > 1 else 0.0].append(weight)
    return _OPTIMIZERS[recipe.optimiser](
        [
            {"params": weights, "lr": learning_rate, "weight_decay": decay}
            for (learning_rate, decay), weights in groups.items()
        ]
    )


def create_scheduler(optimizer: torch.optim.Optimizer, recipe: Recipe, step_count: int) -> LambdaLR:
    """Return the warm-up and schedule of `recipe` for `optimizer`, over `step_count` steps."""
    warmup_steps, factor = round(recipe.warmup_share * step_count), _SCHEDULES[recipe.schedule]
    return LambdaLR(
        optimizer,
        lambda step: (
            step / warmup_steps
            if step < warmup_steps
            else factor((step - warmup_steps) / max(step_count - warmup_steps, 1))
        ),
    )
