"""The AUC and its interval."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from toughqa.explain.auc import measure_auc

from support import create_example

EXAMPLES = [create_example(f"Passage {index}.", id=str(index)) for index in range(40)]


@pytest.mark.parametrize("flip_count", [2, 5])
def test_the_interval_covers_chance_with_few_flips(flip_count):
    all_scores, is_flipped = np.random.default_rng(0).random((200, 40)), np.arange(40) < flip_count
    measures = [measure_auc("", scores, is_flipped, EXAMPLES)[0] for scores in all_scores]
    assert measures[0].value == pytest.approx(100 * roc_auc_score(is_flipped, all_scores[0]))
    assert np.mean([measure.low <= 50 <= measure.high for measure in measures]) >= 0.93
