"""Meaning-preserving synonyms, inflected to match the word that they replace."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import yaml

from toughqa.example import Edit
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article

_TAGS_BY_PART_OF_SPEECH = {
    "NOUN": ("NN", "NNS"),
    "VERB": ("VB", "VBZ", "VBD", "VBN", "VBG"),
    "ADJ": ("JJ", "JJR", "JJS"),
    "ADV": ("RB",),
}
_BASE_FORM_TAGS = ("NN", "VB", "JJ", "RB")
_NOUN_SPECIFIER_PATTERN = re.compile(
    r"what|which|whose|the|an?|many|this|these|his|her|its|their|'s|each|other|\w+est"
)
_PARTICIPLE_AUXILIARY_PATTERN = re.compile(r"is|are|was|were|be|been|being|has|have|had|having|get|got|'s")
_PARTICLES = frozenset(["up", "out", "off", "down", "away", "back", "upon", "into", "over"])
# Idioms and collocations in which a word from synonyms.yaml does not have its usual sense.
_FIXED_EXPRESSION_PATTERN = re.compile(
    r"""\b(?:happen\w*\ (?:to|with|when|if)|occur\w*\ to|used\ to|(?:at|by\ and)\ large|by\ mistake
      |large\ (?:number|amount|part|intestine)|(?:in|of\ (?:a|its))\ kind|blood\ types?|\d\ percent
      |(?:home|host|mother|first)\ (?:countr|nation)\w*|(?:built?|builds)\ on|of\ film
      |died?\ (?:in\ (?:the|an?)|during|on\ the)|how\ many.{0,60}\bdied?|defeated\ (?:by|in)
      |(?:well|critically|positively|poorly|best)\ received|how\ \w+.{0,60}\breceived
      |(?:scientific|socratic)\ method|main\ (?:street|course|line)|portion\ (?:size|control)\w*
      |(?:parent|holding|theat\w+|record|production|opera|dance)\ compan\w+|sets?\ an\ example)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTATION_PATTERN = re.compile(r"""["“][^"“”]*["”]?|(?<!\w)['‘][^'‘’]*['’]""")


def list_safe_synonyms(word: str, question: str) -> tuple[str, ...]:
    """List the synonyms that can replace every occurrence of a word with no other edit.

    Args:
        word: The inflected word to replace, such as "bought".
        question: The text that contains it, such as "Who bought the mill?"

    Returns:
        Inflected synonyms, such as ("purchased",); empty if the sense or the inflection is ambiguous.
    """
    tokens, synonyms_by_index = tag_words(question), _find_synonyms_by_token_index(question)
    indices = [index for index, token in enumerate(tokens) if token.text == word]
    articles = {tokens[index - 1].text for index in indices} & {"a", "an"}
    return tuple(
        synonym
        for synonym in _intersect_in_order([synonyms_by_index.get(index, ()) for index in indices])
        if articles <= {select_indefinite_article(synonym)}
    )


def list_synonym_edits(question: str) -> list[list[Edit]]:
    """Return the alternative edits for each replaceable word in `question`; they also correct "a" or "an"."""
    tokens = tag_words(question)
    return [
        [_build_synonym_edit(tokens[index - 1], tokens[index], synonym) for synonym in synonyms]
        for index, synonyms in _find_synonyms_by_token_index(question).items()
    ]


def _build_synonym_edit(previous_word: Word, word: Word, synonym: str) -> Edit:
    if previous_word.text in ("a", "an"):
        return Edit(previous_word.start, word.end, f"{select_indefinite_article(synonym)} {synonym}")
    return Edit(word.start, word.end, synonym)


def _find_synonyms_by_token_index(question: str) -> dict[int, tuple[str, ...]]:
    tokens = tag_words(question)
    protected_spans = [
        match.span()
        for pattern in (_QUOTATION_PATTERN, _FIXED_EXPRESSION_PATTERN)
        for match in pattern.finditer(question)
    ]
    protected_offsets = {offset for start, end in protected_spans for offset in range(start, end)}
    synonyms_by_index = {}
    for index, word in enumerate(tokens):
        if index > 0 and word.text in _load_synonym_lexicon() and word.start not in protected_offsets:
            # "Selected" could be "chose" or "chosen", so a synonym must be valid for every possible tag.
            synonyms_by_index[index] = _intersect_in_order(
                [_load_synonym_lexicon()[word.text][tag] for tag in _list_possible_tags(tokens, index)]
            )
    return {index: synonyms for index, synonyms in synonyms_by_index.items() if synonyms}


def _intersect_in_order(word_lists: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return (
        tuple(word for word in word_lists[0] if all(word in other for other in word_lists))
        if word_lists
        else ()
    )


def _list_possible_tags(tokens: Sequence[Word], index: int) -> list[str]:
    """Return the lexicon's tags for `tokens[index]`; empty if adjacent words imply another part of speech."""
    previous_word, word = tokens[index - 1], tokens[index]
    next_word = tokens[index + 1] if index + 1 < len(tokens) else Word("", word.end, word.end, ".")
    tags = list(_load_synonym_lexicon()[word.text])
    tag = tags[0]
    if tag.startswith("NN"):
        is_phrase_head = not next_word.tag.startswith("NN") and next_word.text != "-"
        return (
            tags
            if is_phrase_head
            and (_NOUN_SPECIFIER_PATTERN.fullmatch(previous_word.lower) or previous_word.tag == "JJ")
            else []
        )
    if tag.startswith("JJ"):
        is_attributive = previous_word.tag in ("DT", "POS", "PRP$") and next_word.tag.startswith(("NN", "JJ"))
        return tags if is_attributive or previous_word.lower == "how" else []
    if tag == "RB":
        return tags if previous_word.lower != "how" else []
    if (
        tag == "VBG"
        or next_word.lower in _PARTICLES
        or previous_word.tag in ("DT", "POS", "PRP$", "JJ", "IN", "VBG")
    ):
        return []
    if tag in ("VB", "VBZ"):
        return [tag] if word.tag.startswith("VB") or previous_word.tag in ("TO", "PRP") else []
    follows_auxiliary = any(
        _PARTICIPLE_AUXILIARY_PATTERN.fullmatch(token.lower) for token in tokens[max(index - 20, 0) : index]
    )
    return ["VBD"] if "VBD" in tags and previous_word.tag in ("WP", "PRP") and not follows_auxiliary else tags


@cache
def _load_synonym_lexicon() -> dict[str, dict[str, tuple[str, ...]]]:
    """Load synonyms.yaml as a mapping from inflected form to tag to inflected synonyms."""
    entries_by_part_of_speech = yaml.safe_load(
        files(__package__).joinpath("synonyms.yaml").read_text("utf-8")
    )
    lexicon: dict[str, dict[str, tuple[str, ...]]] = {}
    for part_of_speech, entries in entries_by_part_of_speech.items():
        for lemma, synonyms in entries.items():
            for tag in _TAGS_BY_PART_OF_SPEECH[part_of_speech]:
                if form := _inflect_phrase(lemma, tag):
                    inflected_synonyms = filter(None, (_inflect_phrase(synonym, tag) for synonym in synonyms))
                    lexicon.setdefault(form, {})[tag] = tuple(inflected_synonyms)
    return lexicon


def _inflect_phrase(phrase: str, tag: str) -> str:
    """Inflect the first word of `phrase` for `tag`, or return "" if it has no such form.

    The past participle of "get" is excluded, so that "was received" does not become "was got".
    """
    from lemminflect import getInflection

    head, space, rest = phrase.partition(" ")
    if tag in _BASE_FORM_TAGS:
        return phrase
    if (head, tag) == ("get", "VBN"):
        return ""
    forms = getInflection(head, tag, inflect_oov=False)
    return f"{forms[0]}{space}{rest}" if forms else ""
