"""Building training mixtures: sizes, deduplication, leak removal and augmentation."""

from collections import Counter
from dataclasses import replace

import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json
from toughqa.data.leaks import find_leaked_examples
from toughqa.data.splits import ArticleSplit
from toughqa.data.validation import parse_settings, read_yaml
from toughqa.suites.augmenters.registry import augment_examples, load_augmenter
from toughqa.utils.errors import InputError
from toughqa.workflows.mix import Mixture, MixturePart, build_mixture, split_phases

from support import DATASETS, ROOT, SHARED, needs_shared, read_sample_examples

SOURCES = {name: read_sample_examples(name) for name in ("ordinary", "hard", "unanswerable")}


def load_article_split(name):
    return parse_settings(ArticleSplit, read_yaml(ROOT / "conf" / "articles" / f"{name}.yaml"), name)


def build_sample_mixture(*parts, sources=SOURCES, held_out=(), **settings):
    return build_mixture(Mixture(parts, **settings), sources, load_article_split("sample"), held_out)


def augment_part(part, rows, seed):
    return augment_examples(rows, load_augmenter(part.augment), seed)


def test_weights_divide_rows_remaining_after_fixed_sizes():
    mixture = build_sample_mixture(
        MixturePart("ordinary", weight=2), MixturePart("hard"), MixturePart("unanswerable", size=10), size=101
    )
    assert [count.used for count in mixture.counts] == [61, 30, 10]
    assert len(mixture.examples) == 101
    assert {row.title for row in mixture.examples} <= set(load_article_split("sample").train)


def test_rows_depend_on_seed_and_not_on_source_order():
    reversed_sources = {"ordinary": SOURCES["ordinary"][::-1]}
    first = build_sample_mixture(MixturePart("ordinary"), size=20)
    assert first == build_sample_mixture(MixturePart("ordinary"), size=20, sources=reversed_sources)
    assert first != build_sample_mixture(MixturePart("ordinary"), size=20, seed=1)


def test_duplicates_and_overlaps_are_dropped_and_counted():
    rows = load_article_split("sample").filter_examples("train", SOURCES["ordinary"])
    duplicate = replace(rows[-1], id="copy", question=rows[-1].question.upper())
    test_row = replace(rows[0].append("One more sentence."), title="Another")
    (count,) = build_sample_mixture(
        MixturePart("rows"), sources={"rows": [*rows, duplicate]}, held_out=[test_row]
    ).counts
    assert (count.used, count.dropped) == (450, {"overlapping held-out passages": 10, "duplicates": 1})


@pytest.mark.parametrize(("size", "expected_shared_count"), [(50, 0), (100, 40)])
def test_a_continuation_takes_unused_rows_first_and_leaves_the_first_phase_alone(size, expected_shared_count):
    first_part = MixturePart("ordinary", size=400)  # of 460
    mixture = build_sample_mixture(first_part, MixturePart("ordinary", size=size, continuation=True))
    first_rows, continuation_rows = split_phases(mixture.examples)
    assert first_rows == build_sample_mixture(first_part).examples
    assert len(continuation_rows) == size
    assert (
        len({row.id for row in first_rows} & {row.id for row in continuation_rows}) == expected_shared_count
    )


def test_rows_of_another_mixtures_continuation_are_in_the_phase_of_their_new_part():
    rows = build_sample_mixture(MixturePart("ordinary", size=10, continuation=True)).examples
    mixture = build_sample_mixture(MixturePart("rows"), sources={"rows": rows})
    assert list(map(len, split_phases(mixture.examples))) == [10, 0]


def test_source_with_too_few_rows_raises():
    with pytest.raises(InputError, match=r"hard: uses 138 of .* fewer than the 500"):
        build_sample_mixture(MixturePart("hard"), size=500)


@needs_shared
def test_unsized_addsent_part_drops_and_counts_held_out_articles():
    split = read_json(SHARED / "article_split.json")
    assert {split_name: set(titles) for split_name, titles in vars(load_article_split("squad")).items()} == {
        split_name: set(split[split_name]) for split_name in ("train", "tune", "test")
    }
    sources = {"addsent": read_examples(DATASETS / "addsent" / "validation.json.gz")}
    mixture = build_mixture(Mixture((MixturePart("addsent"),)), sources, load_article_split("squad"), [])
    assert {row.title for row in mixture.examples} == set(split["train"])
    assert "dropped 2,525 from held-out articles" in str(mixture.counts[0])


def test_augmented_part_derives_only_from_training_rows():
    parts = (MixturePart("ordinary"), MixturePart("ordinary", augment="distractor_minimal", size=50))
    held_out = load_article_split("sample").filter_examples("train", SOURCES["ordinary"])[:1]
    mixture = build_mixture(
        Mixture(parts), SOURCES, load_article_split("sample"), held_out, augment=augment_part
    )
    original_rows, augmented_rows = mixture.examples[:-50], mixture.examples[-50:]
    assert {row.suite for row in augmented_rows} == {"distractor_minimal"}
    assert {row.source_id for row in augmented_rows} <= {row.id for row in original_rows}
    assert held_out[0].passage_id not in {row.passage_id for row in mixture.examples}
    assert str(mixture.counts[1]).startswith("distractor_minimal of ordinary: uses 50 ")


def build_augmented_mixture(*parts, size=None):
    return build_mixture(
        Mixture(parts, size), SOURCES, load_article_split("sample"), [], augment=augment_part
    )


def test_augmented_part_prefers_questions_not_in_mixture():
    rows = build_augmented_mixture(
        MixturePart("ordinary", size=300), MixturePart("ordinary", augment="typos", size=50)
    ).examples
    assert {row.source_id for row in rows[300:]}.isdisjoint(row.id for row in rows[:300])


def test_tags_filter_part_rows():
    part = MixturePart("ordinary", augment="distractor_minimal", size=20, tags={"position": ("start", "end")})
    assert {row.tags["position"] for row in build_augmented_mixture(part).examples} == {"start", "end"}


def test_a_part_may_repeat_its_rows_evenly():
    mixture = build_sample_mixture(MixturePart("hard", repeat=True), size=300)
    assert sorted(Counter(Counter(row.id for row in mixture.examples).values()).items()) == [
        (2, 114),
        (3, 24),
    ]
    assert "uses 138 of 156 rows, and 162 repeats" in str(mixture.counts[0])


def test_only_parts_with_leak_flag_overlap_test_split_and_none_overlaps_tune_split():
    split = load_article_split("sample")
    test_rows, tune_rows = (
        split.filter_examples(split_name, SOURCES["ordinary"]) for split_name in ("test", "tune")
    )
    parts = (MixturePart("renamed"), MixturePart("ordinary", leak=True), MixturePart("renamed", leak=True))
    renamed = [replace(row, title="Elsewhere", question=f"So, {row.question}") for row in SOURCES["ordinary"]]
    sources = SOURCES | {"renamed": renamed}
    mixture = build_mixture(Mixture(parts), sources, split, test_rows, tuning=tune_rows)
    non_leaking_count = mixture.counts[0].used
    assert not find_leaked_examples(mixture.examples[:non_leaking_count], test_rows)
    assert [count.used for count in mixture.counts] == [460, 600, 140]
    assert not find_leaked_examples(mixture.examples, tune_rows)
    with pytest.raises(InputError, match="cannot leak"):
        build_mixture(Mixture(parts), sources, split, test_rows, "tune")


@pytest.mark.parametrize(("augment", "expected_count"), [("hardening", 30), ("typos", 10)])
def test_only_a_hardening_keeps_the_rows_that_it_repeats(augment, expected_count):
    mixture, articles = Mixture((MixturePart("ordinary", augment=augment),)), load_article_split("sample")
    built = build_mixture(mixture, SOURCES, articles, (), augment=lambda part, rows, seed: rows[:10] * 3)
    assert len(built.examples) == expected_count
