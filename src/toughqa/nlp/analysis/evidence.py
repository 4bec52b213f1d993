"""Locates the evidence sentence of an example and measures its lexical overlap with the question."""

from toughqa.example import Example
from toughqa.nlp.analysis.sentences import Sentence, split_sentences
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.tokens import extract_stems

_GENERIC_WORDS = frozenset(
    {"is", "are", "was", "were", "be", "been", "do", "does", "did", "has", "have", "had"}
    | {"many", "much", "name", "type", "kind", "year", "other"}
)


def find_enclosing_sentence(text: str, start: int, end: int) -> Sentence | None:
    """Return the sentence of `text` that contains the character range from `start` to `end`, or None."""
    return next((s for s in split_sentences(text) if s.start <= start and end <= s.end), None)


def find_evidence_sentence(example: Example) -> Sentence | None:
    """Return the sentence that contains all answers of `example`, which must have at least one, or None."""
    start, end = min(a.start for a in example.answers), max(a.end for a in example.answers)
    return find_enclosing_sentence(example.context, start, end)


def join_question_and_evidence(example: Example) -> str:
    """Return the question of `example` and its evidence sentence, or its passage if there is none."""
    evidence = find_evidence_sentence(example)
    return f"{example.question} {evidence.text if evidence else example.context}"


def extract_content_stems(text: str) -> set[str]:
    """Return the stems of the nouns, verbs, adjectives and numbers in `text`, except generic words."""
    content_words = (word.lower for word in tag_words(text) if word.tag[:2] in ("NN", "VB", "JJ", "CD"))
    return extract_stems(" ".join(word for word in content_words if word not in _GENERIC_WORDS))


def overlaps_answer(sentence: Sentence, example: Example) -> bool:
    """Return whether `sentence` overlaps any answer span of `example`."""
    return any(answer.start < sentence.end and sentence.start < answer.end for answer in example.answers)
