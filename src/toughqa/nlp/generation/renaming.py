"""Consistent replacement of an entity in an example, and checks that no mention of it would be missed."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from toughqa.example import Edit, Example, apply_edits
from toughqa.nlp.analysis.common_nouns import is_used_as_common_noun
from toughqa.nlp.analysis.entities import Mention, find_mentions
from toughqa.nlp.analysis.evidence import join_question_and_evidence
from toughqa.nlp.analysis.words import tag_words
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import Gender, is_common_word, list_demonym_forms, load_name_lexicon
from toughqa.nlp.lexicon.tokens import STEM_LENGTH, split_words, stem_word

# If a question matches, its answer depends on the form of the name or number, not on the referent.
_METALINGUISTIC_PATTERN = re.compile(
    r"(?i)\b(?:mean(?:s|t|ing)?|spel\w+|translat\w+|abbreviat\w+|stands? for"
    r"|letters?|initials|derive\w*|named (?:after|for)|nickname\w*|pronounc\w+|etymolog\w+|word)\b"
)
_PLACE_NAME_PREFIX = "(?:New|Nova|Old|Great|Little|San|Santa|Saint|St[.]?|Los|Las|La|Le|El)"
GENDERED_PRONOUN = re.compile(r"(?i)\b(?:(?P<male>he|him|his)|(?P<female>she|her))\b")


def rename_entities(example: Example, replacements: Mapping[str, str]) -> Example | None:
    """Replace entity mentions in the passage and the question, in any letter case.

    Args:
        example: The example to edit.
        replacements: The new text for each old text.

    Returns:
        The edited example, or None if the question is about the wording itself.
    """
    if _METALINGUISTIC_PATTERN.search(example.question):
        return None
    return example.edit(*_build_replacement_edits(example.context, replacements)).with_question(
        replace_phrases(example.question, replacements)
    )


def replace_phrases(text: str, replacements: Mapping[str, str]) -> str:
    """Apply `replacements` to `text`, preserving each match's letter case and correcting "a" or "an"."""
    return apply_edits(text, _build_replacement_edits(text, replacements))


def has_changed_answer(row: Example, source: Example) -> bool:
    """Return whether no answer of `source` is also an answer of `row`."""
    return {answer.text for answer in row.answers}.isdisjoint(answer.text for answer in source.answers)


def find_occurrences(text: str, *phrases: str) -> list[re.Match[str]]:
    """Return the whole-word, case-insensitive matches of `phrases` in `text`, preferring longer phrases."""
    lowercase_text = text.lower()
    # Compiling a pattern costs more than this search.
    if not (present_phrases := [phrase for phrase in phrases if phrase.lower() in lowercase_text]):
        return []
    alternation = "|".join(map(re.escape, sorted(present_phrases, key=len, reverse=True)))
    return list(re.finditer(rf"(?i)(?<!\w)(?<![0-9][.,])(?:{alternation})(?!\w|[.,][0-9])", text))


def is_renamable(name: str, example: Example, replaced_variants: Iterable[str] = ()) -> bool:
    """Return whether replacing each occurrence of `name` in `example` renames it, and changes nothing else.

    A variant in the question or in an answer, such as a misspelling or "Lutheran", would be missed,
    unless it is one of `replaced_variants`.
    """
    if len(name) < 3 or is_abbreviated(name, example) or _has_other_sense(name, example):
        return False
    text = " ".join([example.question, *(answer.text for answer in example.answers)]).lower()
    name_words = split_words(name.lower())
    known_forms = {*name_words, *(form.lower() for form in replaced_variants)}
    other_words = [word for word in split_words(text) if word not in known_forms and len(word) > 2]
    rare_words = [word for word in other_words if not is_common_word(word)]
    return not any(
        get_close_matches(part, rare_words, cutoff=0.75)
        or any(word.startswith(stem_word(part, max(STEM_LENGTH, len(part) - 2))) for word in rare_words)
        for part in name_words
    )


def is_renamable_person(name: str, example: Example) -> bool:
    """Return whether the last word of the full `name` is a surname that can be replaced in `example`."""
    surname = name.split()[-1]
    if is_abbreviated(name, example) or is_used_as_common_noun(surname, example):
        return False
    return is_renamable(surname, example)


def is_renamable_place(name: str, example: Example) -> bool:
    """Return whether the place `name` has no alias in the question or the evidence of `example`.

    "Warsaw Pact" is renamed with "Warsaw", but "New England" is another place than "England".
    Outside the question and the evidence, such a name cannot affect the answer.
    """
    lexicon, text = load_name_lexicon(), join_question_and_evidence(example)
    demonyms = list_demonyms(name, example)
    if lexicon.place_types.get(name) == "country with article" or not is_renamable(name, example, demonyms):
        return False
    if any(
        re.search(rf"\b{_PLACE_NAME_PREFIX} $", text[max(0, m.start() - 8) : m.start()])
        for m in find_occurrences(text, name)
    ):
        return False
    aliases = set(lexicon.related_names.get(name, ())) - {name, *demonyms}
    return not find_occurrences(text, *sorted(aliases))


def list_demonyms(name: str, example: Example) -> list[str]:
    """Return the words in `example` for the people of the place `name`: "Chinese", "Iraqis", "French"."""
    forms = list_demonym_forms(name)
    matches = find_occurrences(f"{example.context} {example.question}", *forms)
    found_forms = {match[0].lower() for match in matches if match[0][0].isupper() or len(match[0]) > 5}
    return [form for form in forms if form.lower() in found_forms and form != name]


def infer_gender(name: str, example: Example) -> Gender | None:
    """Return the gender of the given name in `name`, or None if it is unknown or all pronouns differ."""
    gender = load_name_lexicon().genders.get(name.split()[0])
    text = f"{example.context.partition(name)[2]} {example.question}"
    pronoun_genders = {match.lastgroup for match in GENDERED_PRONOUN.finditer(text)}
    return gender if not pronoun_genders or gender in pronoun_genders else None


def is_in_coordinated_list(mention: Mention, example: Example) -> bool:
    """Return whether `mention`, in the first answer of `example`, is one of several coordinated names.

    The question may then select it by world knowledge: "which Caribbean nation".
    """
    context, answer = example.context, example.answers[0]
    text_before = context[max(0, mention.start - 40) : mention.start] if mention.start <= answer.start else ""
    text_after = context[mention.end : mention.end + 40] if answer.end <= mention.end + 1 else ""
    return bool(
        re.search(r"[A-Z]\w+(?:,? (?:and|or)|, [A-Z][\w ]+,) $", text_before)
        or re.match(r"(?:, [A-Z][\w ]+)?,? (?:and|or) [A-Z]|, [A-Z][\w ]+, [A-Z]", text_after)
    )


def has_stated_location(name: str, example: Example) -> bool:
    """Return whether `example` states the location of `name`, which another real place would contradict."""
    lexicon, name_pattern = load_name_lexicon(), re.escape(name)
    containment = r"(?:,| \w+ in| in) "
    address_pattern = (
        rf"\b(?:in|at|of|from|to|near) "
        rf"(?:(?:the )?(?:[A-Z]\w+ )?[A-Z]\w+{containment}{name_pattern}|{name_pattern}, [A-Z])"
    )
    capitalized_words = re.findall(r"[A-Z][\w.]+", example.question.replace(name, ""))
    candidates = [
        *capitalized_words,
        *(mention.text for mention in find_mentions(example.question) if mention.text != name),
    ]
    if any(
        candidate in lexicon.place_types or candidate in lexicon.nationalities for candidate in candidates
    ):
        return True
    return bool(re.search(address_pattern, example.context))


def _build_replacement_edits(text: str, replacements: Mapping[str, str]) -> list[Edit]:
    edits, replacement_by_key = [], {old.casefold(): new for old, new in replacements.items()}
    for match in find_occurrences(text, *replacements):
        if not (replacement := replacement_by_key.get(match[0].casefold())):
            continue
        if match[0] not in replacements:
            replacement = _copy_letter_case(match[0], replacement)
        edits.append(Edit(*match.span(), replacement))
        start, end = match.span()
        if match[0].endswith("s") and not replacement.endswith("s") and text[end : end + 2] in ("' ", "’ "):
            edits.append(Edit(end + 1, end + 1, "s"))
        if article_match := re.compile(r"\b([Aa])n? $").search(text, max(0, start - 3), start):
            edits.append(
                Edit(
                    article_match.start(),
                    start - 1,
                    article_match[1] + select_indefinite_article(replacement)[1:],
                )
            )
    return edits


def _copy_letter_case(original: str, replacement: str) -> str:
    if original.isupper():
        return replacement.upper()
    return replacement.lower() if original.islower() else replacement[0].upper() + replacement[1:]


def _has_other_sense(name: str, example: Example) -> bool:
    """Return whether `example` also uses `name` as a common word: "brown", "White House"."""
    if not is_common_word(name):
        return False
    name_ends = {mention.end for mention in find_mentions(example.context)}
    lexicon = load_name_lexicon()
    for match in find_occurrences(example.context, name):
        is_given_name = name in lexicon.genders and re.match(" [A-Z]", example.context[match.end() :][:2])
        if match[0].islower() or not (
            match.end() in name_ends or is_given_name or name in lexicon.place_types
        ):
            return True
    # A question without capitals may have the name in lowercase, but not as a verb: "who will win".
    has_capitals = not example.question[1:].islower()
    return any(
        match[0].islower() and (has_capitals or not tag_words(match[0])[0].tag.startswith("NN"))
        for match in find_occurrences(example.question, name)
    )


def is_abbreviated(name: str, example: Example) -> bool:
    """Return whether `example` contains the initials of `name`, such as "BA" or "F.D.R." """
    initials = [part[0] for part in name.split() if part[0].isupper()]
    if len(initials) < 2:
        return False
    initialism_pattern = rf"\b{initials[0]}\.?(?:[A-Z]\.?)?{initials[-1]}\b"
    return bool(re.search(initialism_pattern, f"{example.context} {example.question}"))
