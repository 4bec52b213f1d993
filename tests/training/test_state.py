"""Resuming an interrupted training from its saved state."""

from dataclasses import replace

import pytest
import torch

from toughqa.training.recipe import Recipe
from toughqa.training.state import TrainingState
from toughqa.utils.errors import InputError

from support import create_tiny_electra, read_sample_examples, train_encoder

ROWS = read_sample_examples()[:10]
RECIPE = Recipe(2, 4, 1e-3, 0.2, 0.01, 0.1, False, 0.5, 128, 32, save_seconds=0)


def run_training(encoder, state_path=None, interrupt_step=None, rows=ROWS, recipe=RECIPE, seed=0):
    losses = []

    def record_loss(step, loss):
        losses.append(loss)
        if step == interrupt_step:
            raise KeyboardInterrupt

    checkpoint = train_encoder(
        encoder, recipe, rows, [], seed, state=TrainingState(state_path), on_step=record_loss
    )
    return checkpoint.model.state_dict(), losses


def run_interrupted_training(encoder, state_path, step=3):
    with pytest.raises(KeyboardInterrupt):
        run_training(encoder, state_path, interrupt_step=step)
    return state_path


def assert_identical(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=0, atol=0)


@pytest.mark.parametrize("step", [1, 3, 4, 6])
def test_resume_from_any_step_gives_identical_weights(encoder, tmp_path, caplog, step):
    state_path = run_interrupted_training(encoder, tmp_path / "progress.pt", step)
    with caplog.at_level("INFO", "toughqa.training.state"):
        assert_identical(run_training(encoder, state_path), run_training(encoder))
    assert f"after step {step}" in caplog.text


@pytest.mark.parametrize(
    "overrides",
    [
        {"seed": 1},
        {"recipe": replace(RECIPE, learning_rate=2e-3)},
        {"rows": [ROWS[0].with_question("Who else?"), *ROWS[1:]]},
    ],
)
def test_state_from_other_settings_or_data_is_ignored(encoder, tmp_path, overrides):
    state_path = run_interrupted_training(encoder, tmp_path / "progress.pt")
    assert_identical(run_training(encoder, state_path, **overrides), run_training(encoder, **overrides))


def test_state_from_other_weights_at_same_path_is_ignored(tmp_path):
    state_path = run_interrupted_training(create_tiny_electra(tmp_path / "encoder"), tmp_path / "progress.pt")
    encoder = create_tiny_electra(tmp_path / "encoder", seed=1)
    assert_identical(run_training(encoder, state_path), run_training(encoder))


@pytest.mark.parametrize("retained_share", [0, 0.5])
def test_a_corrupt_state_file_is_an_error(encoder, tmp_path, retained_share):
    state_path = run_interrupted_training(encoder, tmp_path / "progress.pt")
    state_path.write_bytes(state_path.read_bytes()[: int(retained_share * state_path.stat().st_size)])
    with pytest.raises(InputError, match=r"progress\.pt: the saved training state is corrupt; delete it"):
        run_training(encoder, state_path)
