"""Tests for the detection of capitalized common nouns."""

import pytest

from toughqa.nlp.analysis.common_nouns import is_used_as_common_noun

from support import create_example


@pytest.mark.parametrize(
    ("word", "context", "question", "expected"),
    [
        ("Swimwear", "Then Swimwear sold out.", "What sold out?", True),
        ("Toasters", "Then Toasters sold out.", "What sold out?", True),
        ("Zorvo", "Then my Zorvo was lost.", "What was lost?", True),
        ("Zhukov", "Then the Zhukov report was lost.", "What was lost?", False),
        ("Zhukov", "Then Zhukov left.", "when did zhukov leave", False),
        ("Zhukov", "Then Zhukov opened www.zhukov.com.", "Who opened it?", False),
        ("Brown", "Then Brown left.", "Who left?", False),
    ],
)
def test_is_used_as_common_noun(word, context, question, expected):
    assert is_used_as_common_noun(word, create_example(context, question, "Then")) is expected
