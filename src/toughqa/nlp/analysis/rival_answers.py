"""Checks that another entity of the passage does not answer the question as well as the answer does."""

import re

from toughqa.example import Example
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, Mention
from toughqa.nlp.analysis.evidence import extract_content_stems, find_enclosing_sentence
from toughqa.nlp.lexicon.names import load_name_lexicon
from toughqa.nlp.lexicon.tokens import extract_stems

_CLAUSE_BOUNDARY = re.compile(r"[,;.!?](?:\s|$)|\n|\b(?:and|or|but|while|whereas)\b")
_LOWERCASE_WORD = re.compile(r"\b[a-z]+\b")


def is_distinguished_by_question(answer: Mention, candidate: Mention, example: Example) -> bool:
    """Return whether the question matches the context of `answer` but not that of `candidate`."""
    context, question_stems = example.context, extract_content_stems(example.question)
    answer_sentence, candidate_sentence = (
        find_enclosing_sentence(context, mention.start, mention.end) for mention in (answer, candidate)
    )
    if not answer_sentence or not candidate_sentence:
        return False
    answer_overlap = len(question_stems & extract_stems(answer_sentence.text))
    if answer_overlap > len(question_stems & extract_stems(candidate_sentence.text)):
        return True
    kinds = {load_name_lexicon().place_types.get(m.text, m.text) for m in (answer, candidate)}
    if answer.type == "place" and len(kinds) > 1:  # one may contain the other
        return False
    if answer_sentence != candidate_sentence:
        return _is_distinguished_by_clause(answer, candidate, example)
    # In "Ada and Mary won", both names are correct answers.
    first, second = sorted((answer, candidate), key=lambda mention: mention.start)
    separator_words = set(_LOWERCASE_WORD.findall(context[first.end : second.start]))
    if answer_overlap >= 2 and len(separator_words) > 1 and separator_words.isdisjoint({"and", "or"}):
        return True
    return _is_distinguished_by_clause(answer, candidate, example)


def _is_distinguished_by_clause(answer: Mention, candidate: Mention, example: Example) -> bool:
    """Return whether the clause of `answer` shares more stems with the question than that of `candidate`."""
    question_stems = extract_content_stems(example.question)
    clauses = [_extract_clause(mention, example.context) for mention in (answer, candidate)]
    answer_overlap, candidate_overlap = (len(question_stems & extract_stems(clause)) for clause in clauses)
    if answer.type in NUMERIC_TYPES:  # the counted noun suffices: "12 farms and 30 mills"
        return answer_overlap > candidate_overlap and bool(_LOWERCASE_WORD.search(clauses[1]))
    # A name without a predicate of its own is a list item or an apposition, which shares that of `answer`.
    return answer_overlap > candidate_overlap and len(_LOWERCASE_WORD.findall(clauses[1])) >= 3


def _extract_clause(mention: Mention, text: str) -> str:
    before, after = text[: mention.start], text[mention.end :]
    return f"{_CLAUSE_BOUNDARY.split(before)[-1]} {_CLAUSE_BOUNDARY.split(after, maxsplit=1)[0]}"
