"""A question about something that the passage never mentions, with its answer, in both polarities."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from toughqa.example import Example, apply_edits
from toughqa.nlp.analysis.entities import NAME_TYPES, find_mentions
from toughqa.nlp.analysis.questions import ParsedQuestion, parse_question
from toughqa.nlp.generation.false_statements import convert_with_answer, generate_false_statement
from toughqa.nlp.generation.negation import is_negatable_question, negate_question
from toughqa.nlp.generation.question_normalization import normalize_question
from toughqa.nlp.generation.similar_entities import WordSwap, list_key_word_swaps, swap_question_word
from toughqa.nlp.generation.statements import Statement
from toughqa.nlp.generation.word_order import get_finite_verb, has_stranded_preposition
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.negation_words import contains_negation

# "Who else did not win?" presupposes a fact that the statement does not give.
_PRESUPPOSING_WORD = re.compile(r"(?i)\b(?:other|another|else|also|besides|addition|aside|apart|along)\b")


@dataclass(frozen=True, slots=True)
class Fact:
    """A `question`, and the `statement` that answers it."""

    question: str
    statement: Statement


def generate_fact_pair(example: Example, rng: Random) -> tuple[Fact, Fact] | None:
    """Generate a fictional fact and its negation from the question of an example.

    Args:
        example: The example. One name or noun of its question is swapped for one that the passage lacks.
        rng: The random number generator.

    Returns:
        The affirmative and the negative fact, which have the same answer, or None.
    """
    example = example.with_question(normalize_question(example.question, example.context))
    parsed = parse_question(example.question)
    if not (parsed and is_negatable_question(parsed, example.question)):
        return None
    if _has_ambiguous_scope(parsed) or _PRESUPPOSING_WORD.search(example.question):
        return None
    if not (false := generate_false_statement(example, rng)):
        return None
    for swap in list_key_word_swaps(example, rng):
        question = swap_question_word(example.question, swap)
        is_new_question = question != example.question and _changes_referent(swap, example.question)
        if is_new_question and (pair := _build_fact_pair(question, false.answer, example.context)):
            return pair
    return None


def _has_ambiguous_scope(question: ParsedQuestion) -> bool:
    """Detect a second predicate that "not" or "where" may apply to, as in "who wrote and sang"."""
    if question.form == "copula":
        return has_stranded_preposition(question)  # "not" belongs inside "is the mill famous for"
    if question.question_word == "where" and any(word.tag[:2] == "VB" for word in question.rest):
        return True
    return any(word.tag == "CC" and next_word.tag[:2] == "VB" for word, next_word in pairwise(question.rest))


def _changes_referent(swap: WordSwap, question: str) -> bool:
    """Exclude numbers and antonyms: the passage may cover another year, or imply the opposite."""
    names = {mention.text for mention in find_mentions(question) if mention.type in NAME_TYPES}
    return swap.old in names or swap.new.removesuffix("s") in load_distractor_lexicon().nouns


def _build_fact_pair(question: str, answer: str, context: str) -> tuple[Fact, Fact] | None:
    parsed, statement = parse_question(question), convert_with_answer(question, context, answer)
    if not (parsed and statement and (edit := negate_question(parsed))):
        return None
    negated_question = apply_edits(question, [edit])
    negated: Statement | None
    if parsed.form == "copula":
        negated = replace(
            statement, before=re.sub(r"\b(?:is|are|was|were) $", r"\g<0>not ", statement.before)
        )
    elif parsed.form == "subject":
        # The statement repeats the predicate verbatim. "Who did not design it?" might not parse again.
        start = get_finite_verb(parsed).start
        old, new = question[start:-1], negated_question[start:-1]
        negated = replace(
            statement, before=statement.before.replace(old, new), after=statement.after.replace(old, new)
        )
    else:
        negated = convert_with_answer(negated_question, context, answer)
    if not (negated and negated.answer == statement.answer and contains_negation(negated.text)):
        return None
    return Fact(question, statement), Fact(negated_question, negated)
