"""Keeps a part of a fine-tuning's change: a fraction (WiSE-FT, Wortsman et al., 2022), or a low rank."""

import torch
from transformers import PreTrainedModel


@torch.no_grad()
def interpolate_weights(model: PreTrainedModel, target: PreTrainedModel, fraction: float) -> None:
    """Move each weight of `model`, in place, by `fraction` of its distance to that of `target`."""
    for weight, target_weight in zip(model.parameters(), target.parameters(), strict=True):
        weight.lerp_(target_weight.to(weight.device), fraction)


@torch.no_grad()
def truncate_change(model: PreTrainedModel, original: PreTrainedModel, rank: int) -> None:
    """Reduce the change of each matrix of `model` from `original`, in place, to at most `rank`."""
    for weight, original_weight in zip(model.parameters(), original.parameters(), strict=True):
        change = weight - original_weight.to(weight.device)
        if change.ndim == 2 and change.any():
            left, values, right = torch.linalg.svd(change, full_matrices=False)
            weight.add_((left[:, :rank] * values[:rank]) @ right[:rank] - change)
