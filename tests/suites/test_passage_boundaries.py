"""No edit adds, removes or merges the passages of a row that has several."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toughqa.example import PASSAGE_SEPARATOR, Edit
from toughqa.nlp.analysis.facts import find_counted_nouns
from toughqa.nlp.analysis.sentences import split_sentences
from toughqa.suites.attacks.edits import EditSpace
from toughqa.suites.augmenters.registry import METHODS, load_augmenter
from toughqa.suites.optional import passages
from toughqa.suites.registry import discover_generators, find_generator, list_optional_generators

from support import read_sample_examples

ROWS = read_sample_examples()
GENERATORS = [
    *(
        generator
        for generator in (discover_generators() | list_optional_generators()).values()
        if generator.expectation != "new" and generator not in passages.GENERATORS
    ),
    *(load_augmenter(name, 0.5) for name in METHODS),
    load_augmenter("statements"),
]
FRAGMENTS = ["Cats sleep a lot", "Anna Weber", "in 1901", "It rained.", '"Dr.', "", " "]


def surround_passage(source, before, after):
    end = len(source.context)
    return source.edit(
        Edit(0, 0, "".join(passage + PASSAGE_SEPARATOR for passage in before)),
        Edit(end, end, "".join(PASSAGE_SEPARATOR + passage for passage in after)),
    )


@st.composite
def draw_source(draw):
    """Draw a row among other passages, or one that is cut into chunks at any spaces outside its answers."""
    source = draw(st.sampled_from(ROWS))
    offsets = [
        offset
        for offset, character in enumerate(source.context)
        if character == " " and not any(answer.start <= offset < answer.end for answer in source.answers)
    ]
    cuts = draw(st.sets(st.sampled_from(offsets), max_size=3))
    source = source.edit(*(Edit(offset, offset + 1, PASSAGE_SEPARATOR) for offset in cuts))
    others = st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from([row.context for row in ROWS]), max_size=2)
    return surround_passage(source, draw(others), draw(others))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(draw_source(), st.integers(0, 1000))
def test_every_generator_and_the_attack_keep_the_passage_count(source, seed):
    rng = Random(seed)
    rows = [(g.name, row) for g in GENERATORS for row in g.generate_rows(source, seed)]
    if space := EditSpace.from_example(source, rng):
        rows += [("attack", row) for _ in range(30) if (row := space.apply_choice(space.draw_choice(rng)))]
    for name, row in rows:
        assert len(row.passages) == len(source.passages), name
        assert PASSAGE_SEPARATOR not in row.question, name


@pytest.mark.parametrize("name", ["evidence_removed", "shuffled_sentences"])
def test_an_edit_leaves_the_other_passages_unchanged(name):
    before, after = ["Cats sleep a lot"], ["Purple finches chirp melodiously outdoors."]
    sources = [surround_passage(source, before, after) for source in ROWS[::3]]
    rows = find_generator(name).generate_from_sources(sources).rows
    assert rows
    assert all(row.passages[::2] == before + after for row in rows)


def test_no_counted_noun_spans_two_passages():
    for separator, expected in ((" ", ["doctoral students"]), (PASSAGE_SEPARATOR, [])):
        facts = find_counted_nouns(f"It was proposed by two doctoral{separator}students, in Dunholm.")
        assert [fact.text for fact in facts] == expected


def test_no_sentence_spans_two_passages():
    text = PASSAGE_SEPARATOR.join(["Cats sleep a lot", "", "Ada left. Bo stayed."])
    assert [text[s.start : s.end] for s in split_sentences(text)] == [
        "Cats sleep a lot",
        "Ada left.",
        "Bo stayed.",
    ]
