"""Learning rate schedules and optimizers."""

from dataclasses import replace

import pytest
import torch
import transformers

from toughqa.training.optimizer import create_scheduler
from toughqa.training.recipe import Recipe

from support import create_example, train_encoder

RECIPE = Recipe(30, 4, 1.0, 0.1, 0.01, 0.0, False, 0.0, 64, 16)


def collect_learning_rates(scheduler_factory):
    optimizer = torch.optim.SGD([torch.zeros(1)], lr=1)
    scheduler, learning_rates = scheduler_factory(optimizer), []
    for _ in range(100):
        learning_rates += scheduler.get_last_lr()
        optimizer.step()
        scheduler.step()
    return learning_rates


def get_schedule_rates(schedule_name):
    return collect_learning_rates(
        lambda optimizer: create_scheduler(optimizer, replace(RECIPE, schedule=schedule_name), 100)
    )


@pytest.mark.parametrize(
    ("schedule_name", "transformers_name", "options"),
    [
        ("linear", "linear", {}),
        ("constant", "constant_with_warmup", {}),
        ("cosine_restarts", "cosine_with_restarts", {"num_cycles": 3}),
    ],
)
def test_schedules_match_those_of_transformers(schedule_name, transformers_name, options):
    assert get_schedule_rates(schedule_name) == pytest.approx(
        collect_learning_rates(
            lambda optimizer: transformers.get_scheduler(transformers_name, optimizer, 10, 100, options)
        )
    )


def test_step_and_multiplicative_schedules_decay_as_specified():
    assert get_schedule_rates("step")[10:] == pytest.approx([1] * 30 + [0.3] * 30 + [0.09] * 30)
    assert get_schedule_rates("multiplicative")[10:] == pytest.approx(
        [(0.05 ** (1 / 90)) ** step for step in range(90)]
    )


@pytest.mark.parametrize(("optimizer", "learning_rate"), [("adam", 5e-3), ("rmsprop", 5e-3), ("sgd", 0.1)])
def test_each_optimizer_reduces_loss(encoder, optimizer, learning_rate):
    recipe, losses = replace(RECIPE, optimiser=optimizer, learning_rate=learning_rate), []
    rows = [create_example("It rains in Kent today.", "Where?", "Kent")]
    train_encoder(encoder, recipe, rows, [], 0, on_step=lambda step, loss: losses.append(loss))
    assert losses[-1] < losses[0] / 4
