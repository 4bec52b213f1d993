"""Tests of Integrated Gradients and Fisher fragility against reference computations."""

import importlib
import itertools

import numpy as np
import pytest
import torch
from captum.attr import IntegratedGradients

from toughqa import explain_dataset
from toughqa.data.rows import to_row
from toughqa.explain import fisher
from toughqa.explain.eigenvalue import compute_largest_eigenpair
from toughqa.explain.gradients import integrate_gradients

from support import ROOT, create_example

ROWS = [
    create_example("Zoë's unsinkable ship left 北京 in 1,840.", "What left?"),
    create_example("Ada met Bo.", "Who met Bo at the old mill?"),
    create_example("Rain fell all day, and the river rose over the road.", "Why?"),
]


@pytest.mark.parametrize("row", ROWS)
def test_eigenpair_matches_the_explicit_fisher_matrix(subject, row):
    embedded = subject.embed_example(subject.label_with_predictions([row])[0])

    def compute_log_probabilities(point):
        return embedded.compute_logits(point[None])[0].log_softmax(-1)

    jacobian = (
        torch.autograd.functional.jacobian(compute_log_probabilities, embedded.embeddings).flatten(2).double()
    )
    p = compute_log_probabilities(embedded.embeddings).exp().double()
    outcomes = [list(enumerate(classes)) for classes in itertools.product(range(p.shape[1]), repeat=len(p))]
    weighted_gradients = torch.stack(
        [
            sum(jacobian[head_and_class] for head_and_class in outcome)
            * torch.stack([p[head_and_class] for head_and_class in outcome]).prod().sqrt()
            for outcome in outcomes
        ]
    )
    eigenvalues, eigenvectors = torch.linalg.eigh(weighted_gradients.T @ weighted_gradients)

    eigenvalue, eigenvector = compute_largest_eigenpair(embedded.compute_logits, embedded.embeddings)
    assert eigenvalue == pytest.approx(float(eigenvalues[-1]), rel=0.001)
    assert abs(float(eigenvector.flatten() @ eigenvectors[:, -1])) > 0.99


def test_attributions_match_captum_with_1000_steps(subject):
    embedded = subject.embed_example(subject.label_with_predictions(ROWS[:1])[0])

    def compute_log_probability(batch):
        return sum(
            embedded.compute_logits(batch).log_softmax(-1)[:, *head_and_class]
            for head_and_class in enumerate(embedded.target_classes)
        )

    token_attributions = IntegratedGradients(compute_log_probability).attribute(
        embedded.embeddings[None], embedded.baseline[None], n_steps=1000
    )
    expected, attribution = embedded.sum_by_word(token_attributions[0].sum(-1)), integrate_gradients(embedded)
    context_words = [word.text for word in attribution.weights if word.field == "context"]
    assert context_words == ["Zoë's", "unsinkable", "ship", "left", "北", "京", "in", "1,840", "."]
    assert attribution.weights == pytest.approx(expected, abs=0.05 * max(map(abs, expected.values())))

    output_change = float(
        compute_log_probability(embedded.embeddings[None]) - compute_log_probability(embedded.baseline[None])
    )
    assert attribution.completeness_error == pytest.approx(
        abs(sum(attribution.weights.values()) / output_change - 1), abs=1e-3
    )
    assert attribution.completeness_error < 0.05


def test_flip_rate_equals_the_mean_over_deciles_for_span_models_and_classifiers(subject):
    rows = [
        create_example(f"Then Maria Okafor said that it rained for {days} days.", id=str(days))
        for days in range(10)
    ]
    measures = {
        measure.name: measure
        for measure in fisher.measure_answer_flips(subject, subject.label_with_predictions(rows), seed=0)
    }
    deciles = [measures[f"marked words - flips in decile {decile}"].value for decile in range(1, 11)]
    assert measures["marked words - flips"].value == pytest.approx(np.mean(deciles))


def test_two_gaussians_example_has_the_largest_eigenvalues_at_the_decision_boundary(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    script = importlib.import_module("two_gaussians")
    network, points = script.train_network()
    eigenvalues, eigenvectors = script.compute_fragilities(network, points)
    boundary_indices = network(points).diff().abs()[:, 0].argsort()[:25].tolist()
    assert set(eigenvalues.argsort()[-20:].tolist()) <= set(boundary_indices)
    normals = torch.func.vmap(torch.func.grad(lambda point: network(point).diff()[0]))(
        points[boundary_indices]
    )
    assert torch.cosine_similarity(normals, torch.tensor(eigenvectors[boundary_indices])).abs().min() > 0.999
    script.plot_fragilities(network, points, eigenvalues, eigenvectors).savefig(tmp_path / "plot.png")


def test_explain_dataset_takes_any_subject_with_gradients(subject):
    analyses = explain_dataset(subject, list(map(to_row, ROWS)), ["fisher", "artifacts"])
    assert [len(analysis.records) for analysis in analyses] == [len(ROWS), 0]
