"""Word swaps that change what a statement refers to but preserve lexical overlap with the question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from random import Random

from toughqa.example import Example
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, Mention, find_mentions
from toughqa.nlp.analysis.phrases import is_common_noun, lemmatize_word
from toughqa.nlp.analysis.questions import Words, join_words, parse_question
from toughqa.nlp.analysis.verbs import get_lemmas
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.false_answers import generate_replacement_entity
from toughqa.nlp.generation.statements import Statement
from toughqa.nlp.generation.substitutes import generate_substitute
from toughqa.nlp.lexicon.distractor_answers import list_exclusive_alternatives, load_distractor_lexicon
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon

_PARENTHETICAL_PATTERN = re.compile(
    r"(?i)\(|\b(?:besides|other than|aside from|apart from|along with|in addition|according to"
    r"|such as|including)\b|(?<=s )like\b"
)


@dataclass(frozen=True, slots=True)
class WordSwap:
    """A replacement of the word or phrase `old` with `new`."""

    old: str
    new: str


def apply_word_swap(statement: Statement, swap: WordSwap) -> Statement:
    """Return `statement` with `swap` applied outside its answer, and articles and possessives corrected."""

    def format_replacement(match: re.Match[str]) -> str:
        article = f"{match[1][0]}{select_indefinite_article(swap.new)[1:]} " if match[1] else ""
        is_plural = swap.new.endswith("s") and (swap.new.islower() or len(match[2] or "") == 1)
        return article + swap.new + (match[2][0] + "s" * (not is_plural) if match[2] else "")

    pattern = re.compile(rf"(?<![\w-])([Aa]n? )?{re.escape(swap.old)}(?![\w-])(['’]s\b|(?<=s)['’](?= \w))?")
    before, after = (pattern.sub(format_replacement, part) for part in (statement.before, statement.after))
    return replace(statement, before=before, after=after)


def swap_question_word(question: str, swap: WordSwap) -> str:
    """Return `question` with `swap` applied."""
    return apply_word_swap(Statement(question, "", ""), swap).before


def list_key_word_swaps(example: Example, rng: Random) -> list[WordSwap]:
    """List swaps of question words, each of which stops a statement from answering the question.

    Args:
        example: The example whose question supplies the words.
        rng: The random number generator.

    Returns:
        Swaps of names, then of numbers, then of other words.
    """
    question, excluded_text = example.question, f"{example.question} {example.context}"
    core_range, wh_noun = _find_core_range(question), _extract_wh_noun(question)
    mentions = [
        mention
        for mention in find_mentions(question)
        if mention.start in core_range and _is_replaceable_mention(mention, question)
    ]
    swaps = [
        WordSwap(mention.text, replacement)
        for mention in sorted(mentions, key=lambda mention: mention.type in NUMERIC_TYPES)
        if (replacement := _generate_similar_entity(mention, example, rng))
    ]
    for word in tag_words(question):
        is_candidate = (
            word.start in core_range
            and not (word in wh_noun and word.tag[:2] == "NN")
            and word.tag[:2] != "VB"
        )
        is_adverb = word.text in ("first", "last") and not re.search(
            r"(?:the|his|her|its|their|'s) $", question[: word.start]
        )
        is_replaceable = (
            is_candidate and not is_adverb and not _is_adjective_used_as_verb_or_noun(word, question)
        )
        if is_replaceable and (alternatives := list_exclusive_alternatives(word.text, excluded_text)):
            swaps.append(WordSwap(word.text, rng.choice(alternatives)))
    unused_nouns = [noun for noun in load_distractor_lexicon().nouns if noun not in excluded_text]
    compounds = [
        compound
        for compound in find_compound_nouns(question)
        if compound[0].start in core_range
        and compound[-1] not in wh_noun
        and _is_replaceable_by_count_noun(compound, question)
    ]
    for compound, noun in zip(compounds, rng.sample(unused_nouns, len(unused_nouns)), strict=False):
        is_plural = compound[-1].tag == "NNS" or compound[-1].text == "police"
        swaps.append(WordSwap(join_words(compound), noun + "s" * is_plural))
    return swaps


def _is_adjective_used_as_verb_or_noun(word: Word, question: str) -> bool:
    """Detect uses that the adjective's antonym cannot replace, such as "to lower" and "the cold"."""
    if len(load_distractor_lexicon().exclusive_groups.get(word.text, ())) != 2:
        return False
    next_word = next((other for other in tag_words(question) if other.start >= word.end), word)
    is_attributive = next_word != word and next_word.tag[:2] in ("NN", "JJ", "CD")
    text_before = question[: word.start]
    if get_lemmas(word.text) and re.search(r"\b(?:to|can|could|will|would|may|might|helps?) $", text_before):
        return True
    is_noun = word.tag[:2] == "NN" or text_before.endswith((" the ", " a ", " an "))
    return is_noun and not is_attributive and not word.text.endswith("st")


def _generate_similar_entity(mention: Mention, example: Example, rng: Random) -> str | None:
    """Replace one word of a name that ends in a common word ("Norcott Fire Brigade"), else the whole name.

    A partial replacement such as "Norcott Obama" would be read as the same person.
    """
    if is_common_word(mention.text.split()[-1]):
        return generate_substitute(mention.text, mention.type, rng, [example.question, example.context])
    return generate_replacement_entity(mention, example, rng)


def find_compound_nouns(question: str) -> Iterator[Words]:
    """Yield each sequence of consecutive common nouns in `question`, such as "trade agreement"."""
    parsed_question, words = parse_question(question), tag_words(question)
    verbs = set(parsed_question.verb if parsed_question else ())
    verbs |= {
        word
        for previous_word, word in pairwise(words)
        if _is_usually_followed_by_verb(previous_word) and get_lemmas(word.text)
    }
    for is_noun, run in groupby(words, lambda word: is_common_noun(word) and word not in verbs):
        if is_noun:
            yield tuple(run)


def _is_usually_followed_by_verb(word: Word) -> bool:
    return word.tag in ("TO", "MD", "PRP", "NNP", "CC", "RB") or word.text in ("be", "that", "who")


def _is_replaceable_by_count_noun(compound: Words, question: str) -> bool:
    """Return whether any count noun can replace `compound`: true in "the old _", not "the _ of silence"."""
    words = tag_words(question)
    preceding_words = [word for word in words[: words.index(compound[0])] if word.tag[:2] != "JJ"]
    has_determiner = bool(preceding_words) and (
        preceding_words[-1].tag in ("PRP$", "POS") or preceding_words[-1].lower in ("the", "this", "these")
    )
    is_complete = not re.match(r" (?:of\b|to\b|that\b|between\b|[A-Z\"])", question[compound[-1].end :])
    is_attributive = any(word.tag[:2] == "NN" for word in words[words.index(compound[-1]) + 1 :][:1])
    is_specific_head = (
        not is_attributive
        and lemmatize_word(compound[-1]) not in load_distractor_lexicon().vague_nouns
        and compound[-1].text not in load_distractor_lexicon().exclusive_groups
    )
    return is_specific_head and is_complete and (has_determiner or compound[-1].tag == "NNS")


def _is_replaceable_mention(mention: Mention, question: str) -> bool:
    """Exclude the count in "which two teams", and "the Dutch", which "the Mexican" cannot replace."""
    text_before = question[: mention.start].lower()
    if mention.type == "number":
        return not re.search(r"\b(?:what|which|who)(?: are| were)?(?: the)? $", text_before)
    next_word = next((word for word in tag_words(question) if word.start >= mention.end), None)
    is_attributive = next_word is not None and next_word.tag[:2] in ("NN", "JJ")
    return (
        is_attributive
        or mention.text not in load_name_lexicon().nationalities
        or not text_before.endswith("the ")
    )


def _extract_wh_noun(question: str) -> Words:
    parsed_question = parse_question(question)
    return parsed_question.noun[:3] if parsed_question else ()


def _find_core_range(question: str) -> range:
    """Return the offsets of `question` outside adjuncts such as "According to Ada," or "besides Rome".

    After a swap inside such an adjunct, the statement would still answer the question.
    """
    parsed_question = parse_question(question)
    if parsed_question and parsed_question.form != "in_place":
        start = (parsed_question.preposition or parsed_question.wh)[0].start
    else:
        start = question.find(",") + 1 if tag_words(question)[0].tag in ("IN", "VBG", "RB") else 0
    parenthetical_match = _PARENTHETICAL_PATTERN.search(question, start)
    return range(start, parenthetical_match.start() if parenthetical_match else len(question))
