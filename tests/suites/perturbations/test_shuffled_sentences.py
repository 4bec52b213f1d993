"""Tests for the `shuffled_sentences` suite."""

import pytest

from toughqa.example import Answer
from toughqa.suites.perturbations.shuffled_sentences import swap_adjacent_sentences

from support import create_example

FIRST_SENTENCE = "Rain fell all spring."
MILL, FERRY = "Mara Voss built a mill in Elm Vale.", "Tomas Reed runs a ferry to Brill."


@pytest.mark.parametrize(("answer", "start"), [("Mara Voss", 56), ("Tomas Reed", 22)])
def test_answer_offset_is_updated_after_swap(answer, start):
    (row,) = swap_adjacent_sentences.generate_rows(
        create_example(f"{FIRST_SENTENCE} {MILL} {FERRY}", "Who?", answer)
    )
    assert row.context == f"{FIRST_SENTENCE} {FERRY} {MILL}"
    assert row.answers == (Answer(answer, start),)


@pytest.mark.parametrize(
    "following_text",
    [
        "She runs a ferry to Brill harbour.",
        "However, Tomas Reed runs a ferry.",
        "The mill grinds barley for Brill.",
        "Voss runs a ferry to Brill harbour.",
        "Works well on all the barley of Brill.",
        "Tomas Reed runs a ferry for the Rev.",
        f"{FERRY} He sails daily.",
        "Hey all, I need a ferry to Brill harbour.",
        f"{FERRY} The ferry sails daily",
    ],
)
def test_skips_order_dependent_sentences(following_text):
    assert (
        swap_adjacent_sentences.generate_rows(
            create_example(f"{FIRST_SENTENCE} {MILL} {following_text}", "Who built a mill?", "Mara Voss")
        )
        == []
    )


def test_skips_order_dependent_question():
    assert (
        swap_adjacent_sentences.generate_rows(
            create_example(f"{FIRST_SENTENCE} {MILL} {FERRY}", "Who is named first?", "Mara Voss")
        )
        == []
    )


def test_first_sentence_is_never_moved():
    assert (
        swap_adjacent_sentences.generate_rows(
            create_example(f"{MILL} {FERRY}", "Who built a mill?", "Mara Voss")
        )
        == []
    )


def test_definition_is_not_moved_after_use_of_its_term():
    context = f"{FIRST_SENTENCE} A weir is a low dam across a river. Farmers build weirs from stone."
    assert (
        swap_adjacent_sentences.generate_rows(create_example(context, "Who builds weirs?", "Farmers")) == []
    )
