"""The largest eigenvalue of the Fisher information matrix, computed without materializing the matrix."""

import torch
from torch import Tensor

from toughqa.explain.embeddings import LogitsFunction

_MAX_STEPS = 40
_RESIDUAL_TOLERANCE = 0.01  # the eigenvalue's relative error is about its square


def compute_largest_eigenpair(compute_logits: LogitsFunction, point: Tensor) -> tuple[float, Tensor]:
    """Compute the largest eigenpair of the Fisher information of independent softmax heads.

    The matrix is J'LL'J, where J is the logits' Jacobian and LL' = diag(p) - pp'. The Lanczos method runs
    on L'JJ'L, which has the same eigenvalues in far fewer dimensions.

    Args:
        compute_logits: Maps a batch of inputs to logits of shape (batch, heads, classes).
        point: One input, without a batch dimension.

    Returns:
        The eigenvalue, and the unit eigenvector in the shape of `point`.
    """
    point = point.detach().requires_grad_()
    logits = compute_logits(point[None])[0]
    p = _to_cpu_float64(logits).softmax(-1)
    rank = len(p) * (p.shape[1] - 1)

    def multiply_by_factor(u: Tensor) -> Tensor:
        """Return Lu."""
        return p.sqrt() * u - p * (p.sqrt() * u).sum(-1, keepdim=True)

    def multiply_by_transposed_factor(z: Tensor) -> Tensor:
        """Return L'z."""
        return p.sqrt() * (z - (p * z).sum(-1, keepdim=True))

    generator = torch.Generator().manual_seed(0)
    residual = multiply_by_transposed_factor(torch.randn(p.shape, generator=generator, dtype=p.dtype))
    basis, input_gradients, products = [], [], []
    while True:
        basis.append(residual / residual.norm().clamp(min=1e-300))
        cotangent = multiply_by_factor(basis[-1]).to(logits.dtype).to(logits.device).requires_grad_()
        (gradient,) = torch.autograd.grad(logits, point, cotangent, create_graph=len(basis) < rank)
        input_gradients.append(_to_cpu_float64(gradient).flatten())
        gradient_matrix = torch.stack(input_gradients)
        eigenvalues, eigenvectors = torch.linalg.eigh(gradient_matrix @ gradient_matrix.T)
        eigenvalue, coefficients = float(eigenvalues[-1]), eigenvectors[:, -1]
        if len(basis) >= min(rank, _MAX_STEPS):
            break
        # `gradient` is linear in `cotangent`, so a second derivative multiplies by J.
        (jacobian_product,) = torch.autograd.grad(gradient, cotangent, gradient.detach(), retain_graph=True)
        products.append(multiply_by_transposed_factor(_to_cpu_float64(jacobian_product)))
        residual = torch.tensordot(coefficients, torch.stack(products) - eigenvalue * torch.stack(basis), 1)
        if residual.norm() <= _RESIDUAL_TOLERANCE * eigenvalue:
            break
        for basis_vector in basis:
            residual = residual - (residual * basis_vector).sum() * basis_vector
    eigenvector = torch.nn.functional.normalize(coefficients @ gradient_matrix, dim=0, eps=1e-300)
    return eigenvalue, eigenvector.view_as(point)


def _to_cpu_float64(tensor: Tensor) -> Tensor:
    """Detach and convert `tensor`: probabilities near 1 need float64, which Apple's GPUs lack."""
    return tensor.detach().cpu().double()
