"""The loss of a batch and its gradients, over any number of forward passes and processes."""

import torch
from torch import Tensor

from toughqa.models.extractive.backends.base import Backend
from toughqa.models.extractive.hardware import get_accelerator
from toughqa.models.extractive.ranges import Indices, expand_ranges
from toughqa.training.training_set import TrainingSet


def compute_gradients(backend: Backend, training_set: TrainingSet, batch: Indices) -> Tensor:
    """Set the gradients of the mean loss over all windows of a batch.

    Processes differ in their number of forward passes, and may have none, so they are summed once, at the
    end.

    Args:
        backend: Runs the model.
        training_set: The windows and their targets.
        batch: One of `training_set.batches`.

    Returns:
        The loss, on the device.
    """
    accelerator, table = get_accelerator(), training_set.table
    own_indices = expand_ranges(*batch[accelerator.process_index :: accelerator.num_processes].T)
    scale = 1 / max(int(batch[:, 1].sum()), 1)
    backend.zero_gradients()
    loss = torch.zeros((), device=table.device)
    for indices in backend.plan_batches(table, own_indices):
        loss += backend.accumulate_gradients(table, indices, training_set.compute_losses, scale)
    if accelerator.num_processes > 1:
        _sum_across_processes(backend.trained_weights)
        loss = accelerator.reduce(loss)
    return loss


def _sum_across_processes(weights: list[Tensor]) -> None:
    """In place, since a CUDA graph writes to the gradients' addresses."""
    gradients = []
    for weight in weights:
        weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad
        gradients.append(weight.grad.view(-1))
    total = get_accelerator().reduce(torch.cat(gradients))
    torch._foreach_copy_(gradients, total.split(list(map(len, gradients))))
