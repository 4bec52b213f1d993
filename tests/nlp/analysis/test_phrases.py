from toughqa.nlp.analysis.phrases import compute_word_overlap, find_head_word, find_noun_phrases, is_plural
from toughqa.nlp.analysis.questions import join_words
from toughqa.nlp.analysis.words import tag_words


def test_word_overlap_is_fraction_of_shared_content_lemmas():
    assert compute_word_overlap("Which team won the cup in Rome?", "Two teams win in Oslo.") == 0.5
    assert compute_word_overlap("Who is it?", "It is Ada.") == 0


def test_head_word_determines_grammatical_number():
    assert find_head_word(tag_words("two kinds of fish")).text == "kinds"
    assert is_plural(tag_words("two kinds of fish"))
    assert not is_plural(tag_words("a box of nails"))


def test_finds_complete_noun_phrases():
    phrases = find_noun_phrases("They crossed the stone bridge with other people, in a small part of town.")
    assert list(map(join_words, phrases)) == ["the stone bridge"]
