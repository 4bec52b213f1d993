"""Parsing of answers, offsets and flags, which all formats share."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toughqa.data.answer_search import locate_answer
from toughqa.data.sources import read_data
from toughqa.example import NOT_IN_PASSAGE, Answer
from toughqa.scoring.metrics import score_answer
from toughqa.utils.errors import InputError

ROW = {"question": "Who paid?", "context": "Ada said no [1] to St. Mary’s café in 1874, and Bo said no."}


@pytest.mark.parametrize(
    ("fields", "kind", "texts"),
    [
        ({"answer": "Ada", "is_impossible": "FALSCH"}, "span", ["Ada"]),
        ({"answer": "Ada", "is_impossible": 1.0}, "none", []),
        ({"answer": "Ada", "answerable": "no"}, "none", []),
        ({"answer": "CANNOTANSWER"}, "none", []),
        ({"answer": float("nan")}, "none", []),
        ({"answer": "[]"}, "none", []),
        ({"answer": "[]", "context": "It is an int[]."}, "none", []),
        ({"answer": "no", "question": "The reply of Ada was which word?"}, "span", ["no"]),
        ({"answer": "no", "question": "Must Ada know what happened?"}, "no", []),
        ({"answers": ["Ada", "Bo"], "gold": "Ada"}, "span", ["Ada", "Bo"]),
        ({"answer": "[1]"}, "span", ["[1]"]),
        ({"answer": "[1874]"}, "span", ["1874"]),
        ({"answer": "1874.0"}, "span", ["1874"]),
        ({"gold_answers": "['Ada' 'Bo']"}, "span", ["Ada", "Bo"]),
        ({"answer": "no", "answer_start": "5.6E+01"}, "span", ["no"]),
        ({"answer": False}, "no", []),
        ({"answer": "no", "question": "it is a copy of when harry met sally"}, "no", []),
        ({"answer": "Yes."}, "yes", []),
        ({"answer": "no", "question": "What did Ada say?"}, "span", ["no"]),
        ({"answer": "no", "question": "Did Ada say who paid?"}, "no", []),
        ({"answer": "no", "question": "Ada said?", "answer_start": "9"}, "span", ["no"]),
        ({"text": "Ada said", "answer_start": 0, "answer_category": "NO"}, "no", []),
    ],
)
def test_fields_determine_kind_and_answers(fields, kind, texts):
    example, _ = read_data([ROW | fields, {"question": "Who?", "context": "Bo.", "answer": "Bo"}])
    assert (example.kind, [answer.text for answer in example.answers]) == (kind, texts)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"answer": "Ada", "is_impossible": "maybe"}], "write true or false"),
        ([{"answer": "Ada", "answer_start": "first"}], "write a number of characters"),
        ([{"answer": "['Ada', 'Bo"}], "give each answer a column or a row"),
        ([{"answer": "no", "correct_answer": "yes"}], "either could be the label"),
        ([{"answer": 2.5}], "not text, nor in the passage"),
        ([{"answer": "yes"}, {"answer": "Ada"}], "question 2: the label is 'span', but 'yes'"),
        ([{"answer": "Ada", "passage": "Bo paid."}], "two columns stand for 'context'"),
        ([{"solution": "Ada"}], "'solution'.*--column answer=NAME"),
    ],
)
def test_ambiguous_fields_raise_with_a_suggested_fix(rows, message):
    with pytest.raises(InputError, match=message):
        read_data([ROW | row for row in rows])


def test_given_and_passage_spellings_both_match_exactly():
    (example,) = read_data([ROW | {"answer": "St. Mary's cafe\u0301"}])
    assert example.located_answers == (Answer("St. Mary’s café", 19),)
    assert [
        score_answer(example, text).exact_match for text in ("St. Mary’s café", "St. Mary's cafe\u0301")
    ] == [1, 1]


@given(
    st.lists(st.sampled_from(["é", "한", "x’y", "1–2", "“q”", "ﬁ", "a\u00a0b", "Ñ"]), min_size=1, max_size=4),
    st.data(),
)
def test_unicode_and_punctuation_variants_are_located(words, data):
    spelling = unicodedata.normalize(data.draw(st.sampled_from(["NFC", "NFD"])), " ".join(words))
    variant = unicodedata.normalize(data.draw(st.sampled_from(["NFKC", "NFKD"])), spelling)
    variant = variant.translate(
        str.maketrans({"’": "'", "“": '"', "”": '"', "–": data.draw(st.sampled_from(["-", " - "]))})
    )
    assert locate_answer(variant, f"So {spelling} it is.") == Answer(spelling, 3)


@pytest.mark.parametrize(
    ("text", "context"), [("no", "It is known."), ("cafe", "A cafe\u0301."), (" ", "A b.")]
)
def test_a_part_of_a_word_is_not_located(text, context):
    assert locate_answer(text, context).start == NOT_IN_PASSAGE


@pytest.mark.parametrize(
    ("text", "compound"), [("500", "1,500"), ("2", "2.5"), ("5", "2.5"), ("smokers", "non-smokers")]
)
def test_a_separate_mention_is_preferred_to_a_part_of_a_compound(text, compound):
    context = f"First {compound}, then {text}."
    assert locate_answer(text, context).start == context.rindex(text)
    assert locate_answer(text, f"Only {compound}.").start == 5 + compound.index(text)
