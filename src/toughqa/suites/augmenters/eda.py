"""Easy Data Augmentation (Wei and Zou, 2019) on the passage, outside its answer spans."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from random import Random

from toughqa.example import Edit, Example
from toughqa.nlp.analysis.sentences import split_sentences
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.lexicon.negation_words import NEGATIONS
from toughqa.nlp.lexicon.stop_words import load_stop_words
from toughqa.suites.augmenters.rate import compute_edit_count, sample_at_most
from toughqa.suites.augmenters.wordnet import load_wordnet


def replace_synonyms(example: Example, rng: Random, rate: float) -> Example:
    """Replace random passage words with synonyms.

    Args:
        example: The source example.
        rng: Selects the words and their synonyms.
        rate: Number of replacements per passage word.

    Returns:
        The edited example.

    Raises:
        InputError: WordNet cannot be loaded.
    """
    synonyms_by_word = _find_synonyms_by_word(_list_editable_words(example))
    targets = sample_at_most(compute_edit_count(example.context, rate), list(synonyms_by_word), rng)
    return example.edit(*(Edit(word.start, word.end, rng.choice(synonyms_by_word[word])) for word in targets))


def insert_synonyms(example: Example, rng: Random, rate: float) -> Example:
    """Insert synonyms of passage words at random positions in the passage.

    Args:
        example: The source example.
        rng: Selects the words and their synonyms.
        rate: Number of insertions per passage word.

    Returns:
        The edited example.

    Raises:
        InputError: WordNet cannot be loaded.
    """
    editable_words = _list_editable_words(example)
    synonym_lists = list(_find_synonyms_by_word(editable_words).values())
    targets = rng.sample(editable_words, min(compute_edit_count(example.context, rate), len(synonym_lists)))
    return example.edit(
        *(Edit(w.start, w.start, f"{rng.choice(rng.choice(synonym_lists))} ") for w in targets)
    )


def swap_words(example: Example, rng: Random, rate: float) -> Example:
    """Return `example` with pairs of words swapped within sentences, `rate` pairs per word, using `rng`."""
    pairs = [(one, other) for one, other in _sample_word_pairs(example, rng) if one.text != other.text]
    targets = sample_at_most(compute_edit_count(example.context, rate), pairs, rng)
    return example.edit(*(Edit(a.start, a.end, b.text) for pair in targets for a, b in (pair, pair[::-1])))


def delete_words(example: Example, rng: Random, rate: float) -> Example:
    """Return `example` with a fraction `rate` of its passage words deleted, using `rng`."""
    targets = sample_at_most(compute_edit_count(example.context, rate), _list_editable_words(example), rng)
    return example.edit(*(Edit(word.start - 1, word.end, "") for word in targets))


def apply_random_operation(example: Example, rng: Random, rate: float) -> Example:
    """Try the four operations in random order until one changes the passage.

    Args:
        example: The source example.
        rng: Selects the operation and its edits.
        rate: Number of edits per passage word.

    Returns:
        The first edited example, or `example` if no operation changes it.

    Raises:
        InputError: WordNet cannot be loaded.
    """
    results = (
        operation(example, rng, rate)
        for operation in rng.sample([replace_synonyms, insert_synonyms, swap_words, delete_words], 4)
    )
    return next((row for row in results if row != example), example)


def _list_editable_words(example: Example) -> list[Word]:
    """Return whole lowercase words after a space, to preserve names, numbers, capitals and punctuation."""
    context = example.context
    return [
        word
        for word in tag_words(context)
        if word.text.isalpha()
        and word.text.islower()
        and word.text not in NEGATIONS
        and context[word.start - 1 : word.start] == " "
        and context[word.end : word.end + 1] in " ,.;:!?)\n"
        and not any(answer.start < word.end and word.start <= answer.end for answer in example.answers)
    ]


def _find_synonyms_by_word(words: list[Word]) -> dict[Word, list[str]]:
    """Map each of `words` that has synonyms to them. Stop words are excluded as keys and as values."""
    wordnet, stop_words = load_wordnet(), load_stop_words()
    return {
        word: synonyms
        for word in words
        if word.text not in stop_words
        and (
            synonyms := [
                other for other in wordnet.find_synonyms(word.text, word.tag) if other not in stop_words
            ]
        )
    }


def _sample_word_pairs(example: Example, rng: Random) -> Iterator[tuple[Word, Word]]:
    """Yield disjoint random pairs of editable words, each pair from one sentence."""
    sentence_ends = [sentence.end for sentence in split_sentences(example.context)]
    for _, group in groupby(_list_editable_words(example), lambda word: bisect(sentence_ends, word.start)):
        rng.shuffle(shuffled := list(group))
        yield from zip(shuffled[::2], shuffled[1::2], strict=False)
