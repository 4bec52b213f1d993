"""Detection of overlapping training and test passages."""

from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toughqa.data import leaks
from toughqa.data.leaks import find_leaked_examples, require_no_leaks
from toughqa.utils.errors import InputError

from support import create_example, read_sample_examples

PASSAGE = read_sample_examples()[0].context
EXTRA_SENTENCES = "The Garside Relay was started by Colin Hebble. " * 3


@pytest.mark.parametrize(
    "duplicate",
    [
        PASSAGE,
        PASSAGE.upper().replace(" ", " \n "),
        EXTRA_SENTENCES + PASSAGE + EXTRA_SENTENCES * 20,
        PASSAGE.replace(". ", f". {EXTRA_SENTENCES}", 2),
    ],
    ids=["same", "case and spacing", "sentences around", "sentences inside"],
)
def test_near_duplicate_is_a_leak_in_either_split(duplicate):
    assert find_leaked_examples(
        [create_example(duplicate)], [create_example(PASSAGE), create_example(EXTRA_SENTENCES[::-1])]
    ) == [create_example(PASSAGE)]
    assert find_leaked_examples([create_example(PASSAGE)], [create_example(duplicate)]) == [
        create_example(duplicate)
    ]


@given(st.integers(0, 200), st.integers(20, 90))
def test_substring_passage_is_a_leak_in_either_split(start, length):
    short, whole = create_example(PASSAGE[start : start + length].upper()), create_example(PASSAGE)
    assert find_leaked_examples([whole], [short]) == [short]
    assert find_leaked_examples([short], [whole]) == [whole]


def test_one_shared_sentence_is_not_a_leak():
    rows = [row.append("The Garside Relay was started by Colin Hebble.") for row in read_sample_examples()]
    assert find_leaked_examples(rows[:300], rows[300:]) == []


def test_require_no_leaks_raises_on_overlap():
    with pytest.raises(InputError, match=r"train\.jsonl: shares passages with 1 test"):
        require_no_leaks(
            [create_example(PASSAGE + EXTRA_SENTENCES)], [create_example(PASSAGE)], "train.jsonl"
        )


@pytest.mark.parametrize("body_length", [40, 250, 330, 900])
def test_common_block_pruning_matches_exhaustive_search(monkeypatch, body_length):
    rng = Random(body_length)
    header, *bodies = (
        "".join(rng.choices(ascii_lowercase, k=k)) for k in [300, *rng.choices(range(body_length), k=160)]
    )
    passages = [header[: rng.choice([150, 300])] + body for body in bodies]
    test = [create_example(passage) for passage in passages[:100]]
    train = [
        create_example(header + bodies[0]),
        *(create_example(passage + header[::-1] * 2) for passage in passages[100:103]),
    ]

    def find_leaks():
        index = leaks.PassageIndex(row.context for row in test)
        return find_leaked_examples(train, test), list(map(index.overlaps, passages[100:]))

    expected = find_leaks()
    monkeypatch.setattr(leaks, "_MAX_RARE_POSTINGS", 10**9)
    assert expected == find_leaks()
    assert expected[0]
