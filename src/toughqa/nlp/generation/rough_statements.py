"""Conversion of any question to a declarative word order. The result may be ungrammatical."""

import re

from toughqa.nlp.generation.statements import Statement

_QUESTION_WORD = re.compile(
    r"(?i)\b(?:how (?:many|much|long|old|far|often)|who[ms]?e?|what|which|when|where|why|how)\b(?:['’]s)?"
)
_INVERTED_QUESTION = re.compile(
    r"(?P<noun>(?: \S+){0,3}?) (?:(?:do|does|did)|(?P<auxiliary>is|are|was|were|has|have|can|will|would))"
    r" (?P<rest>.+)"
)
_PREPOSITIONS = {"when": "in", "where": "in", "why": "because of", "how": "by"}


def get_question_word(question: str) -> str:
    """Return the first question word of `question` in lowercase, such as "how many", or "" without one."""
    match = _QUESTION_WORD.search(question)
    return match[0].lower() if match else ""


def convert_without_parse(question: str, answer: str) -> Statement:
    """Return `question` with `answer` in place of its question word, or last after an inversion."""
    text = " ".join(question.split()).rstrip("?.! ")
    match = _QUESTION_WORD.search(text)
    if not match:
        return Statement(f"{text} ", answer, "")
    before, word, after = text[: match.start()], match[0].lower(), text[match.end() :]
    inverted = _INVERTED_QUESTION.fullmatch(after)
    if not inverted or (inverted["auxiliary"] and word not in _PREPOSITIONS and inverted["noun"]):
        return Statement(before, answer, after)
    link = _PREPOSITIONS.get(word) or inverted["auxiliary"] or before.lower().strip()
    counted_noun = inverted["noun"] if word == "how many" else ""
    return Statement(f"{inverted['rest']} {link}".rstrip() + " ", answer, counted_noun)
