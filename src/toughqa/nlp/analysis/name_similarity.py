"""Evidence that two untyped names refer to the same kind of thing."""

import re

from toughqa.nlp.analysis.entities import NAME_PARTICLES, Mention
from toughqa.nlp.analysis.referents import is_group_name
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon

_NAME_FORMS = {
    "title": re.compile(r"[\"“](?P<name>[^\"“”]+?)[,.]?[\"”]"),
    "plural": re.compile(r"\b[Tt]he (?P<name>(?:[A-Z]\w+ )*[A-Z]\w+[^\Wsiu]s)\b(?! [A-Z])"),
    "possessor": re.compile(r"(?<!the )\b(?P<name>[A-Z][a-z]\w+)['’]s [a-z]"),
}


def is_same_kind(first: Mention, second: Mention, text: str) -> bool:
    """Return whether the names `first` and `second` of `text` share their last word or a distinctive form."""
    if first.text.split()[-1] == second.text.split()[-1]:
        return True
    return not _list_forms(first, text).isdisjoint(_list_forms(second, text))


def has_same_position(first: Mention, second: Mention, text: str) -> bool:
    """Return whether `first` and `second` follow the same word of `text`, and both or neither have spaces."""
    first_word, second_word = (
        text[max(0, m.start - 20) : m.start].lower().split()[-1:] for m in (first, second)
    )
    return first_word == second_word and (" " in first.text) == (" " in second.text)


def _list_forms(name: Mention, text: str) -> set[str]:
    forms = {
        form
        for form, pattern in _NAME_FORMS.items()
        if any(match["name"] == name.text for match in pattern.finditer(text))
    }
    return forms | {"full name"} if _is_full_name(name, text) else forms


def _is_full_name(name: Mention, text: str) -> bool:
    """Return whether `name` has the form of a person's name that the lexicon lacks: "Ilya Zhukov"."""
    lexicon, words = load_name_lexicon(), [word for word in name.text.split() if word not in NAME_PARTICLES]
    if not 2 <= len(words) <= 3 or text.endswith(("the ", "The ", "in "), 0, name.start):
        return False
    return all(
        word.istitle()
        and not is_group_name(word)
        and word not in lexicon.place_types
        and (word.endswith(".") or not is_common_word(word) or lexicon.is_person_name(word))
        for word in words
    )
