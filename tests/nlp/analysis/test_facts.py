import pytest

from toughqa.nlp.analysis.facts import find_counted_nouns, find_dated_events, find_percentages, find_years


def list_texts_and_values(facts):
    return [(fact.text, fact.value) for fact in facts]


def test_finds_events_with_leading_or_trailing_year():
    text = "In 1840, Maria opened a school. The king visited the town in 1835. It closed in 1850."
    assert list_texts_and_values(find_dated_events(text)) == [
        ("Maria opened a school", 1840),
        ("The king visited the town", 1835),
    ]


def test_counted_nouns_require_exact_count_and_single_occurrence():
    text = "The farm has 300 horses, twelve goats, over 50 cows, 9 pigs and 4 miles of fence for the pigs."
    assert list_texts_and_values(find_counted_nouns(text)) == [("horses", 300), ("goats", 12)]


@pytest.mark.parametrize(
    "ambiguous_sentence", ["It fell in the 1850s.", "It stood for a century.", "It held 1500 men."]
)
def test_finds_no_years_if_any_time_expression_is_ambiguous(ambiguous_sentence):
    assert list_texts_and_values(find_years("It rose in 1840.")) == [("1840", 1840)]
    assert find_years(f"It rose in 1840. {ambiguous_sentence}") == ()


def test_finds_no_percentages_if_any_is_a_range():
    assert list_texts_and_values(find_percentages("Oats are 5%, rye is 7 percent.")) == [
        ("5%", 5),
        ("7 percent", 7),
    ]
    assert find_percentages("Oats are 5%, rye is 2 to 7 percent.") == ()
