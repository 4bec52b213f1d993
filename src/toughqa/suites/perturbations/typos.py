"""Add keyboard typos to the question."""

import re
from collections.abc import Iterator
from random import Random

from toughqa.example import Edit, Example, apply_edits
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.lexicon.tagger import load_tagger
from toughqa.suites.generator import suite

_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ADJACENT_KEYS = {
    key: row[max(index - 1, 0) : index + 2].replace(key, "")
    for row in _KEYBOARD_ROWS
    for index, key in enumerate(row)
}
_CONTENT_TAGS = ("NN", "VB", "JJ")
_NUMBER_WORD = re.compile(
    r"first|second|third|half|\w+(?:[frxnv]|eigh|tie|ed|d)th|dozens?|hundreds?|\w*illions?"
)
_WORDS_PER_TYPO = 3


@suite("Same meaning", "stays", needs_english=True, name="typos")
def add_typos(example: Example, rng: Random) -> Iterator[Example]:
    """A keyboard slip in about one content word in three. Names and numbers are left alone."""
    targets = [word for word in tag_words(example.question) if _is_typo_candidate(word)]
    passage = example.context.lower()
    edits = []
    for word in rng.sample(targets, -(-len(targets) // _WORDS_PER_TYPO)):
        typo = rng.choice(_list_typo_variants(word.text, rng.randrange(1, len(word.text) - 2)))
        if not _is_dictionary_word(typo) and typo not in passage:
            edits.append(Edit(word.start, word.end, typo))
    if edits:
        yield example.with_question(apply_edits(example.question, edits)).with_tags(slips=str(len(edits)))


def _is_typo_candidate(word: Word) -> bool:
    """Return whether `word` is long and common; a misspelled name, number or rare term is unrecoverable."""
    return (
        bool(re.fullmatch("[a-z]{5,}", word.text))
        and word.tag.startswith(_CONTENT_TAGS)
        and word.text in load_tagger().lexicon
        and not _NUMBER_WORD.fullmatch(word.text)
    )


def _list_typo_variants(word: str, index: int) -> list[str]:
    """Return `word` with the letter at `index` deleted, doubled, transposed or replaced by a nearby key."""
    before, letter, after = word[:index], word[index], word[index + 1 :]
    return [
        before + after,
        before + letter * 2 + after,
        before + after[0] + letter + after[1:],
        *(before + key + after for key in _ADJACENT_KEYS[letter]),
    ]


def _is_dictionary_word(text: str) -> bool:
    from lemminflect import getAllLemmas

    lexicon = load_tagger().lexicon
    return text in lexicon or text.capitalize() in lexicon or bool(getAllLemmas(text))
