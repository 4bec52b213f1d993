"""Loading, caching and abstention of `CheckpointReader`."""

import re
import shutil

import pytest

from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.span import Span
from toughqa.utils.errors import InputError

from support import (
    DISTILBERT,
    ROBERTA,
    create_example,
    create_tiny_electra,
    read_sample_examples,
    run_command,
)


@pytest.fixture
def computed_rows(monkeypatch):
    recorded_rows, find_spans = [], SpanFinder.find_spans
    monkeypatch.setattr(
        SpanFinder,
        "find_spans",
        lambda self, rows, policy=None: (
            recorded_rows.extend(rows if policy else ()) or find_spans(self, rows, policy)
        ),
    )
    return recorded_rows


def test_cache_deduplicates_inputs_across_checkpoint_directories(checkpoint, tmp_path, computed_rows):
    rows = read_sample_examples()[:5]
    first = CheckpointReader(checkpoint, abstain=False).answer_questions(rows + rows)
    cached = CheckpointReader(
        str(shutil.copytree(checkpoint, tmp_path / "copy")), abstain=False
    ).answer_questions(rows)
    assert len(computed_rows) == 5
    assert first == cached + cached


def test_new_weights_in_same_directory_invalidate_cache(tmp_path):
    rows = read_sample_examples()[:20]
    before, after = (
        CheckpointReader(
            create_tiny_electra(tmp_path, "ElectraForQuestionAnswering", seed), False
        ).answer_questions(rows)
        for seed in (1, 2)
    )
    assert before != after


def test_batched_answers_equal_unbatched_answers(checkpoint, tmp_path, monkeypatch):
    rows = read_sample_examples()[::40]
    batched = CheckpointReader(checkpoint, abstain=False).answer_questions(rows)
    monkeypatch.setenv("TOUGHQA_CACHE", str(tmp_path))
    reader = CheckpointReader(checkpoint, abstain=False)
    assert [reader.answer_questions([row])[0] for row in rows] == batched


@pytest.mark.parametrize(("name", "expected_unanswerable_text"), [(DISTILBERT, "Ada Byron"), (ROBERTA, "")])
def test_probe_detects_whether_checkpoint_abstains(name, expected_unanswerable_text):
    rows = [
        create_example("   Ada Byron wrote the notes.", question)
        for question in ("Who wrote the notes?", "Who won the cup?")
    ]
    assert [prediction.text for prediction in CheckpointReader(name).answer_questions(rows)] == [
        "Ada Byron",
        expected_unanswerable_text,
    ]


def test_card_records_hub_revision(checkpoint):
    assert re.fullmatch("[0-9a-f]{40}", CheckpointReader(DISTILBERT, False).card.revision)
    assert CheckpointReader(checkpoint, False).card.revision == "local"


def test_checkpoint_without_answer_head_is_rejected(encoder):
    with pytest.raises(InputError, match="no trained answer head"):
        CheckpointReader(encoder)


def test_remote_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}'
    )
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="cannot be loaded"):
        CheckpointReader(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_reader_does_not_lock_accelerate_mixed_precision(checkpoint):
    script = (
        "import sys, accelerate; from toughqa.models.checkpoint_reader import CheckpointReader;"
        "CheckpointReader(sys.argv[1]); print(accelerate.Accelerator(mixed_precision='no').mixed_precision)"
    )
    assert (
        run_command("env", "ACCELERATE_MIXED_PRECISION=bf16", "python", "-c", script, checkpoint).stdout
        == "no\n"
    )


def test_weights_that_change_before_a_lazy_load_are_not_cached_as_the_old_ones(tmp_path):
    def open_checkpoint(seed):
        return CheckpointReader(create_tiny_electra(tmp_path, "ElectraForQuestionAnswering", seed))

    expected = open_checkpoint(1).card.fingerprint
    lazy_reader = open_checkpoint(1)
    create_tiny_electra(tmp_path, "ElectraForQuestionAnswering", 2)
    lazy_reader.load_model()
    assert open_checkpoint(1).card.fingerprint == expected != lazy_reader.card.fingerprint


def test_long_passages_are_cached_in_smaller_chunks(checkpoint, monkeypatch):
    def find_spans(self, rows, policy=None):
        row_counts.append(len(rows))
        return [Span(0, 4, *[0.0] * 6)] * len(rows)

    reader, row_counts = CheckpointReader(checkpoint, abstain=False), []
    reader.load_model()
    monkeypatch.setattr(SpanFinder, "find_spans", find_spans)
    monkeypatch.setattr("toughqa.models.checkpoint_reader._GPU_CHUNK_LENGTH", 400_000)
    reader.answer_questions([create_example("Bees hum. " * 9000, f"Who is {n}?") for n in range(10)])
    assert row_counts == [4, 4, 2]
