"""Paraphrase the question lexically or syntactically."""

import re
from collections.abc import Iterator
from random import Random

from toughqa.example import Example, apply_edits
from toughqa.nlp.analysis.entities import get_answer_entity_type
from toughqa.nlp.analysis.questions import parse_question
from toughqa.nlp.generation import question_rewrites
from toughqa.nlp.generation.synonyms import list_synonym_edits
from toughqa.suites.generator import suite

# The keys are stored in each row's `method` tag.
_SYNTACTIC_REWRITES = {
    "passive": question_rewrites.rewrite_as_passive,
    "naming": question_rewrites.rewrite_name_question,
    "relative_clause": question_rewrites.rewrite_with_relative_clause,
    "wh_last": question_rewrites.move_wh_phrase_to_end,
}
_YEAR_ANSWER = re.compile(r"(?:[Ii]n )?(?:1\d|20)\d\d\.?")
_DATE_ANSWER = re.compile(r"(?:[Oo]n )?(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?),?(?: \d{4})?\.?")
_AUXILIARY_LOOKAHEAD = "(?= (?:did|was|were|is|are|do|does|has|have|had|will|would) )"


@suite("Same meaning", "stays", needs_english=True, name="paraphrase")
def paraphrase_question(example: Example, rng: Random) -> Iterator[Example]:
    """The question with synonyms, another wh-phrase or another clause structure."""
    question, parsed = example.question, parse_question(example.question)
    text_by_method = {
        "synonym": apply_edits(question, [rng.choice(edits) for edits in list_synonym_edits(question)]),
        "wh_phrase": _replace_wh_phrase(example),
        **{method: rewrite(parsed) for method, rewrite in _SYNTACTIC_REWRITES.items() if parsed},
    }
    candidates = [(method, text) for method, text in text_by_method.items() if text and text != question]
    # A cleft preserves every word and the word order, so it is only a fallback.
    if not candidates and parsed and (cleft := question_rewrites.rewrite_as_cleft(parsed)):
        candidates = [("cleft", cleft)]
    if candidates:
        method, text = rng.choice(candidates)
        yield example.with_question(text).with_tags(method=method)


def _replace_wh_phrase(example: Example) -> str | None:
    """Return the question with a more specific wh-phrase that matches its answers, or None."""
    question = example.question.strip()
    if re.search(r"\b(?:and|or) (?:wh|how)|\b(?:in|on|until|since|by|from|to|for)\W*$", question):
        return None
    if re.match(f"(?i)why{_AUXILIARY_LOOKAHEAD}", question):
        return f"For what reason{question[3:]}"
    if re.match(f"(?i)when{_AUXILIARY_LOOKAHEAD}", question) and all(
        _YEAR_ANSWER.fullmatch(a.text) for a in example.answers
    ):
        return f"In what year{question[4:]}"
    if re.match(f"(?i)when{_AUXILIARY_LOOKAHEAD}", question) and all(
        _DATE_ANSWER.fullmatch(a.text) for a in example.answers
    ):
        return f"On what date{question[4:]}"
    if count_match := re.fullmatch(
        r"(?i:how many) ((?!times|years)[a-z]+s|people) (?:are|were) there\b(.*)", question
    ):
        copula = "was" if " were there" in question else "is"
        return f"What {copula} the number of {count_match[1]}{count_match[2]}"
    if re.match(
        r"(?i:how many) (?!times|years|days|months|hours|(?:does|is|was|has)\b)(?:[a-z]+s|people) ", question
    ):
        return f"What number of{question[8:]}"
    if re.match(
        r"(?i:who) (?:(?:was |is )?[a-z]+ed|wrote|won|led|said|became|made|took|gave|sang) ", question
    ) and _is_person_answer(example):
        return f"Which person{question[3:]}"
    return None


def _is_person_answer(example: Example) -> bool:
    return get_answer_entity_type(example.question, example.context, example.answers[0]) == "person"
