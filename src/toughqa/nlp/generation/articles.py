"""Selection of the article that an answer needs outside its passage."""

import re

from toughqa.nlp.analysis.phrases import find_head_word, is_common_noun, is_plural
from toughqa.nlp.analysis.questions import Words
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon

_TIME_PERIOD_PATTERN = re.compile(
    r"(?:(?:early|mid|late)[ -])?(?:[0-9]{3}0'?s|\w+(?:st|nd|rd|th)[ -][Cc]entury)(?: [A-Z]+)?"
)
_DEFINITE_NAME_PATTERN = re.compile(
    r"U\.?(?:S\.?A?|K|SSR)\.?|United (?:States(?: of America)?|Kingdom|Nations|Arab Emirates)"
    r"|(?:Soviet|European) Union|Netherlands|Philippines|Bahamas|Middle East|White House"
    r"|(?:[A-Z][\w.-]* )+(?:Act|Army|Association|Code|Commission|Committee|Congress|Council|[Dd]ynasty|Empire"
    r"|Navy|Ocean|Party|Republic|Revolution|River|Sea|Senate|Treaty)"
    r"|(?:Battle|Church|Department|House|Kingdom|Ministry|Republic|Treaty|University) of(?: [A-Z]\w*)+"
)


def find_detached_article(preceding_words: Words, phrase: Words) -> str:
    """Find an article that modifiers separate from a phrase, as for "barge" in "an old barge".

    Args:
        preceding_words: The words before `phrase` in the passage.
        phrase: The words of the answer span.

    Returns:
        "a ", "an " or "the ", or "" if `phrase` needs no article.
    """
    if (
        phrase[0].tag[:2] not in ("NN", "JJ", "CD")
        or not is_common_noun(find_head_word(phrase))
        or is_plural(phrase)
    ):
        return ""
    for word in reversed(preceding_words):
        if word.lower in ("a", "an"):
            return f"{select_indefinite_article(phrase[0].text)} "
        if word.lower in ("the", "this", "'s") or word.tag == "PRP$":
            return "the "
        if word.tag[:2] not in ("JJ", "NN"):
            break
    return ""


def find_article_for_name(name: str, context: str) -> str:
    """Return "the " if `name` takes the definite article in `context`, otherwise "".

    "Harbour Guild" takes it in "the Harbour Guild"; "Acme" does not in "the Acme kettle".
    """
    if not name[0].isupper() or name.startswith(("The ", "A ", "An ")):
        return ""
    head = find_head_word(tag_words(name)).text
    has_common_head = " " in name and head.istitle() and is_common_word(head)
    suffix_pattern = r"\b" if has_common_head else r"(?:[.;)]| (?:is|was|has|had|in|to|on|for)\b)"
    return "the " if re.search(rf"\b[Tt]he {re.escape(name)}{suffix_pattern}", context) else ""


def normalize_article(text: str) -> str:
    """Return `text` with the article that it takes in any context, or unchanged if that is unknown.

    For example: "steel", "Lisbon", "the kitchen", "the 1970s" and "the Netherlands".
    """
    words_by_category, bare_text = (
        load_distractor_lexicon().members_by_category,
        re.sub("^(?:an?|the) ", "", text),
    )
    if bare_text in words_by_category["color"]:
        return bare_text
    if text.startswith(("a ", "an ")) and not text.endswith(tuple(words_by_category["material"])):
        return text
    if (
        _DEFINITE_NAME_PATTERN.fullmatch(bare_text)
        or _TIME_PERIOD_PATTERN.fullmatch(bare_text)
        or f"the {text}" in words_by_category["room"]
    ):
        return f"the {bare_text}"
    if bare_text in load_name_lexicon().place_types:
        return bare_text
    is_material = text.split()[-1] in words_by_category["material"] and not text.endswith(("glass", "brick"))
    return (
        bare_text
        if is_material and not (text.startswith("the ") and " " in bare_text.removeprefix("stainless "))
        else text
    )
