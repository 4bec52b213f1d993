"""Datta et al.'s illustration: the Fisher eigenvalue is largest along a classifier's decision boundary.

Usage: python examples/two_gaussians.py OUT.png
"""

import sys

import numpy as np
import torch
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from toughqa.explain.eigenvalue import compute_largest_eigenpair

GAUSSIANS = [((-2, -2), [[1, 0], [0, 1]]), ((3.5, 3.5), [[2, 1], [1, 2]])]  # (mean, covariance) per class
POINTS_PER_CLASS = 300
ARROW_COUNT = 20


def train_network():
    """Return a classifier trained on samples of the two Gaussians, and those samples."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    points = torch.tensor(
        np.vstack([rng.multivariate_normal(*gaussian, POINTS_PER_CLASS) for gaussian in GAUSSIANS])
    ).float()
    labels = torch.arange(2).repeat_interleave(POINTS_PER_CLASS)
    network = torch.nn.Sequential(torch.nn.Linear(2, 16), torch.nn.ReLU(), torch.nn.Linear(16, 2))
    optimizer = torch.optim.AdamW(network.parameters(), lr=0.01)
    for _ in range(100):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(network(points), labels).backward()
        optimizer.step()
    return network.requires_grad_(False), points


def compute_fragilities(network, points):
    """Return the largest Fisher eigenvalue and its eigenvector for `network` at each of `points`."""
    eigenpairs = [compute_largest_eigenpair(lambda batch: network(batch)[:, None], point) for point in points]
    return np.array([value for value, _ in eigenpairs]), torch.stack(
        [vector for _, vector in eigenpairs]
    ).numpy()


def plot_fragilities(network, points, eigenvalues, eigenvectors):
    """Return a figure of the boundary of `network`, with `points`, `eigenvalues` and `eigenvectors`."""
    figure = Figure(figsize=(6.5, 5), layout="constrained")
    axes = figure.subplots(subplot_kw={"aspect": "equal", "title": "Fisher fragility on two Gaussians"})
    grid = torch.stack(torch.meshgrid(*[torch.linspace(-6, 8, 200)] * 2, indexing="xy"), dim=-1)
    axes.contour(*grid.unbind(-1), network(grid).diff()[..., 0], [0], colors="grey", linestyles="dashed")
    scatter = axes.scatter(*points.T, 12, eigenvalues, norm=LogNorm(vmin=1e-6))
    top_indices = eigenvalues.argsort()[-ARROW_COUNT:]
    axes.quiver(
        *points[top_indices].T,
        *eigenvectors[top_indices].T,
        pivot="middle",
        width=0.003,
        headwidth=1,
        scale=14,
    )
    figure.colorbar(scatter, label="largest eigenvalue")
    return figure


if __name__ == "__main__":
    network, points = train_network()
    plot_fragilities(network, points, *compute_fragilities(network, points)).savefig(sys.argv[1], dpi=110)
