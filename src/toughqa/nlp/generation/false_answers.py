"""Generation of false answers that have the type of the gold answer and do not occur in the passage."""

import re
from itertools import pairwise
from random import Random

from toughqa.example import Edit, Example, apply_edits
from toughqa.nlp.analysis.entities import NUMERIC_TYPES, Mention, find_answer_mention, find_mentions
from toughqa.nlp.analysis.phrases import (
    extract_content_lemmas,
    find_head_word,
    is_common_noun,
    is_plural,
    lemmatize_word,
)
from toughqa.nlp.analysis.questions import ParsedQuestion, join_words, parse_question
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.statements import Statement
from toughqa.nlp.generation.substitutes import generate_substitute
from toughqa.nlp.lexicon.distractor_answers import list_exclusive_alternatives, load_distractor_lexicon
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon
from toughqa.nlp.lexicon.numbers import DIGITS

# Fractions, "1" before a noun that would need pluralizing, and temperature scales.
_IRREPLACEABLE_NUMBER_PATTERN = re.compile(
    r"(?:third|quarter|fifth|tenth)s\b|[0-9]/[0-9]|(?<![0-9.,])1 [a-z]|degrees [CF]\b"
)
_CONTINENTAL_DEMONYMS = frozenset({"African", "Asian", "European"})
_OVERLAPPING_NAME_GROUPS = [
    {word.removesuffix("s") for word in group.split()}
    for group in (
        "British English Scottish Welsh Irish Britain England Scotland Wales Kingdom UK",
        "Christian Anglican Baptist Catholic Lutheran Methodist Protestant",
        "Soviet Russian Russia USSR",
        "Arab Arabic Egyptian Iraqi",
        "American Latin Brazilian Cuban Mexican Peruvian",
        "Latin Roman Italian",
        "Persian Iranian",
        "Hebrew Israeli",
    )
]
_NAME_SAMPLE_SIZE = 20


def generate_false_answer(statement: Statement, example: Example, rng: Random) -> str | None:
    """Generate a false answer for a statement.

    Names and numbers in the answer are replaced. An answer with neither gets a mutually exclusive final
    word or, failing that, a phrase from the distractor lexicon.

    Args:
        statement: The statement whose answer is replaced.
        example: The example that `statement` was generated from.
        rng: The random number generator.

    Returns:
        The false answer, or None if there is no valid candidate.
    """
    answer, question = statement.answer, parse_question(example.question)
    if mentions := find_mentions_in_answer(answer, example):
        edits = [
            Edit(mention.start, mention.end, replacement)
            for mention in mentions
            if (replacement := generate_replacement_entity(mention, example, rng))
        ]
        false_answer = apply_edits(answer, edits)
        return (
            false_answer
            if len(edits) == len(mentions)
            and is_consistent_replacement(statement, statement.with_answer(false_answer))
            else None
        )
    phrase = tag_words(answer)
    if (
        question is None
        or question.question_word.startswith(("how ", "when"))
        or any(word.tag == "CD" for word in phrase)
    ):
        return None
    if len(phrase) <= 2 and (alternatives := list_exclusive_words(phrase[-1], answer, example.context)):
        return answer[: phrase[-1].start] + rng.choice(alternatives)
    if re.search(r"\b(?:[Aa]n?|[Tt]he) $", statement.before):
        return None
    answer_lemmas = extract_content_lemmas(answer)
    copula_match = re.search(r"\b(?:(is|was)|are|were) $", statement.before)
    candidates = list_fallback_answers(
        question, plural=not copula_match[1] if copula_match else is_plural(phrase) or " and " in answer
    )
    unused_candidates = [
        candidate
        for candidate in candidates
        if candidate.removeprefix("the ") not in example.context
        and not extract_content_lemmas(candidate) & answer_lemmas
    ]
    return rng.choice(unused_candidates) if unused_candidates else None


def list_exclusive_words(word: Word, answer: str, excluded_text: str) -> list[str]:
    """List the words that are mutually exclusive with a word of an answer.

    Args:
        word: The word to replace.
        answer: The answer text that contains `word`.
        excluded_text: Text in which no returned word may occur.

    Returns:
        The alternatives; empty for an adjective used as a noun, as "the hot" cannot replace "the cold".
    """
    is_noun = re.fullmatch(rf"(?:an?|the|his|her|its|their) (?:\w+ )?{re.escape(word.text)}", answer)
    has_antonym = len(
        load_distractor_lexicon().exclusive_groups.get(word.text, ())
    ) == 2 and not word.text.endswith("st")
    return [] if is_noun and has_antonym else list_exclusive_alternatives(word.text, excluded_text)


def has_overlapping_meaning(old_text: str, new_text: str) -> bool:
    """Return whether `old_text` and `new_text` can both be true, as "British" and "European" can."""
    old_words, new_words = (
        {word.removesuffix("s") for word in text.split()} for text in (old_text, new_text)
    )
    removed_words, added_words = old_words - new_words, new_words - old_words
    if added_words & _CONTINENTAL_DEMONYMS or (
        removed_words & _CONTINENTAL_DEMONYMS and added_words & set(load_name_lexicon().nationalities)
    ):
        return True
    return any(removed_words & group and added_words & group for group in _OVERLAPPING_NAME_GROUPS)


def find_mentions_in_answer(answer: str, example: Example) -> list[Mention]:
    """Find the names and numbers in the answer of a statement.

    Args:
        answer: The answer text of the statement.
        example: The source example, whose passage determines the entity types.

    Returns:
        Mentions with offsets into `answer`; empty if it contains a number that cannot be replaced.
    """
    if _IRREPLACEABLE_NUMBER_PATTERN.search(answer):
        return []
    passage_mentions = {
        mention.text: find_answer_mention(example.question, example.context, gold_answer) or mention
        for gold_answer in example.answers
        for mention in find_mentions(example.context)
        if mention.start < gold_answer.end and gold_answer.start < mention.end
    }
    # Without the prefix, a name's capital would be read as sentence-initial capitalization.
    prefix = "see "
    return [
        Mention(
            mention.text,
            mention.start - len(prefix),
            mention.end - len(prefix),
            passage_mentions.get(mention.text, mention).type,
        )
        for mention in find_mentions(prefix + answer)
        if mention.type in NUMERIC_TYPES
        or mention.text in passage_mentions
        or " " in mention.text
        or not is_common_word(mention.text)
    ]


def generate_replacement_entity(mention: Mention, example: Example, rng: Random) -> str | None:
    """Generate a replacement for an entity mention.

    A new name retains at most a common head noun: "the Varden Treaty" for "the Treaty of Rome".

    Args:
        mention: The mention to replace.
        example: The example in whose question and passage the replacement must not occur.
        rng: The random number generator.

    Returns:
        The replacement text, or None if no candidate is valid.
    """
    text, excluded_text = mention.text, f"{example.question} {example.context}"
    if mention.type in NUMERIC_TYPES or mention.type == "person" or is_known_name(text) or text.isupper():
        return generate_substitute(text, mention.type, rng, [excluded_text])
    *modifiers, noun = re.split(" (?:of|for) ", text)[0].split()
    has_common_head = noun != text and is_common_word(noun) and noun.istitle()
    if modifiers and not has_common_head and re.search(r"(?i)\bwhom?\b", example.question):
        return generate_substitute(text, "person", rng, [excluded_text])
    suffix = f" {noun}" if has_common_head else "s" * bool(re.search("[^aeious]s$", text))
    candidates = rng.sample(load_distractor_lexicon().names, _NAME_SAMPLE_SIZE)
    article = select_indefinite_article(text)
    return next(
        (
            name + suffix
            for name in candidates
            if name not in excluded_text and select_indefinite_article(name) == article
        ),
        None,
    )


def is_known_name(name: str) -> bool:
    """Return whether `name` is a real place, nationality or religion in the name lexicon."""
    lexicon = load_name_lexicon()
    group_names = lexicon.nationalities + lexicon.religions
    return name in lexicon.place_types or name in group_names or name.removesuffix("s") in group_names


def is_consistent_replacement(original: Statement, modified: Statement) -> bool:
    """Return whether `modified` preserves the number order and indefinite articles of `original`.

    False if "5 to 8" became "15 to 8", or "a 5" became "a 8".
    """

    def compute_invariants(statement: Statement) -> list[bool]:
        numbers = [float(number.replace(",", "")) for number in re.findall(DIGITS, statement.answer)]
        words_after_article = re.findall(r"\b[Aa]n? (\S+)", statement.text)
        return [number < next_number for number, next_number in pairwise(numbers)] + [
            select_indefinite_article(word) == "an" for word in words_after_article
        ]

    return compute_invariants(original) == compute_invariants(modified)


def list_fallback_answers(question: ParsedQuestion, plural: bool) -> list[str]:
    """List the lexicon's phrases of the type that `question` asks for, `plural` where the type allows."""
    lexicon = load_distractor_lexicon()
    if question.question_word in ("who", "whom"):
        return [f"the {person}{'s' * plural}" for person in lexicon.occupations]
    if question.question_word == "where":
        return [f"the {location}" for location in lexicon.places]
    generic_answers = lexicon.plural_answers if plural else lexicon.singular_answers
    wh_noun = (
        question.noun[2:]
        if join_words(question.noun[:2]) in ("type of", "kind of", "sort of")
        else question.noun
    )
    head = find_head_word(wh_noun) if wh_noun else None
    if head is None or not is_common_noun(head) or lemmatize_word(head) in lexicon.vague_nouns:
        return generic_answers
    modified_nouns = [
        f"{'' if head.tag == 'NNS' else 'the '}{modifier} {head.text}" for modifier in lexicon.modifiers
    ]
    return lexicon.members_by_category.get(head.text) or modified_nouns + generic_answers
