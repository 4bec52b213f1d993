"""Detection of capitalized common nouns and product words that the tagger's lexicon lacks: "Swimwear"."""

import re

from toughqa.example import Example
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon

_NOUN_SUFFIX = re.compile(r"\w{3}(?:wear|ware|gear|ness|ment|tion|ology|proof|less|able|izer)s?$")
_DETERMINER = r"\b(?i:an?|the|this|these|those|my|your|our|their|its|some|any|each|every)"


def is_used_as_common_noun(word: str, example: Example) -> bool:
    """Return whether the form of the capitalized `word`, or its usage in `example`, is a common noun's.

    A known given name or surname never is.
    """
    if load_name_lexicon().is_person_name(word):
        return False
    if _NOUN_SUFFIX.search(word) or is_common_word(word.removesuffix("s")):
        return True
    # A question without capitals has names in lowercase too.
    texts = [example.context] if example.question[1:].islower() else [example.context, example.question]
    is_lowercase = any(re.search(rf"(?<![\w/.@#]){re.escape(word.lower())}s?\b", text) for text in texts)
    # "my Kindle broke" is a product, but in "the Zhukov report" the determiner belongs to the next noun.
    noun_phrase = (
        rf"{_DETERMINER} (?:new |old )?{re.escape(word)}"
        r"(?:[,.!?;]|$| (?:is|are|was|were|has|have|had|and|but|for|to|in|on|with)\b)"
    )
    return is_lowercase or bool(
        re.search(noun_phrase, f"{example.context}\n{example.question}", re.MULTILINE)
    )
