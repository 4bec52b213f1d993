"""Checks a 16-bit backend against the padded one, since it relies on operators that torch may change."""

import logging

import numpy as np
import torch
from torch import Tensor
from transformers import PreTrainedModel, TokenizersBackend

from toughqa.models.extractive.backends.base import Backend, LossFunction
from toughqa.models.extractive.backends.padded import PaddedBackend
from toughqa.models.extractive.window_table import WindowTable

log = logging.getLogger(__name__)

VERIFIED_WINDOW_COUNT = 8
_MAX_LOGIT_ERROR, _MAX_GRADIENT_ERROR = 0.02, 0.2  # relative; a wrong mask or position gives about 1


def create_verified_backend(
    backend_class: type[Backend],
    model: PreTrainedModel,
    tokenizer: TokenizersBackend,
    table: WindowTable,
    compute_losses: LossFunction | None = None,
) -> Backend:
    """Create a backend, and compare a 16-bit one with the padded backend on the first windows.

    Args:
        backend_class: The backend to use.
        model: The model that it runs.
        tokenizer: The model's tokenizer.
        table: The windows to compare on.
        compute_losses: If given, the backend is for training, and gradients are compared in place of logits.

    Returns:
        A `backend_class`, or with a warning a `PaddedBackend` if the two differ.
    """
    training = compute_losses is not None
    if backend_class.inference_precision != "float32":
        expected = _run_first_windows(PaddedBackend(model, tokenizer, training), table, compute_losses)
        try:
            actual = _run_first_windows(backend_class(model, tokenizer, training), table, compute_losses)
            error = float((actual - expected).norm() / expected.norm())
            max_error = _MAX_GRADIENT_ERROR if training else _MAX_LOGIT_ERROR
            problem = "" if error <= max_error else f"a relative error of {error:.2g}"
        except (AttributeError, RuntimeError, TypeError) as exception:
            problem = f"{exception!r:.200}"
        if problem:
            log.warning(
                "The %s backend failed its check (%s), so the slower padded one is used.",
                backend_class.name,
                problem,
            )
            backend_class = PaddedBackend
    return backend_class(model, tokenizer, training)


def _run_first_windows(backend: Backend, table: WindowTable, compute_losses: LossFunction | None) -> Tensor:
    backend.disable_dropout()
    indices = np.arange(min(len(table.lengths), VERIFIED_WINDOW_COUNT))
    if compute_losses is None:
        with torch.no_grad():
            logits = backend.compute_logits(table, indices)
        return torch.cat(
            [
                window_logits[:length]
                for window_logits, length in zip(logits, table.lengths[indices], strict=True)
            ]
        )
    backend.zero_gradients()
    backend.accumulate_gradients(table, indices, compute_losses, 1.0)
    return torch.cat([weight.grad.flatten() for weight in backend.trained_weights if weight.grad is not None])
