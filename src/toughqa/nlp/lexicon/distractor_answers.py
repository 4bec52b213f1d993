"""Word lists and sentence templates for false answers and distractor sentences."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article


@dataclass(frozen=True)
class DistractorLexicon:
    """The parsed contents of distractor_answers.yaml.

    Attributes:
        exclusive_groups: Maps a word to its group of mutually exclusive words, itself included.
        loose_antonyms: Maps a word to an opposite that usually excludes it.
        members_by_category: Maps a category noun such as "color" to its members.
        vague_nouns: Nouns that give the answer type, or are too generic to be a question's topic.
        names: Fictional proper names.
        nouns: Countable nouns unrelated to most topics.
        modifiers: Adjectives that can restrict almost any noun.
        singular_answers: Generic singular noun phrases.
        plural_answers: Generic plural noun phrases.
        occupations: Generic answers for a person.
        places: Generic answers for a location.
        mention_templates: Sentences with the placeholders `{topic}` and `{answer}`.
        reply_templates: Sentences that report `{answer}` as a reply to the quoted `{question}`.
        denial_templates: Sentences that reject `{answer}` as a reply to the quoted `{question}`.
        filler_sentences: Sentences unrelated to most passages.
    """

    exclusive_groups: dict[str, list[str]]
    loose_antonyms: dict[str, str]
    members_by_category: dict[str, list[str]]
    vague_nouns: frozenset[str]
    names: list[str]
    nouns: list[str]
    modifiers: list[str]
    singular_answers: list[str]
    plural_answers: list[str]
    occupations: list[str]
    places: list[str]
    mention_templates: list[str]
    reply_templates: list[str]
    denial_templates: list[str]
    filler_sentences: list[str]


@cache
def load_distractor_lexicon() -> DistractorLexicon:
    """Return the cached lexicon parsed from distractor_answers.yaml."""
    raw_lists = yaml.safe_load(
        files(__package__).joinpath("distractor_answers.yaml").read_text(encoding="utf-8")
    )
    uncountable_categories, countable_categories = (
        {noun: entries.split(", ") for nouns, entries in raw_lists[key].items() for noun in nouns.split()}
        for key in ("categories", "countable categories")
    )
    plural_groups = [
        [re.sub("(?<=r)y$", "ie", noun) + "s" for noun in group] for group in countable_categories.values()
    ]
    antonym_pairs = [pair.split() for pair in raw_lists["antonyms"].split(", ")]
    loose_pairs = [pair.split() for pair in raw_lists["loose antonyms"].split(", ")]
    groups = [
        *uncountable_categories.values(),
        *countable_categories.values(),
        *plural_groups,
        *reversed(antonym_pairs),
    ]
    name_prefixes, name_suffixes = (
        raw_lists["name prefixes"].split(", "),
        raw_lists["name suffixes"].split(", "),
    )
    return DistractorLexicon(
        exclusive_groups={word: group for group in groups for word in group},
        loose_antonyms={second: first for first, second in loose_pairs} | dict(loose_pairs),
        members_by_category=uncountable_categories
        | {category: [f"the {noun}" for noun in group] for category, group in countable_categories.items()},
        vague_nouns=frozenset(raw_lists["vague nouns"].split(", ")),
        names=[prefix + suffix for prefix in name_prefixes for suffix in name_suffixes],
        nouns=raw_lists["nouns"].split(", "),
        modifiers=raw_lists["modifiers"].split(", "),
        singular_answers=raw_lists["singular answers"].split(", "),
        plural_answers=raw_lists["plural answers"].split(", "),
        occupations=raw_lists["occupations"].split(", "),
        places=raw_lists["places"].split(", "),
        mention_templates=raw_lists["mention templates"],
        reply_templates=raw_lists["reply templates"],
        denial_templates=raw_lists["denial templates"],
        filler_sentences=raw_lists["filler sentences"],
    )


def list_exclusive_alternatives(word: str, avoid: str) -> list[str]:
    """List the words that are mutually exclusive with `word` and take the same indefinite article.

    Args:
        word: A lowercase word.
        avoid: A text in which no alternative may occur as a substring, ignoring case.

    Returns:
        The alternatives in lexicon order; empty if `word` is in no group.
    """
    group = load_distractor_lexicon().exclusive_groups.get(word, [])
    article = select_indefinite_article(word)
    return [
        candidate
        for candidate in group
        if candidate != word
        and select_indefinite_article(candidate) == article
        and candidate not in avoid.lower()
    ]
