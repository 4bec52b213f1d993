import pytest

from toughqa.nlp.lexicon.numbers import format_ordinal, parse_number


@pytest.mark.parametrize(
    ("number", "expected"),
    [("$2.5 million", 2.5e6), ("1,200", 1200), ("twenty-one", 21), ("fifteen hundred", 1500), ("9.5%", 9.5)],
)
def test_parse_number_handles_digits_words_and_scales(number, expected):
    assert parse_number(number) == expected


def test_format_ordinal_appends_suffix():
    assert [format_ordinal(n) for n in (1, 2, 3, 4, 12, 22)] == ["1st", "2nd", "3rd", "4th", "12th", "22nd"]
