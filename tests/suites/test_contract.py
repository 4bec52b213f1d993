"""Invariants of every generator, on any input."""

import re
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toughqa import example as example_module
from toughqa.data.formats.reading import read_examples
from toughqa.example import Answer, Edit
from toughqa.suites.registry import discover_generators

from support import DATASETS, create_example, needs_shared, read_sample_examples, run_command

ROWS = read_sample_examples()
all_generators = pytest.mark.parametrize(
    "generator", discover_generators().values(), ids=discover_generators()
)
edge_case_text = st.text(
    st.sampled_from(list(" \n\t.?(*\\'\"é\u0301北🎉a9")) | st.characters(codec="utf-8"), max_size=12
)


@pytest.fixture(scope="module")
def recorded_edits():
    """A map from each edited text to the `(original text, edits)` pairs that produced it."""
    origins_by_text, apply_edits = {}, example_module.apply_edits

    def record_edits(text, edits):
        edited = apply_edits(text, edits)
        origins_by_text.setdefault(edited, set()).add((text, tuple(sorted(edits))))
        return edited

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(example_module, "apply_edits", record_edits)
        yield origins_by_text


def is_reachable_by_edits(text, source, recorded_edits, max_depth=4):
    """Return whether at most `max_depth` calls in `recorded_edits` turn `source` into `text`."""
    if text == source or not max_depth:
        return text == source
    for original, edits in recorded_edits.get(text, ()):
        rebuilt = original
        for edit in reversed(edits):
            rebuilt = rebuilt[: edit.start] + edit.text + rebuilt[edit.end :]
        replaces_whole_text = any(edit.end - edit.start == len(original) > 1000 for edit in edits)
        if (
            rebuilt == text
            and not replaces_whole_text
            and is_reachable_by_edits(original, source, recorded_edits, max_depth - 1)
        ):
            return True
    return False


def check_generated_rows(generator, source, recorded_edits, seed=0):
    """Assert the invariants on the rows of `generator` for `source`, and return the row count."""
    recorded_edits.clear()
    rows = generator.generate_rows(source, seed)
    for row in rows:
        assert (row.suite, row.source_id) == (generator.name, source.id)
        assert bool(row.answers) == (row.kind == "span")
        assert all(
            answer.text and row.context[answer.start : answer.end] == answer.text for answer in row.answers
        ), row
        if generator.expectation == "new":
            continue
        assert row.passage_id == source.passage_id
        assert is_reachable_by_edits(row.context, source.context, recorded_edits), row
        if generator.expectation == "stays":
            assert [answer.text for answer in row.answers] == [answer.text for answer in source.answers], row
        if generator.expectation == "disappears":
            assert row.kind == "none"
        if generator.family == "Distractors":
            remaining_characters = iter(re.findall(r"\S", row.context))
            assert row.question == source.question
            assert all(character in remaining_characters for character in re.findall(r"\S", source.context))
    assert len({row.id for row in rows}) == len(rows)
    return len(rows)


@all_generators
def test_invariants_hold_with_arbitrary_text_around_passage(generator, recorded_edits):
    supported_rows = [row for row in ROWS if generator.generate_rows(row)]
    assert supported_rows

    @settings(max_examples=40)
    @given(st.sampled_from(supported_rows), edge_case_text, edge_case_text, st.integers(0, 99))
    def check_invariants(row, before, after, seed):
        end = len(row.context)
        check_generated_rows(
            generator, row.edit(Edit(0, 0, before), Edit(end, end, after)), recorded_edits, seed
        )

    check_invariants()


@given(edge_case_text, edge_case_text, edge_case_text.filter(str.strip), edge_case_text)
def test_arbitrary_text_yields_valid_rows_or_none(recorded_edits, question, before, answer, after):
    row = create_example(before + answer + after, question).with_answers(Answer(answer, len(before)))
    for generator in discover_generators().values():
        check_generated_rows(generator, row, recorded_edits)


@all_generators
def test_rows_are_independent_of_source_order_and_count(generator):
    all_rows = generator.generate_from_sources(ROWS, seed=3).rows
    subset_rows = generator.generate_from_sources(ROWS[::-2], seed=3).rows
    subset_ids = {row.id for row in ROWS[::-2]}
    assert {row.id: row for row in subset_rows} == {
        row.id: row for row in all_rows if row.source_id in subset_ids
    }


def test_rows_are_independent_of_hash_seed(monkeypatch):
    script = (
        f"from support import {read_sample_examples.__name__} as read_rows;"
        "from toughqa.data.rows import fingerprint_examples as digest;"
        "from toughqa.suites.registry import discover_generators;"
        "from toughqa.workflows.hardening.rows import generate_hardening_rows;"
        "print(digest(generate_hardening_rows(read_rows()[::6], 0, True)));"
        "print([digest(g.generate_from_sources(read_rows()[::3]).rows) "
        "for g in discover_generators().values()])"
    )
    monkeypatch.chdir(__file__.rpartition("suites")[0])
    outputs = {
        run_command("env", f"PYTHONHASHSEED={seed}", sys.executable, "-c", script).stdout for seed in (1, 2)
    }
    assert len(outputs) == 1


def test_row_without_located_answer_is_not_rewritten():
    rewriting_generators = [
        generator for generator in discover_generators().values() if generator.expectation != "new"
    ]
    for row in (ROWS[0].with_kind("none"), replace(ROWS[0], answers=(Answer("elsewhere", -1),))):
        assert not any(generator.generate_rows(row) for generator in rewriting_generators)


def test_row_with_conflicting_answers_is_skipped():
    passage, question = "Ada King wrote the notes. Bo read them.", "Who wrote the notes?"
    assert discover_generators()["letter_case"].generate_rows(
        create_example(passage, question, "Ada", "Ada King")
    )
    assert not discover_generators()["letter_case"].generate_rows(
        create_example(passage, question, "Ada", "Bo")
    )


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["squad/validation.json", "squadshifts_reddit/test.json", "newsqa/validation.jsonl"]
)
def test_invariants_hold_on_full_dataset(name, recorded_edits):
    row_counts, covered_counts = (
        dict.fromkeys(discover_generators(), 0),
        dict.fromkeys(discover_generators(), 0),
    )
    sources = read_examples(DATASETS / f"{name}.gz")
    for source in sources:
        for generator in discover_generators().values():
            row_count = check_generated_rows(generator, source, recorded_edits)
            row_counts[generator.name] += row_count
            covered_counts[generator.name] += bool(row_count)
    print(
        {
            suite: f"{row_counts[suite]} rows, {covered_counts[suite] / len(sources):.1%}"
            for suite in row_counts
        }
    )
    if name.startswith("squad/"):
        assert min(row_counts.values()) >= 300
        high_coverage_suites = [
            suite for suite in row_counts if suite.startswith(("distractor", "paraphrase", "true_false"))
        ]
        assert min(covered_counts[suite] for suite in high_coverage_suites) >= len(sources) / 2
