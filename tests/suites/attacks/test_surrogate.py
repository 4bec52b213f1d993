from random import Random

import numpy as np
from sklearn.linear_model import Ridge

from toughqa.suites.attacks.surrogate import Features, Surrogate


def test_an_unqueried_feature_has_its_prior_or_no_effect():
    surrogate = Surrogate({"typos": 0.25})
    surrogate.record_query(Features(["paraphrase"], ["q1"]), 1.0)
    surrogate.fit_effects()
    assert surrogate.predict_harm(Features(["typos", "end"], ["q2"])) == 0.25


def test_the_effects_equal_those_of_scikit_learns_ridge_regression():
    rng, priors = Random(0), np.array([0.3, 0.0, 0.1])
    surrogate = Surrogate(dict(zip("abc", priors, strict=True)))
    design, harms = np.array([[rng.random() < 0.5 for _ in "abc"] for _ in range(60)]), []
    for row in design:
        harms.append(rng.random() / 2 + row[1] / 2)
        surrogate.record_query(Features(np.array(list("abc"))[row].tolist(), []), harms[-1])
    surrogate.fit_effects()
    residuals = harms - design @ priors
    expected = priors + Ridge(20, fit_intercept=False).fit(design, residuals - residuals.mean()).coef_
    effects = [surrogate.predict_harm(Features([name], [])) for name in "abc"]
    np.testing.assert_allclose(effects, expected, atol=1e-5)
