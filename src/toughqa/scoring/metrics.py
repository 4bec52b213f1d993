"""Exact match and F1 for one answer, as SQuAD v2's evaluation defines them."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from toughqa.example import YES_NO_KINDS, Example

Tokenizer = Callable[[str], list[str]]

FAILURE_F1 = 0.5

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
_UNSPACED_CHARACTER = re.compile(
    r"[\u0e00-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_MIN_UNSPACED_FRACTION = 0.25
_PUNCTUATION_DELETION_TABLE = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")
_YES_NO_BY_WORD: dict[str, Literal["yes", "no"]] = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_EMPHASIS = re.compile(r"[*_`\"“”]")
# The word must end a clause or precede a subject, so "No. 5" and "No Child Left Behind" do not match.
_LEADING_YES_NO = re.compile(
    r"\W*(?:(?:the |my )?(?:final |short )?answer(?: is)?\W+)?(yes|no|true|false)"
    r"(?:[^\w/]*$|\s*(?:[.,;:!\n–—(]|- )(?!\s*(?:\d+\W*$|(?:or |and )?(?:yes|no)\W*$))"
    r"| (?:it|that|this|he|she|they|there|the|because)\b)"
)
_TRUTH_STATEMENT = re.compile(
    r"(?:^|[.,;:!] )(?:it|that|this|(?:the|this|that) (?:statement|claim))"
    r"(?: is|['’]s)( not|n['’]t)? (true|false|correct|incorrect)(?:$|[.,;:!]| because)"
)


class Score(NamedTuple):
    """Exact match and F1 for one prediction, each from 0 to 1."""

    exact_match: float
    f1: float

    @property
    def is_failure(self) -> bool:
        """Whether F1 is below `FAILURE_F1`."""
        return self.f1 < FAILURE_F1


Scorer = Callable[[Example, str | None], Score]


def score_answer(example: Example, prediction: str | None) -> Score:
    """Score a prediction against the label of an example.

    Args:
        example: The labeled example. Its context selects the tokenizer.
        prediction: The predicted text. "" abstains; None is a missing prediction, which scores 0.

    Returns:
        The score; for a yes/no example, both metrics are 0 or both are 1.
    """
    if example.kind in YES_NO_KINDS:
        accuracy = float(parse_yes_no(prediction or "") == example.kind)
        return Score(accuracy, accuracy)
    return score_text(
        [answer.text for answer in example.answers], prediction, select_tokenizer(example.context)
    )


def score_text(
    gold_answers: Sequence[str], prediction: str | None, tokenize: Tokenizer | None = None
) -> Score:
    """Score a prediction against gold answer texts.

    Args:
        gold_answers: The accepted answers. If empty, only abstaining is correct.
        prediction: The predicted text. "" abstains; None is a missing prediction, which scores 0.
        tokenize: The normalizing tokenizer; `tokenize_answer` by default.

    Returns:
        The maximum of each metric over `gold_answers`.
    """
    tokenize = tokenize or tokenize_answer
    if prediction is None:
        return Score(0.0, 0.0)
    predicted_tokens = tokenize(prediction)
    tokenized_golds = [gold_tokens for gold in gold_answers if (gold_tokens := tokenize(gold))]
    if not gold_answers:
        return Score(float(not predicted_tokens), float(not predicted_tokens))
    if not tokenized_golds:
        # Every gold answer normalizes to "" (vitamin "A"), so SQuAD's script would reward abstaining.
        accuracy = float(
            _normalize_keeping_articles(prediction) in map(_normalize_keeping_articles, gold_answers)
        )
        return Score(accuracy, accuracy)
    return Score(
        float(predicted_tokens in tokenized_golds),
        max(_compute_token_f1(gold_tokens, predicted_tokens) for gold_tokens in tokenized_golds),
    )


def parse_yes_no(text: str) -> Literal["yes", "no"] | None:
    """Return the label that `text` states, alone or in a sentence; None if it states neither or both."""
    if label := _YES_NO_BY_WORD.get(" ".join(tokenize_answer(text))):
        return label
    text = _EMPHASIS.sub("", text.lower()).strip()
    labels = {_YES_NO_BY_WORD[leading_match[1]]} if (leading_match := _LEADING_YES_NO.match(text)) else set()
    for negation, adjective in _TRUTH_STATEMENT.findall(text):
        labels.add("yes" if (adjective in ("true", "correct")) != bool(negation) else "no")
    return labels.pop() if len(labels) == 1 else None


def tokenize_answer(text: str) -> list[str]:
    """Return the lowercase words of `text`, without ASCII punctuation and articles."""
    return _ARTICLE.sub(" ", text.lower().translate(_PUNCTUATION_DELETION_TABLE)).split()


@lru_cache(maxsize=4096)
def select_tokenizer(passage: str) -> Tokenizer:
    """Select the answer tokenizer for the script of a passage.

    Args:
        passage: The context of the example.

    Returns:
        A character tokenizer if at least 25% of the letters are in a script written without spaces, else
        `tokenize_answer`. The threshold excludes English text that quotes a name.
    """
    unspaced_count = 0 if passage.isascii() else len(_UNSPACED_CHARACTER.findall(passage))
    is_unspaced = unspaced_count and unspaced_count >= _MIN_UNSPACED_FRACTION * sum(map(str.isalpha, passage))
    return _tokenize_unspaced_text if is_unspaced else tokenize_answer


def _tokenize_unspaced_text(text: str) -> list[str]:
    """Tokenize as MLQA does for Chinese: drop punctuation, and split unspaced scripts by character."""
    characters = (
        c
        for c in text.lower().translate(_PUNCTUATION_DELETION_TABLE)
        if not unicodedata.category(c).startswith("P")
    )
    return _UNSPACED_CHARACTER.sub(r" \g<0> ", "".join(characters)).split()


def _normalize_keeping_articles(text: str) -> str:
    return text.lower().translate(_PUNCTUATION_DELETION_TABLE).strip() or text.strip()


def _compute_token_f1(gold_tokens: list[str], predicted_tokens: list[str]) -> float:
    overlap_count = (Counter(gold_tokens) & Counter(predicted_tokens)).total()
    return 2 * overlap_count / (len(gold_tokens) + len(predicted_tokens))
