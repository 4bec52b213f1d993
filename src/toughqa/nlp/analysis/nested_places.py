"""Recognition of a place or a demonym inside a longer name: "Ohio" in "Ohio Company"."""

import re

from toughqa.example import Example
from toughqa.nlp.analysis.entities import Mention
from toughqa.nlp.analysis.evidence import join_question_and_evidence
from toughqa.nlp.analysis.referents import find_referents
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon, map_demonyms_to_places
from toughqa.nlp.lexicon.tokens import split_words


def find_nested_places(example: Example) -> list[Mention]:
    """Return the one-word places and demonyms inside the longer names of the passage of `example`.

    The words of a name whose acronym is in the question or the evidence are excluded: a renaming of
    "European" would disconnect "EU" from "European Union".
    """
    names = [m for m in find_referents(example) if m.type in ("name", "organisation") and " " in m.text]
    local_words = set(split_words(join_question_and_evidence(example).replace(".", "")))
    local_words |= set(split_words(example.question.upper())) if example.question[1:].islower() else set()
    abbreviated_words = {
        word for name in names if _build_acronym(name.text) in local_words for word in name.text.split()
    }
    return [
        Mention(word[0], name.start + word.start(), name.start + word.end(), "place")
        for name in names
        for word in re.finditer(r"\S+", name.text)
        if word[0] not in abbreviated_words and _is_unambiguous_place(word[0])
    ]


def _build_acronym(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper())


def _is_unambiguous_place(word: str) -> bool:
    lexicon = load_name_lexicon()
    if word in map_demonyms_to_places():
        return True
    return word in lexicon.place_types and not lexicon.is_person_name(word) and not is_common_word(word)
