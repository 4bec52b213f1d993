"""Scores for replies in sentences: one that states the answer is right, unless it copies the passage."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain, pairwise

from toughqa.example import Example
from toughqa.scoring.metrics import Score, Scorer, Tokenizer, score_answer, select_tokenizer
from toughqa.scoring.refusals import is_refusal

Clauses = list[list[str]]  # the stemmed words of each

_MAX_OTHER_WORDS = 30  # in a reply, beyond those of the question and the answer: about one sentence
_MAX_COPIED_FRACTION = 0.7  # of the passage's other words
_MIN_COPIED_WORDS = 2
_MAX_INSERTED_WORDS = 3  # inside an answer of three or more content words
_MIN_PARTIAL_WORDS = 3  # content words, not in the question, of an answer that may be given in part
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DIGITS_BY_WORD = {word: str(value) for value, word in enumerate(_NUMBER_WORDS, 2)}
_OTHER_SPELLINGS = _DIGITS_BY_WORD | {digits: word for word, digits in _DIGITS_BY_WORD.items()}
_NUMBER = re.compile(
    rf"(?i)\S*\d\S*|\b(?:one|{'|'.join(_NUMBER_WORDS)}|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|\w+illion)\b"
)
_NAME_OR_DENIAL = re.compile(r"\S*[A-Z]\S*|\b(?:no|not|never|without)\b")
_WORD_ENDING = re.compile(r"(?<=[a-z]{4})(?:ing|ed|es|e)$|(?<=[a-z]{3})s$")
_SPELLINGS = [
    (r"(?<=\w{3})tr$", "ter"),
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3}[iy])z", "s"),
    (r"(?<=\w{3})i$", "y"),
    (r"mm$", "m"),
]
# SQuAD's tokenizer deletes punctuation, which would join "1931[1]", and make 6.25 equal to 62.5.
_PUNCTUATION_REWRITES = [
    (r"(?<![\d.])(\d+)\.0+\b(?!\.\d)", r"\1"),
    (r"(?<=\d)[.:/](?=\d)", "x"),
    # A citation's number is no answer.
    (r"(?i)(?<!the )\b(passage|document|doc|source) #?(?=\d\d?\b)", r"\1"),
    (r"(?i)\b(passages|documents|docs|sources) \d\d?(?:, \d\d?)*,? and \d\d?\b", r"\1"),
    (r"(?i)(\d(?:st|nd|rd|th)?)-(?=[a-z])", r"\1 "),
    (r"(?i)n['’]t\b", " not"),
    (r"['’]s\b|[‘’–]|(?<=\d)—(?=\d)", ""),
    (r"\[\d+(?:, ?\d+)*\]|[][(){}<>\"“”—:=|]", " "),
]
_CLAUSE_BREAK = re.compile(r"(?<=[.;!?,])\s")
_NEGATIONS = frozenset({"not", "never"})
_PREPOSITIONS = frozenset({"at", "by", "for", "from", "in", "of", "on", "to", "with"})
_FUNCTION_WORDS = frozenset(
    "and are as at be but by did do does for from had has have he her his in is it its of on or she that "  # noqa: SIM905
    "their they this through to upon via was were with".split()
)


def score_free_text(example: Example, reply: str | None) -> Score:
    """Like `score_answer` on `example`, but a `reply` that contains the answer has an F1 of 1.

    One with most words of a long answer has that fraction.
    A refusal counts as no answer, unless it is the answer's own text.
    """
    score = score_answer(example, reply)
    if reply and not score.exact_match and is_refusal(reply):
        return score_answer(example, "")
    return Score(score.exact_match, max(score.f1, _compute_recall(example, reply))) if reply else score


def select_scorer(is_free_text: bool) -> Scorer:
    """Return `score_free_text` if `is_free_text`, and else `score_answer`."""
    return score_free_text if is_free_text else score_answer


def _compute_recall(example: Example, reply: str) -> float:
    """Return 1 if `reply` states an answer, the fraction if it has most of one, and 0 if it is a copy."""
    extract_clauses = partial(_extract_clauses, tokenize=select_tokenizer(example.context))
    reply_clauses, question_clauses, best = extract_clauses(reply), extract_clauses(example.question), 0.0
    texts = [answer.text for answer in example.answers]
    for text in dict.fromkeys([*texts, *map(_respell_numbers, texts)]):
        recall = _compute_answer_recall(text, reply_clauses, question_clauses, extract_clauses)
        if recall > best:
            ignored = _FUNCTION_WORDS.union(*extract_clauses(text), *question_clauses)
            if not _is_copy_or_too_long(reply_clauses, example.context, ignored):
                best = recall
        if best == 1:
            break
    return best


def _compute_answer_recall(
    answer: str, reply: Clauses, question: Clauses, extract_clauses: Callable[[str], Clauses]
) -> float:
    words = list(chain(*extract_clauses(answer)))
    if words and _states_answer(words, reply, question):
        return 1.0
    if len(numbers := _NUMBER.findall(answer)) > 1:  # their order would matter
        return 0.0
    required = set(chain(*extract_clauses(" ".join([*numbers, *_NAME_OR_DENIAL.findall(answer)]))))
    return _compute_partial_recall(words, required, reply, question)


def _is_copy_or_too_long(reply: Clauses, passage: str, ignored_words: frozenset[str]) -> bool:
    reply_words = set(chain(*reply)) - ignored_words
    passage_words = _extract_passage_words(passage) - ignored_words
    count = len(reply_words & passage_words)
    is_copy = count >= _MIN_COPIED_WORDS and count > _MAX_COPIED_FRACTION * len(passage_words)
    return is_copy or len(reply_words) > _MAX_OTHER_WORDS


@lru_cache(maxsize=1024)
def _extract_passage_words(passage: str) -> frozenset[str]:
    return frozenset(chain(*_extract_clauses(passage, select_tokenizer(passage))))


def _compute_partial_recall(
    answer_words: list[str], required_words: set[str], reply: Clauses, question: Clauses
) -> float:
    """Return the fraction of a long answer that `reply` states, or 0 unless that is most of it."""
    expected = set(answer_words).difference(_FUNCTION_WORDS, *question)
    found = expected.intersection(chain(*reply))
    if len(expected) < _MIN_PARTIAL_WORDS or 2 * len(found) <= len(expected):
        return 0.0
    if required_words & (expected - found) or not all(_states_answer([w], reply, question) for w in found):
        return 0.0
    return len(found) / (len(expected) + (found == expected))  # in another order, it is no containment


def _respell_numbers(text: str) -> str:
    return " ".join(_OTHER_SPELLINGS.get(word.lower(), word) for word in text.split())


def _extract_clauses(text: str, tokenize: Tokenizer) -> Clauses:
    clauses = _CLAUSE_BREAK.split(_apply_rewrites(text, _PUNCTUATION_REWRITES))
    return [list(map(_stem_word, tokenize(clause))) for clause in clauses]


@lru_cache(maxsize=65536)
def _stem_word(word: str) -> str:
    """A sentence may inflect or respell the answer."""
    return word if word in _FUNCTION_WORDS else _apply_rewrites(_WORD_ENDING.sub("", word), _SPELLINGS)


def _apply_rewrites(text: str, rewrites: list[tuple[str, str]]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def _states_answer(answer_words: list[str], reply: Clauses, question: Clauses) -> bool:
    """A reply may restate the question, and with it an answer that the question offers."""
    question_words = set(chain(*question))
    # "It did not open in 1931" denies 1931, unless the question asks when it did not open.
    participles = {word for word, following in pairwise(chain(*reply)) if following == "by"}
    topic = set() if question_words & _NEGATIONS else (question_words - _FUNCTION_WORDS) | participles
    count = _count_statements(answer_words, reply, topic | _PREPOSITIONS)
    options = {word for clause in question if "or" in clause for word in clause} - _FUNCTION_WORDS
    others = options.difference(answer_words)
    selects_option = others and others != options and others.isdisjoint(chain(*reply))
    return count > (0 if selects_option else _count_statements(answer_words, question, set()))


def _count_statements(answer_words: list[str], clauses: Clauses, transparent_words: set[str]) -> int:
    """Count where `clauses` have the content words of `answer_words` in order, close and not denied.

    A negation reaches across `transparent_words`, within its clause.
    """
    first, *others = [word for word in answer_words if word not in _FUNCTION_WORDS] or answer_words
    # A name or a number with another word inside it is another name or number.
    span_length = len(answer_words) + _MAX_INSERTED_WORDS * (len(others) > 1)
    words, count, index = list(chain(*clauses)), 0, 0
    for clause in clauses:
        is_denied = False
        for word in clause:
            if word == first and not is_denied:
                following = iter(words[index + 1 : index + span_length])
                count += all(other in following for other in others)
            is_denied = word in _NEGATIONS or (is_denied and word in transparent_words)
            index += 1
    return count
