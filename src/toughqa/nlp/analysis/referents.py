"""Classification of the names that `find_mentions` leaves untyped, by their usage in a whole passage.

It has higher recall and lower precision than `find_mentions`, which suits edits whose label does not
depend on the type, such as a consistent renaming.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache

from toughqa.example import Example
from toughqa.nlp.analysis.entities import (
    NAME_PARTICLES,
    PLACE_QUESTION_PATTERN,
    EntityType,
    Mention,
    find_answer_mention,
    find_mentions,
)
from toughqa.nlp.lexicon.names import is_common_word, load_name_lexicon

PLACE_KIND_QUESTION = re.compile(
    r"(?i)\b(?:what|which) (?:(?!d(?:o|oes|id) )[\w.]+ ){0,2}?(city|cities|town|village|countr(?:y|ies)"
    r"|nation|state|province|continent|region|area|district|county|neighbou?rhood|suburb|island|river|lake"
    r"|mountain|valley|street|road|park|territory|colony|borough|port|sea|place|location)s?\b(?!')"
)
_CUE_LENGTH = 200  # characters after a name
_NAME_SUFFIX = re.compile(r" (?:[IVX]+|Jr|Sr)$")
_PERSON_PREFIX = re.compile(
    r"\b(?:sa(?:id|ys)|(?:spokes|chair|congress)(?:wo)?man|son|daughter|wife|husband|father|mother|brother"
    r"|sister|friend|actor|actress|singer|writer|author|poet|director|producer|leader|coach|attorney|lawyer"
    r"|president|emperor|king|philosopher|historian|composer|architect|\w{4,}ist|\w+-year-old),? $"
)
_PERSON_SUFFIX = re.compile(
    r",? (?:who|whom|himself|herself)\b|, [0-9]{2},|(?: \w+ly| also| later| had| has)? (?:said|says|told"
    r"|tells|asks|wrote|writes|died|dies|married|believe[ds]|argue[ds]|was born)\b"
    r"|(?:['’]s)?(?: (?!where|when|which)[a-z]+){1,6} (?:he|his|she|her)\b"
    r"| ?['’]s (?:death|life|father|mother|wife|husband|son|daughter|family|career|reign|writings)\b"
)
_SUBJECT_SUFFIX = re.compile(r"(?:['’]s| \w+ed| was| had| has)\b.*?\b(?i:he|his|him|she|her)\b")
_PLACE_PREFIX = re.compile(
    r"\b(?:[Ii]n|near|(?:north|south|east|west)(?:ern| of)|(?:city|town|village|island|province|state) of) $"
)
_ARTICLE_PREFIX = re.compile(r"\b(?:[Tt]he|[Aa]n?) $")
_PHRASE_END = re.compile(
    r" ?[,.;()]| (?:\w+ed|as|during|after|since|but|are|were|has"
    r"|and|or|in|on|at|to|for|by|with|where|was|is|province|district)\b"
)
_ADJECTIVE_OR_DOCTRINE = re.compile(r"(?:[ci]an|ese|ic|ish|is[mt]|ity)s?$")
_PERSON_QUESTION = re.compile(r"(?i)\bwho(?:m|se)?\b")


def find_referents(example: Example) -> tuple[Mention, ...]:
    """Return the mentions in the passage of `example`, with more of its names typed as people and places.

    A person's mention excludes any job title and regnal number.
    """
    answer = find_answer_mention(example.question, example.context, example.answers[0])
    if answer and any(
        pattern.search(example.question) for pattern in (PLACE_QUESTION_PATTERN, PLACE_KIND_QUESTION)
    ):
        return _classify_names(example.context, answer.text, "place")
    if answer and _PERSON_QUESTION.search(example.question):
        return _classify_names(example.context, answer.text, "person")
    return _classify_names(example.context, "", "name")


def find_full_name(name: str, referents: tuple[Mention, ...]) -> str:
    """Return the longest person name in `referents` that starts or ends with `name`, or `name` itself."""
    full_names = (
        m.text
        for m in referents
        if m.type == "person" and (m.text.endswith(f" {name}") or m.text.startswith(f"{name} "))
    )
    return max(full_names, key=len, default=name)


def extract_proper_part(name: str) -> str | None:
    """Return the distinctive words of `name`, such as "Tyne" of "River Tyne", or None if it has none."""
    lexicon = load_name_lexicon()
    if name in lexicon.place_types:
        return name
    proper_part = " ".join(w for w in name.split() if w not in lexicon.place_words and not is_common_word(w))
    is_simple_name = len(proper_part) >= 4 and proper_part.istitle() and "." not in proper_part
    return proper_part if is_simple_name and proper_part in name and not is_group_name(proper_part) else None


@lru_cache(maxsize=1024)
def _classify_names(text: str, answer_name: str, answer_type: EntityType) -> tuple[Mention, ...]:
    """Type the names in `text`. The question suggests that `answer_name` has `answer_type`."""
    mentions = find_mentions(text)
    cues_by_name: defaultdict[str, set[str]] = defaultdict(set, {answer_name: {answer_type}})
    for mention in mentions:
        if mention.type in ("name", "person"):
            cues_by_name[mention.text] |= _list_cues(mention, text)
    name_counts = Counter(mention.text for mention in mentions)
    person_names = {
        person.text
        for mention in mentions
        if mention.type in ("name", "person")
        and (person := _trim_person_name(mention))
        and _is_person(person, mention, cues_by_name[mention.text], name_counts)
    }
    person_names |= {name.split()[index] for name in person_names for index in (0, -1)}

    def classify_mention(mention: Mention) -> Mention:
        if mention.type not in ("name", "person"):
            return mention
        if (person := _trim_person_name(mention)) and person.text in person_names:
            return person
        is_place = "place" in cues_by_name[mention.text] and extract_proper_part(mention.text) == mention.text
        return replace(mention, type="place" if is_place else "name")

    return tuple(map(classify_mention, mentions))


def _list_cues(mention: Mention, text: str) -> set[str]:
    """Return what the words around `mention` suggest: "person", "subject", "place" or "article"."""
    lexicon, before = load_name_lexicon(), text[max(0, mention.start - 25) : mention.start]
    after = text[mention.end : mention.end + _CUE_LENGTH]
    container = re.match(r" ?, ((?:[A-Z]\w+ )?[A-Z]\w+)(?! [A-Z])", after)
    if (
        (_PLACE_PREFIX.search(before) and _PHRASE_END.match(after))
        or (mention.text in lexicon.known_places and not lexicon.is_person_name(mention.text))
        or (container and lexicon.place_types.get(container[1]) in ("country", "state", "province"))
    ):
        return {"place"}
    if before.endswith((" of ", " in ")):  # a later cue may belong to an earlier noun: "Ivan of Tver, who"
        return set()
    if _ARTICLE_PREFIX.search(before):
        return {"article"}
    if _PERSON_PREFIX.search(before) or _PERSON_SUFFIX.match(after):
        return {"person"}
    return {"subject"} if _SUBJECT_SUFFIX.match(after) else set()


def _trim_person_name(mention: Mention) -> Mention | None:
    """Return the end of `mention` that can be a person's name: "Ada Novak" of "Coach Ada Novak II"."""
    lexicon, text = load_name_lexicon(), _NAME_SUFFIX.sub("", mention.text)
    name_words: list[str] = []
    for word in reversed(text.split(" ")):
        is_name_word = not is_common_word(word) or lexicon.is_person_name(word) or word in NAME_PARTICLES
        is_initial = name_words and re.fullmatch(r"[A-Z]\.", word)
        if not is_initial and (
            not is_name_word or word.isupper() or word.rstrip(".") in lexicon.titles or is_group_name(word)
        ):
            break
        name_words.insert(0, word)
    name = " ".join(name_words)
    if (
        not 1 <= len(name_words) <= 4
        or " of " in text
        or (name in lexicon.place_types and mention.type != "person")
    ):
        return None
    if name_words[-1] in lexicon.place_words and mention.type != "person":
        return None
    end = mention.start + len(text)
    return Mention(name, end - len(name), end, "person")


def _is_person(person: Mention, mention: Mention, cues: set[str], name_counts: Counter[str]) -> bool:
    lexicon, words = load_name_lexicon(), person.text.split()
    has_title, has_cue = person.start > mention.start, bool(cues & {"person", "subject"})
    if ("place" in cues and "person" not in cues) or ("article" in cues and not has_title):
        return False
    if mention.type == "person":
        return True
    if len(words) > 1:
        return has_cue or words[0] in lexicon.genders or words[-1] in name_counts
    if "article" in cues or (is_common_word(person.text) and person.text not in lexicon.genders):
        return False
    if lexicon.is_person_name(person.text):
        return has_cue or name_counts[person.text] > 1
    return has_cue and not re.search("[^siu]s$", person.text)  # a plural: "Mennonites"


def is_group_name(word: str) -> bool:
    """Return whether `word` names a nation's people, a religion or a language."""
    lexicon = load_name_lexicon()
    return word.removesuffix("s") in (*lexicon.nationalities, *lexicon.religions) or bool(
        _ADJECTIVE_OR_DOCTRINE.search(word) and not lexicon.is_person_name(word)
    )
