"""The replacements that exchange the names of two people, in each form that the passage may use."""

from toughqa.example import Example
from toughqa.nlp.analysis.referents import find_full_name, find_referents
from toughqa.nlp.generation.renaming import GENDERED_PRONOUN, is_renamable
from toughqa.nlp.lexicon.names import load_name_lexicon


def pair_person_names(answer: str, candidate: str, example: Example) -> dict[str, str]:
    """Map the forms of the names `answer` and `candidate` to each other, or return `{}` if that is unsafe."""
    names = [find_full_name(name, find_referents(example)) for name in (answer, candidate)]
    short_name, long_name = sorted((name.split() for name in names), key=len)
    genders = {load_name_lexicon().genders.get(words[0]) for words in (short_name, long_name)}
    contradicts_pronouns = genders >= {"male", "female"} and GENDERED_PRONOUN.search(example.context)
    if contradicts_pronouns or not set(short_name).isdisjoint(long_name):
        return {}
    if not all(is_renamable(words[0], example) for words in (short_name, long_name)):
        return _pair_surnames(short_name, long_name, example)
    # A one-word name replaces every form of the other, and takes its full name in return.
    pairs = [(short_name[0], long_name[0]), (short_name[-1], long_name[-1])]
    # An edit of a full name would break an answer that is the surname alone, so it is made only if needed.
    if not len(short_name) == len(long_name) == 2:
        pairs.append((" ".join(short_name), " ".join(long_name)))
    return dict(pairs) | {long_form: short_form for short_form, long_form in pairs}


def _pair_surnames(first: list[str], second: list[str], example: Example) -> dict[str, str]:
    """Map the full names and the surnames to each other, if neither given name is written alone."""
    text = f"{example.context} {example.question}"
    for words in (first, second):
        if len(words) == 1 or text.count(words[0]) > text.count(" ".join(words)):
            return {}
    pairs = [(first[-1], second[-1]), (" ".join(first), " ".join(second))]
    return dict(pairs) | {new: old for old, new in pairs}
