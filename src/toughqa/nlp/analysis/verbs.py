"""Dictionary lookup of lemmas and verb inflections, for words whose single tag is unreliable."""

from functools import lru_cache

from toughqa.nlp.analysis.words import Word

DO_FORMS = frozenset({"do", "does", "did"})
BE_FORMS = frozenset({"am", "is", "are", "was", "were"})
HAVE_FORMS = frozenset({"has", "have", "had"})
MODALS = frozenset({"can", "could", "may", "might", "must", "shall", "should", "will", "would"})
AUXILIARIES = DO_FORMS | BE_FORMS | HAVE_FORMS | MODALS


@lru_cache(maxsize=16384)
def get_lemmas(word: str, part_of_speech: str = "VERB") -> tuple[str, ...]:
    """Return the lemmas of `word` as a `part_of_speech` (VERB, NOUN, ADJ or ADV); empty if unknown."""
    import lemminflect

    return tuple(lemminflect.getAllLemmas(word, part_of_speech).get(part_of_speech, ()))


@lru_cache(maxsize=16384)
def _get_verb_inflections(lemma: str, tag: str) -> tuple[str, ...]:
    import lemminflect

    forms = lemminflect.getAllInflections(lemma, "VERB")
    return tuple(forms.get(tag) or (forms.get("VBD", ()) if tag == "VBN" else ()))


def inflect_verb(lemma: str, tag: str) -> str:
    """Return the form of `lemma` for the Penn Treebank `tag` ("won" for "win", VBD); `lemma` if unknown."""
    return next(iter(_get_verb_inflections(lemma, tag)), lemma)


def matches_verb_form(word: Word, *tags: str) -> bool:
    """Return whether `word` is lowercase, so not a name, and spelled as a verb form with one of `tags`."""
    return word.text.islower() and any(
        word.text in _get_verb_inflections(lemma, tag) for lemma in get_lemmas(word.text) for tag in tags
    )
