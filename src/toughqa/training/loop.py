"""The training loop, in one process or several."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from random import Random

import torch
from torch import Tensor
from tqdm import tqdm

from toughqa.example import Example
from toughqa.models.extractive.backends.selection import select_training_backend
from toughqa.models.extractive.backends.verification import create_verified_backend
from toughqa.models.extractive.checkpoint import Checkpoint
from toughqa.models.extractive.hardware import describe_training_hardware, get_accelerator
from toughqa.models.extractive.windows import Windower
from toughqa.training.anchors import Teacher
from toughqa.training.gradients import compute_gradients
from toughqa.training.optimizer import create_optimizer, create_scheduler
from toughqa.training.recipe import Recipe, RecipeError
from toughqa.training.state import TrainingState
from toughqa.training.training_set import TrainingSet
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code

log = logging.getLogger(__name__)

StepCallback = Callable[[int, float], None]

_REPORT_INTERVAL = 1.0  # seconds between reads of the losses, each of which waits for the device


def run_training_loop(
    checkpoint: Checkpoint,
    windower: Windower,
    examples: Sequence[Example],
    recipe: Recipe,
    seed: int,
    state: TrainingState,
    on_step: StepCallback = lambda step, loss: None,
    teacher: Teacher | None = None,
) -> None:
    """Update the weights of a checkpoint in place.

    Args:
        checkpoint: The model and its tokenizer.
        windower: Tokenizes the rows.
        examples: The training rows.
        recipe: The hyperparameters.
        seed: Decides the order of the rows and the dropout masks.
        state: Where the progress is saved, and resumed from.
        on_step: Called with each step's number and loss, also for the steps before a resumption.
        teacher: The model whose outputs are the targets of the anchored rows.

    Raises:
        RecipeError: The loss diverged, or no answer fits a window.
    """
    accelerator = get_accelerator()
    accelerator.free_memory()  # or it would hold every earlier training's weights
    if accelerator.is_main_process:
        log.info("Training on %s", describe_training_hardware())
    model = checkpoint.model.to(accelerator.device)
    training_set = TrainingSet(windower, examples, recipe, seed, accelerator.device, teacher)
    step_count = len(training_set.batches)
    optimizer = create_optimizer(model, recipe)
    scheduler = create_scheduler(optimizer, recipe, step_count)
    components = {"model": model, "optimizer": optimizer, "schedule": scheduler}
    components |= {"scaler": accelerator.scaler} if accelerator.scaler else {}
    state.resume(lambda: _fingerprint_training(checkpoint, training_set, recipe, seed), components)
    for step, loss in enumerate(state.losses, 1):
        on_step(step, loss)

    backend_class = select_training_backend(model, accelerator.mixed_precision)
    backend = create_verified_backend(
        backend_class, model, checkpoint.tokenizer, training_set.table, training_set.compute_losses
    )
    optimizer, completed_steps = accelerator.prepare(optimizer), len(state.losses)
    batches = enumerate(training_set.batches[completed_steps:], completed_steps + 1)
    progress_options = {} if accelerator.is_main_process else {"disable": True}
    pending_losses: list[Tensor] = []
    report_time = 0.0
    for step, batch in tqdm(
        batches,
        "Training",
        step_count,
        unit="step",
        initial=completed_steps,
        mininterval=2,
        **progress_options,
    ):
        # Seeded for each step, so that a resumed training draws the same dropout masks.
        _seed_dropout(Random(f"{seed}/{step}/{accelerator.process_index}").getrandbits(63), model.device)
        pending_losses.append(compute_gradients(backend, training_set, batch))
        accelerator.clip_grad_norm_(backend.trained_weights, 1.0)
        optimizer.step()
        scheduler.step()
        if step == step_count or time.monotonic() >= report_time:
            losses = _read_losses(pending_losses, step)
            state.losses += losses.values()
            if step == step_count and state.keeps_result:
                state.save_if_due({"model": model}, 0)
            else:
                state.save_if_due(components, recipe.save_seconds)
            for number, loss in losses.items():
                on_step(number, loss)
            pending_losses, report_time = [], time.monotonic() + min(_REPORT_INTERVAL, recipe.save_seconds)
    model.zero_grad()


def _seed_dropout(seed: int, device: torch.device) -> None:
    if device.type == "cuda":  # torch.manual_seed records a stack trace for each uninitialized device type
        torch.cuda.manual_seed(seed)
    else:
        torch.manual_seed(seed)


def _read_losses(tensors: list[Tensor], last_step: int) -> dict[int, float]:
    """Return the losses by step number, or raise `RecipeError` for the first that is not finite."""
    losses = dict(enumerate(torch.stack(tensors).tolist(), last_step - len(tensors) + 1))
    for step, loss in losses.items():
        if not math.isfinite(loss):
            raise RecipeError(f"training diverged at step {step}; lower training.learning_rate")
    return losses


def _fingerprint_training(
    checkpoint: Checkpoint, training_set: TrainingSet, recipe: Recipe, seed: int
) -> str:
    """Hash everything that decides the trained weights."""
    data, code = (
        training_set.compute_fingerprint(),
        fingerprint_code("training", "models/extractive", "nlp/lexicon/tokens.py"),
    )
    return compute_fingerprint(
        checkpoint.compute_fingerprint(), data, asdict(recipe), seed, get_accelerator().mixed_precision, code
    )
