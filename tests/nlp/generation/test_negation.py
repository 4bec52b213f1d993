"""Tests for sentence and question negation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toughqa.example import apply_edits
from toughqa.nlp.analysis.questions import parse_question
from toughqa.nlp.analysis.sentences import split_sentences
from toughqa.nlp.generation import question_rewrites
from toughqa.nlp.generation.negation import negate_question, parse_main_clause
from toughqa.nlp.generation.synonyms import list_synonym_edits

VOCABULARY = 'Who What In which did was has can be the of a Mara film won built , ( ) " . ? also and 1840 😀'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mara won the cup.", "Mara did not win the cup."),
        ("In 1840, the mill was sold to Mara.", "In 1840, the mill was not sold to Mara."),
        ("Mara, a poet, owns the mill.", "Mara, a poet, does not own the mill."),
        ("Mara can see the mill.", "Mara cannot see the mill."),
        ("Mara never won the cup.", None),
        ("Mara has since sold the mill.", None),
        ("Glad I bought the mill.", None),
        ("I have a mill and love it.", None),
        ("Many poets won the cup.", None),
        ("Mara won the cup and sold the mill.", None),
        ("Mara won the cup because of luck.", None),
    ],
)
def test_negates_only_unambiguous_affirmative_sentences(text, expected):
    clause = parse_main_clause(split_sentences(text)[0])
    assert (clause and apply_edits(text, [clause.negation_edit])) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who won the cup?", "Who did not win the cup?"),
        ("What did Mara win?", "What did Mara not win?"),
        ("Who was elected?", "Who was not elected?"),
    ],
)
def test_negate_question_inserts_not_into_main_clause(text, expected):
    assert apply_edits(text, [negate_question(parse_question(text))]) == expected


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(VOCABULARY.split()), max_size=9).map(" ".join))
def test_random_token_sequences_are_rewritten_or_skipped_without_error(text):
    for sentence in split_sentences(f"{text}."):
        if clause := parse_main_clause(sentence):
            assert "not" in apply_edits(sentence.text, [clause.negation_edit])
    apply_edits(text, [edits[0] for edits in list_synonym_edits(text)])
    if question := parse_question(text):
        negate_question(question)
        for rewrite in (
            question_rewrites.rewrite_as_passive,
            question_rewrites.rewrite_name_question,
            question_rewrites.rewrite_with_relative_clause,
            question_rewrites.move_wh_phrase_to_end,
            question_rewrites.rewrite_as_cleft,
        ):
            assert (rewrite(question) or "?").endswith("?")
