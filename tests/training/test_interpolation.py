"""The part of a training's change that is kept."""

from copy import deepcopy

import torch

from toughqa.training.interpolation import interpolate_weights, truncate_change


def create_layers():
    torch.manual_seed(0)
    original = torch.nn.Linear(4, 3)
    trained = deepcopy(original)
    with torch.no_grad():
        trained.weight += torch.eye(3, 4) * torch.tensor([[1.0], [3.0], [2.0]])
        trained.bias += 1
    return original, trained


def test_truncation_keeps_the_largest_directions_and_the_biases():
    original, trained = create_layers()
    truncate_change(trained, original, 2)
    expected = torch.eye(3, 4) * torch.tensor([[0.0], [3.0], [2.0]])
    torch.testing.assert_close(trained.weight - original.weight, expected)
    torch.testing.assert_close(trained.bias - original.bias, torch.ones(3))


def test_interpolation_moves_by_the_fraction():
    original, trained = create_layers()
    interpolate_weights(original, trained, 0.75)
    torch.testing.assert_close(trained.bias - original.bias, torch.full([3], 0.25))
