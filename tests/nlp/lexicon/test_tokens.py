from toughqa.nlp.lexicon.tokens import LONG_STEM_LENGTH, extract_stems, split_words


def test_split_words_drops_punctuation_and_keeps_case():
    assert split_words("Zoë's 18th-century mill.") == ["Zoë", "s", "18th", "century", "mill"]


def test_related_words_share_a_stem():
    assert extract_stems("Elected, election") == {"elec"}


def test_long_stems_distinguish_more_words():
    assert extract_stems("state station") == {"stat"}
    assert extract_stems("state station", LONG_STEM_LENGTH) == {"state", "stati"}
