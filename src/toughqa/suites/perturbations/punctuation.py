"""Change the question's final punctuation, or apply or expand a contraction."""

import re
from collections.abc import Iterator
from random import Random

from toughqa.example import Example
from toughqa.suites.generator import suite

_AUXILIARY = "is|are|was|were|do|does|did|has|have|had|could|would|should"
# "Why didn't he go?" cannot become "Why did not he go?", so the next word must not start a subject.
_CONTRACTION_RULES = {
    "contracted": [
        (r"^([Ww]h(?:at|o|ere|en)) is(?= (?!not\b|it\W*$|and\b|or\b)\w)", r"\1's"),
        (rf"\b({_AUXILIARY}) not(?= (?!only\b|just\b)\w)(?<!to have not)(?<!to do not)", r"\1n't"),
    ],
    "expanded": [
        (r"^([Ww]h(?:at|o|ere))['’]s(?= (?:an?|another|one|the \w+ of)\b)", r"\1 is"),
        (rf"\b({_AUXILIARY})n['’]t(?= (?:be|been|have|get|want|need|very|too)\b)", r"\1 not"),
    ],
}
_FINAL_MARKS = {"no_mark": "", "full_stop": ".", "spaced_mark": " ?", "doubled_mark": "??"}
_FULL_WIDTH_FINAL_MARKS = {"no_mark": "", "full_stop": "。", "doubled_mark": "？？"}
_QUOTATION_MARK = re.compile('["“”]')


@suite("Same meaning", "stays", name="punctuation")
def change_punctuation(example: Example, rng: Random) -> Iterator[Example]:
    """The question's final mark is changed or dropped, or a contraction is made or undone."""
    question = example.question.strip()
    if variants := _list_contraction_variants(question) or _list_final_mark_variants(question):
        change, rewritten = rng.choice(variants)
        yield example.with_question(rewritten).with_tags(change=change)


def _list_contraction_variants(question: str) -> list[tuple[str, str]]:
    """Return a (`change` tag, rewritten question) pair for each rule that matches `question`."""
    if _QUOTATION_MARK.search(question):
        return []
    return [
        (change, re.sub(pattern, replacement, question, count=1))
        for change, rules in _CONTRACTION_RULES.items()
        for pattern, replacement in rules
        if re.search(pattern, question)
    ]


def _list_final_mark_variants(question: str) -> list[tuple[str, str]]:
    """Return a (`change` tag, rewritten question) pair for each alternative final mark."""
    stripped = question.rstrip("?？ ")
    if stripped == question or not stripped or stripped.endswith("."):
        return []
    marks = _FULL_WIDTH_FINAL_MARKS if question.endswith("？") else _FINAL_MARKS
    return [(change, stripped + mark) for change, mark in marks.items() if stripped + mark != question]
