"""Restoration of the case, spacing and question mark of an informally typed question."""

import re

from toughqa.nlp.analysis.entities import NAME_TYPES, find_mentions
from toughqa.nlp.lexicon.names import is_common_word
from toughqa.nlp.lexicon.tokens import split_words

_LOWERCASE_WORD = re.compile(r"(?<![\w./@])[a-z]{2,}(?![\w/@]|\.\w)")


def normalize_question(question: str, context: str) -> str:
    """Convert a question such as "who met  stella ?" to "Who met Stella?".

    Args:
        question: The question text.
        context: The passage, whose names are capitalized in a question that is all lowercase.

    Returns:
        The question with an initial capital, single spaces and one final question mark.
    """
    text = " ".join(question.split()).rstrip("?. ")
    if text[1:].islower():
        capitalized_by_word = _find_name_words(text, context)
        text = _LOWERCASE_WORD.sub(lambda match: capitalized_by_word.get(match[0], match[0]), text)
    return f"{text[:1].upper()}{text[1:]}?"


def _find_name_words(question: str, context: str) -> dict[str, str]:
    """Map the lowercase form of each name word of `context` that may be a name in `question` to the word."""
    context_words, capitalized_by_word = set(split_words(context)), {}
    for mention in find_mentions(context):
        words = split_words(mention.text) if mention.type in NAME_TYPES else []
        is_in_question = mention.text.lower() in question.lower()
        for word in words:
            # A common word, such as "police" of "Norby Police", is a name only with the rest of the mention.
            is_name = word.lower() not in context_words and (is_in_question or not is_common_word(word))
            if is_name or (is_in_question and len(words) > 1):
                capitalized_by_word[word.lower()] = word
    return capitalized_by_word
