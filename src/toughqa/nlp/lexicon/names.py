"""Context-independent lookup of capitalized words: person names, place names and common words."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml

from toughqa.nlp.lexicon.tagger import load_tagger

Gender = Literal["male", "female"]
WordList = tuple[str, ...]


@dataclass(frozen=True)
class NameLexicon:
    """Proper names from names.yaml and Faker.

    The tuples are for sampling substitutes; the larger mappings and sets are for recognizing names.

    Attributes:
        places: Maps a place type such as "city" to place names.
        place_types: Maps a place name to its place type.
        given_names: Unambiguous given names, by gender.
        genders: Maps a given name to its gender, or to None if it is unisex.
        surnames: Unambiguous surnames.
        related_names: Maps a word to all words that refer to the same location.
        demonyms: Maps a place name to the irregular words for its people.
        nationalities: Nationality adjectives.
        religions: Religion adjectives.
        fictional_names: Names with no well-known referent.
        titles: Honorifics and job titles that precede a person's name.
        place_words: Head words of place names.
        organization_words: Head words of organization names.
        known_surnames: All surnames, including ambiguous ones.
        known_places: Further towns, counties and regions, including ambiguous ones.
    """

    places: dict[str, WordList]
    place_types: dict[str, str]
    given_names: dict[Gender, WordList]
    genders: dict[str, Gender | None]
    surnames: WordList
    related_names: dict[str, WordList]
    demonyms: dict[str, WordList]
    nationalities: WordList
    religions: WordList
    fictional_names: WordList
    titles: frozenset[str]
    place_words: frozenset[str]
    organization_words: frozenset[str]
    known_surnames: frozenset[str]
    known_places: frozenset[str]

    def is_person_name(self, word: str) -> bool:
        """Return whether `word` is a known given name or surname."""
        return word in self.genders or word in self.known_surnames


def is_common_word(word: str) -> bool:
    """Return whether `word` is also a lowercase English word: true for "Brown", false for "Denver"."""
    return not load_tagger().lexicon.get(word.lower(), "NNP").startswith(("NNP", "FW"))


@cache
def load_name_lexicon() -> NameLexicon:
    """Return the cached lexicon built from names.yaml and Faker's providers."""
    from faker.providers.address import en_GB as british_addresses
    from faker.providers.address import en_US as addresses
    from faker.providers.date_time import Provider as DateTimeProvider
    from faker.providers.geo import Provider as GeoProvider
    from faker.providers.person import en as english
    from faker.providers.person import en_US as american

    raw_lists = yaml.safe_load(files(__package__).joinpath("names.yaml").read_text(encoding="utf-8"))
    places = {place_type: _split_entries(entries) for place_type, entries in raw_lists["places"].items()}
    place_types = {
        **{country.capital: "city" for country in DateTimeProvider.countries},
        **{country.name: "country" for country in DateTimeProvider.countries},
        **dict.fromkeys(addresses.Provider.states, "state"),
        **{place_name: place_type for place_type, entries in places.items() for place_name in entries},
    }
    male_names, female_names = (
        tuple(american.Provider.first_names_male),
        tuple(american.Provider.first_names_female),
    )
    genders = _map_names_to_genders(english.Provider.first_names_male, english.Provider.first_names_female)
    # Short names and common words are usually false positives: "Winter Olympics", "Les Sylphides".
    genders = {name: gender for name, gender in genders.items() if len(name) > 3 and not is_common_word(name)}
    genders |= _map_names_to_genders(male_names, female_names)

    def filter_unambiguous_names(candidates: WordList, gender: Gender | None) -> WordList:
        """Return the `candidates` that have `gender` and are neither common words nor place names."""
        proper_names = (name for name in candidates if not is_common_word(name) and name not in place_types)
        return tuple(name for name in proper_names if genders.get(name) == gender)

    return NameLexicon(
        places=places,
        place_types=place_types,
        given_names={
            "male": filter_unambiguous_names(male_names, "male"),
            "female": filter_unambiguous_names(female_names, "female"),
        },
        genders=genders,
        surnames=filter_unambiguous_names(
            tuple(name for name in american.Provider.last_names if name[:2] != "Mc"), None
        ),
        related_names={word: group for group in map(_split_entries, raw_lists["related"]) for word in group},
        demonyms={name: _split_entries(entries) for name, entries in raw_lists["demonyms"].items()},
        nationalities=_split_entries(raw_lists["nationalities"]),
        religions=_split_entries(raw_lists["religions"]),
        fictional_names=_split_entries(raw_lists["fictional names"]),
        titles=frozenset(_split_entries(raw_lists["titles"])),
        place_words=frozenset(_split_entries(raw_lists["place words"])),
        organization_words=frozenset(_split_entries(raw_lists["organization words"])),
        known_surnames=frozenset(american.Provider.last_names),
        known_places=frozenset(
            [
                *(location[2] for location in GeoProvider.land_coords),
                *british_addresses.Provider.counties,
                *(
                    zone.rpartition("/")[2].replace("_", " ")
                    for country in DateTimeProvider.countries
                    for zone in country.timezones
                ),
            ]
        ),
    )


def list_demonym_forms(name: str) -> list[str]:
    """Return the possible words for the people of the place `name`. Most of them do not exist."""
    root = re.sub("(?:[aeoy]|ey|en|ium)$", "", name)
    suffixes = ("n", "an", "ian", "ean", "ese", "i", "ish")
    forms = [stem + suffix for stem in dict.fromkeys((name, root)) for suffix in suffixes]
    forms += load_name_lexicon().demonyms.get(name, ())
    return list(dict.fromkeys([*forms, *(f"{form}s" for form in forms)]))


@cache
def map_demonyms_to_places() -> dict[str, str]:
    """Map the words for the people of a country or a continent to its name: "Chinese" to "China"."""
    places = load_name_lexicon().places
    return {
        form: name for name in (*places["country"], *places["continent"]) for form in list_demonym_forms(name)
    }


def _split_entries(comma_separated: str) -> WordList:
    return tuple(comma_separated.split(", "))


def _map_names_to_genders(male_names: WordList, female_names: WordList) -> dict[str, Gender | None]:
    """Map each name to its gender, or to None if it is in both lists."""
    genders: dict[str, Gender | None] = dict.fromkeys(male_names, "male")
    return genders | {name: None if name in genders else "female" for name in female_names}
