"""Finding many strings of one length in a text."""

from hypothesis import given
from hypothesis import strategies as st

from toughqa.data.substrings import SubstringFinder

ALPHABET = "ab\0北🎉"


@given(st.sets(st.text(ALPHABET, min_size=3, max_size=3)), st.text(ALPHABET, max_size=40))
def test_the_result_equals_a_search_for_each_string(strings, text):
    assert SubstringFinder(strings, 3).find_in(text) == {string for string in strings if string in text}
