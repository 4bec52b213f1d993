"""The noise of scanned, extracted and spoken text. No edit touches an answer or a number."""

import re
from collections.abc import Iterator
from random import Random

from toughqa.example import Edit, Example
from toughqa.suites.generator import suite

_OCR_CONFUSIONS = {"rn": "m", "m": "rn", "cl": "d", "li": "h", "l": "1", "o": "0", "e": "c", "h": "b"}
_WORDS_PER_OCR_ERROR = 8
_LONG_WORD = re.compile(r"(?<![\w@./-])[a-z]{6,}(?![\w@/-]|\.\w)")
_LINE_WIDTHS = range(45, 80)
_QUESTION_WORDS = ("who", "when", "where", "why")
_FILLERS = ("um", "uh", "like", "you know")


@suite("Noise", "stays", needs_english=True, name="ocr")
def add_ocr_errors(example: Example, rng: Random) -> Iterator[Example]:
    """One long word in eight of the passage is misread as a scanner would, such as "rn" for "m"."""
    words = [
        match for match in _LONG_WORD.finditer(example.context) if not _touches_answer(example, *match.span())
    ]
    edits = []
    for word in rng.sample(words, -(-len(words) // _WORDS_PER_OCR_ERROR)):
        if options := [old for old in _OCR_CONFUSIONS if old in word[0]]:
            start = word.start() + word[0].index(old := rng.choice(options))
            edits.append(Edit(start, start + len(old), _OCR_CONFUSIONS[old]))
    yield example.edit(*edits)


@suite("Noise", "stays", needs_english=True, name="pdf_lines")
def break_lines(example: Example, rng: Random) -> Iterator[Example]:
    """The passage is broken into lines, with hyphenated words, as in text that is extracted from a PDF."""
    width, line_start, edits = rng.choice(_LINE_WIDTHS), 0, []
    for match in re.finditer(r"(?<= )\S+", example.context):
        start, end = match.span()
        if end - line_start <= width or _touches_answer(example, start - 1, end):
            continue
        if _LONG_WORD.fullmatch(match[0]):
            line_start = (start + end) // 2
            edits.append(Edit(line_start, line_start, "-\n"))
        else:
            line_start = start
            edits.append(Edit(start - 1, start, "\n"))
    yield example.edit(*edits)


@suite("Noise", "stays", needs_english=True, name="disfluency")
def add_disfluency(example: Example, rng: Random) -> Iterator[Example]:
    """The question is spoken: with a filler, a repeated start, or a wrong question word that is corrected."""
    first, *rest = example.question.split() or [""]
    if len(rest) < 2:
        return
    is_question_word = first.lower() in (*_QUESTION_WORDS, "what", "which", "how")
    kind = rng.choice(["filler", "repetition", *["correction"] * is_question_word])
    restart = " ".join([first.lower() if is_question_word else first, *rest])
    if kind == "filler":
        question = f"{first}, {rng.choice(_FILLERS)}, {' '.join(rest)}"
    elif kind == "repetition":
        question = f"{first} {rest[0]}, {rng.choice(_FILLERS[:2])}, {restart}"
    else:
        wrong_word = rng.choice([word for word in _QUESTION_WORDS if word != first.lower()])
        question = f"{wrong_word.title()}, {rng.choice(['no, sorry', 'I mean', 'or rather'])}, {restart}"
    yield example.with_question(question).with_tags(disfluency=kind)


def _touches_answer(example: Example, start: int, end: int) -> bool:
    return any(start < answer.end and answer.start < end for answer in example.answers)
