"""Tests for syntactic paraphrases of questions."""

import pytest

from toughqa.nlp.analysis.questions import parse_question
from toughqa.nlp.generation.question_rewrites import (
    move_wh_phrase_to_end,
    rewrite_as_cleft,
    rewrite_as_passive,
    rewrite_name_question,
    rewrite_with_relative_clause,
)


@pytest.mark.parametrize(
    ("rewrite", "question", "expected"),
    [
        (rewrite_as_passive, "Who wrote the hymns?", "By whom were the hymns written?"),
        (rewrite_as_passive, "What did Mara write in 1840?", "What was written by Mara in 1840?"),
        (rewrite_as_passive, "Who became the mayor?", None),
        (rewrite_as_passive, "Who wrote his hymn?", None),
        (rewrite_name_question, "What is the name of the ship?", "What is the ship called?"),
        (rewrite_with_relative_clause, "Which team won the cup?", "Which was the team that won the cup?"),
        (rewrite_with_relative_clause, "Which teams won the cup?", None),
        (move_wh_phrase_to_end, "In what year did Mara go to Olm?", "Mara went to Olm in what year?"),
        (move_wh_phrase_to_end, "Who did Mara write to?", "Mara wrote to whom?"),
        (move_wh_phrase_to_end, "What did Mara give to Tomas?", None),
        (rewrite_as_cleft, "What is the mill being sold?", None),
        (rewrite_as_cleft, "Where does Mara live?", "Where is it that Mara lives?"),
    ],
)
def test_rewrite_returns_paraphrase_or_none(rewrite, question, expected):
    assert rewrite(parse_question(question)) == expected
