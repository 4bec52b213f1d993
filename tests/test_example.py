"""Answer offsets and passage ids under edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toughqa.example import Answer, BrokenAnswerError, Edit, Example

from support import create_example


@given(st.text(), st.text(min_size=1), st.text(), st.text(), st.text(), st.data())
def test_answer_offset_tracks_edits_before_and_after_it(before, answer, after, left_text, right_text, data):
    row = Example("q", "?", before + answer + after, (Answer(answer, len(before)),))
    left_start, right_length = data.draw(st.integers(0, len(before))), data.draw(st.integers(0, len(after)))
    end = len(before + answer)
    edited = row.edit(Edit(end, end + right_length, right_text), Edit(left_start, len(before), left_text))
    assert edited.context == before[:left_start] + left_text + answer + right_text + after[right_length:]
    assert edited.answers == (Answer(answer, left_start + len(left_text)),)


def test_edit_inside_answer_updates_answer_text():
    edited = create_example("It was Ada Byron.", "Who?", "Ada Byron").edit(Edit(11, 16, "King"))
    assert edited.answers == (Answer("Ada King", 7),)


@pytest.mark.parametrize("edit", [Edit(3, 9, "x"), Edit(7, 16, ""), Edit(12, 17, "x")])
def test_edit_that_crosses_or_deletes_answer_raises(edit):
    with pytest.raises(BrokenAnswerError):
        create_example("It was Ada Byron.", "Who?", "Ada Byron").edit(edit)


def test_transitively_derived_example_keeps_source_passage_id():
    source = create_example("Ada wrote it.", "Who?", "Ada")
    derived = source.append("Bo read it.").derive_from(source, "a")
    assert derived.append("So did Cy.").derive_from(derived, "b").passage_id == source.passage_id
