import pytest

from toughqa.nlp.analysis.entities import extract_year, find_mentions, get_answer_entity_type

from support import create_example


def list_mention_texts_and_types(text):
    return [(mention.text, mention.type) for mention in find_mentions(text)]


def test_recognizes_each_entity_type():
    assert list_mention_texts_and_types(
        "In 1840, Dr. Maria Holt left Oslo for the Royal Society with $2.5 million on 3 May."
    ) == [
        ("1840", "year"),
        ("Maria Holt", "person"),
        ("Oslo", "place"),
        ("Royal Society", "organisation"),
        ("$2.5 million", "number"),
        ("3 May", "date"),
    ]


def test_surname_inherits_type_of_full_name():
    assert list_mention_texts_and_types("We met Maria Okafor, and Okafor's dog.") == [
        ("Maria Okafor", "person"),
        ("Okafor", "person"),
    ]


def test_sentence_initial_common_word_is_not_a_name():
    assert list_mention_texts_and_types("Bread is cheap. Running is free.") == []


def test_rare_given_name_is_not_classified_as_person():
    assert list_mention_texts_and_types("We saw the Winter Olympics.") == [("Winter Olympics", "name")]


@pytest.mark.parametrize(
    ("text", "expected"), [("on 3 May 1840", "1840"), ("the 1970's", None), ("300 men", None)]
)
def test_extract_year_matches_only_four_digit_years(text, expected):
    mention = extract_year(find_mentions(text)[0])
    assert (mention and text[mention.start : mention.end]) == expected


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Where?", "Zembla", "place"),
        ("What?", "Zembla", "name"),
        ("How far?", "40 miles", "number"),
        ("What?", "boat", None),
    ],
)
def test_answer_entity_type_depends_on_answer_and_question(question, answer, expected):
    row = create_example("The boat went 40 miles to Zembla.", question, answer)
    assert get_answer_entity_type(question, row.context, row.answers[0]) == expected
