"""Random substitutes of the same entity type and format: "$3.1 million" for "$2.4 million"."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from string import ascii_uppercase

from toughqa.nlp.analysis.entities import NUMERIC_TYPES, EntityType
from toughqa.nlp.lexicon.indefinite_article import select_indefinite_article
from toughqa.nlp.lexicon.names import Gender, is_common_word, load_name_lexicon
from toughqa.nlp.lexicon.numbers import (
    DIGITS,
    LATEST_YEAR,
    MONTHS,
    SMALL_NUMBER_WORDS,
    TEENS,
    TENS,
    WEEKDAYS,
    YEAR,
    format_ordinal,
)

_MAX_ATTEMPTS = 30
_NUMBER_OR_WORD_PATTERN = re.compile(rf"{DIGITS}|[^\W\d]+")
_NAME_SUFFIX_PATTERN = re.compile(r"[IVX]+|Jr\.?|Sr\.?")


def generate_substitute(
    text: str, entity_type: EntityType, rng: Random, avoid: Iterable[str] = ()
) -> str | None:
    """Generate a substitute of the same entity type and format as a mention.

    A new name takes the same indefinite article as `text`.

    Args:
        text: The text of the mention.
        entity_type: The type of the mention.
        rng: The random number generator.
        avoid: Texts that must not contain the substitute, its new words, or a related word for its place.

    Returns:
        The substitute, or None if no attempt produces a valid one.
    """
    excluded_text = "\n".join([text, *avoid]).lower()
    article = select_indefinite_article(text)
    for _ in range(_MAX_ATTEMPTS):
        candidate = _GENERATORS_BY_ENTITY_TYPE[entity_type](text, rng)
        new_words = [word for word in candidate.split() if word not in text.split()]
        phrases = [candidate] if entity_type == "date" else [candidate, *new_words]
        phrases += load_name_lexicon().related_names.get(candidate, ())
        has_same_article = entity_type in NUMERIC_TYPES or select_indefinite_article(candidate) == article
        if has_same_article and not any(
            _has_whole_word_match(phrase.lower(), excluded_text) for phrase in phrases
        ):
            return candidate
    return None


def generate_fictional_name(text: str, rng: Random, avoid: Iterable[str] = ()) -> str | None:
    """Draw a fictional name, which world knowledge cannot contradict.

    Args:
        text: The name to replace; the result takes the same indefinite article.
        rng: The random number generator.
        avoid: Texts that must not contain the result.

    Returns:
        The name, or None if every candidate is excluded.
    """
    excluded_text = "\n".join([text, *avoid])
    article = select_indefinite_article(text)
    candidates = [
        name
        for name in load_name_lexicon().fictional_names
        if name not in excluded_text and select_indefinite_article(name) == article
    ]
    return rng.choice(candidates) if candidates else None


def generate_surname(text: str, rng: Random, avoid: Iterable[str] = ()) -> str | None:
    """Draw with `rng` a surname to replace `text` that no text in `avoid` contains, or return None."""
    excluded_text = "\n".join([text, *avoid]).lower()
    candidates = (rng.choice(load_name_lexicon().surnames) for _ in range(_MAX_ATTEMPTS))
    return next((name for name in candidates if name.lower() not in excluded_text), None)


def derive_demonym(place_name: str, template: str) -> str:
    """Return a demonym of the fictional `place_name` that inflects like the demonym `template`."""
    root = place_name.rstrip("aey")
    if template.endswith(("ese", "sh", "ch", "ss")):  # these are also plurals: "the French"
        return f"{root}ese"
    return f"{root}ians" if template.endswith("s") else f"{root}ian"


def draw_given_name(gender: Gender | None, rng: Random) -> str:
    """Return a given name of `gender`, or of a random gender if it is None, drawn with `rng`."""
    return rng.choice(load_name_lexicon().given_names[gender or rng.choice(("male", "female"))])


def _has_whole_word_match(phrase: str, text: str) -> bool:
    return phrase in text and bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text))


def _generate_person_name(text: str, rng: Random) -> str:
    lexicon = load_name_lexicon()
    first_part, *other_parts = text.split() or [""]
    given_name, surname = draw_given_name(lexicon.genders.get(first_part), rng), rng.choice(lexicon.surnames)
    if given_name == first_part:
        return text
    if not other_parts:
        return given_name if lexicon.genders.get(first_part) else surname
    return f"{given_name} {other_parts[0] if _NAME_SUFFIX_PATTERN.fullmatch(other_parts[0]) else surname}"


def _generate_proper_name(text: str, rng: Random) -> str:
    """Draw from the lexicon list that has `text`, or replace its most distinctive word: "Fenwick River"."""
    lexicon = load_name_lexicon()
    if text in lexicon.place_types:
        return rng.choice(lexicon.places[lexicon.place_types[text]])
    for group in (lexicon.nationalities, lexicon.religions):
        if text in group:
            return rng.choice(group)
        if text.endswith("s") and text[:-1] in group:
            return rng.choice([name for name in group if name.endswith(("an", "ist"))]) + "s"
    if text.isupper() and " " not in text:
        return re.sub("[A-Z]", lambda _: rng.choice(ascii_uppercase), text)
    capitalized_words = [word for word in re.finditer(r"[^\W\d][\w'’-]+", text) if word[0][0].isupper()]
    if not capitalized_words:
        return text
    generic_words = lexicon.place_words | lexicon.organization_words | lexicon.titles | {"The"}
    word = min(capitalized_words, key=lambda word: (word[0] in generic_words, is_common_word(word[0])))
    if word[0] != text and (word[0] in lexicon.place_types or word[0] in lexicon.nationalities):
        replacement = _generate_proper_name(word[0], rng)
    else:
        replacement = rng.choice(lexicon.fictional_names)
        replacement += "s" if text.endswith(word[0]) and re.search("[^aeious]s$", word[0]) else ""
    return text[: word.start()] + replacement + text[word.end() :]


def _generate_number(text: str, rng: Random) -> str:
    """Change the value in `text`, and preserve its currency, scale word and precision."""
    match = _NUMBER_OR_WORD_PATTERN.search(text)
    if not match:
        return text
    if re.fullmatch(DIGITS, match[0]):
        replacement = _perturb_numeral(
            match[0], rng, upper_bound=100 if re.search("%|per ?cent", text) else None
        )
    else:
        replacement = _draw_from_same_group(
            match[0], (SMALL_NUMBER_WORDS[:8] if " " in text else SMALL_NUMBER_WORDS, TEENS, TENS), rng
        )
    return text[: match.start()] + replacement + text[match.end() :]


def _perturb_numeral(text: str, rng: Random, upper_bound: int | None) -> str:
    decimal_count = len(text.partition(".")[2])
    digits = re.sub("[.,]", "", text)
    trailing_zero_count = 0 if decimal_count or int(digits) < 20 else len(digits) - len(digits.rstrip("0"))
    significand = int(digits) // 10**trailing_zero_count
    max_delta = max(3, significand // 3)
    value = (
        rng.randint(max(2, significand - max_delta), significand + max_delta)
        * 10**trailing_zero_count
        / 10**decimal_count
    )
    if upper_bound and value >= upper_bound >= int(digits) / 10**decimal_count:
        return text
    return f"{value:{',' if ',' in text else ''}.{decimal_count}f}"


def _generate_year(text: str, rng: Random) -> str:
    def shift_year(year_match: re.Match[str]) -> str:
        offsets = [
            offset
            for offset in range(-12, 13)
            if 0 < int(year_match[0]) + offset <= max(int(year_match[0]), LATEST_YEAR)
        ]
        return str(int(year_match[0]) + rng.choice(offsets))

    return re.sub("[0-9]{1,4}", shift_year, text, count=1)


def _generate_date(text: str, rng: Random) -> str:
    if re.fullmatch(f"{YEAR}['’]?s", text):
        step = 100 if text[2:4] == "00" and text[:4] != "2000" else 10
        return f"{int(text[:4]) - step * rng.randint(1, 4)}{text[4:]}"

    def replace_date_component(match: re.Match[str]) -> str:
        if match["year"]:
            return _generate_year(match[0], rng)
        if match["day"]:
            day = rng.randint(2, 20 if "century" in text.lower() else 28)
            return str(day) if match[0].isdigit() else format_ordinal(day)
        return _draw_from_same_group(match[0], (MONTHS, WEEKDAYS), rng)

    return re.sub(
        rf"(?P<year>{YEAR})|(?P<day>[0-9]{{1,2}})(?:st|nd|rd|th)?|[A-Za-z]+", replace_date_component, text
    )


def _draw_from_same_group(word: str, groups: Iterable[Sequence[str]], rng: Random) -> str:
    """Draw another word from the group of `word`, with the same case; return `word` if it is in no group."""
    for group in groups:
        alternatives = [other.lower() for other in group if other.lower() != word.lower()]
        if len(alternatives) < len(group):
            return rng.choice(alternatives).capitalize() if word[0].isupper() else rng.choice(alternatives)
    return word


_GENERATORS_BY_ENTITY_TYPE: dict[EntityType, Callable[[str, Random], str]] = {
    "person": _generate_person_name,
    "place": _generate_proper_name,
    "organisation": _generate_proper_name,
    "name": _generate_proper_name,
    "number": _generate_number,
    "year": _generate_year,
    "date": _generate_date,
}
