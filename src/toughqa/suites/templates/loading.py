"""Suites generated from YAML templates, after CheckList (Ribeiro et al., 2020). `schema` has the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from toughqa.data.validation import KeyPath, SettingError, open_yaml_settings
from toughqa.example import Answer, Example, Kind
from toughqa.suites.generator import Generator
from toughqa.suites.suite import TEMPLATE_FAMILY
from toughqa.suites.templates.schema import (
    QuestionSettings,
    TemplateFile,
    TemplateSettings,
    WordListsSettings,
)

CHECKLIST_DIRECTORY = Path(__file__).with_name("checklist")

_BRACES = re.compile(r"\{\{|\}\}|\{(?P<slot>(?P<form>[A-Za-z_]+)(?P<number>[0-9]*))\}|(?P<unmatched>[{}])")
_KINDS_WITHOUT_SPAN: dict[str, Kind] = {"none": "none", "yes": "yes", "no": "no"}

WordForms = tuple[tuple[str, str], ...]  # the (form name, text) pairs of one word
WordList = tuple[WordForms, ...]


@dataclass(frozen=True)
class _Variant:
    """One question on one wording of a passage. `answer_span` indexes the unfilled `passage`."""

    passage: str
    question: str
    kind: Kind
    answer_span: tuple[int, int] | None
    tags: dict[str, str]


@dataclass(frozen=True)
class _Template:
    variants: list[_Variant]
    slot_numbers: dict[WordList, list[str]]  # in order of first use, which is the order of random draws

    def generate_example(self, rng: Random) -> Example:
        variant = rng.choice(self.variants)
        words_by_slot = {
            form + number: word
            for word_list, numbers in self.slot_numbers.items()
            for number, forms in zip(numbers, rng.sample(word_list, len(numbers)), strict=True)
            for form, word in forms
        }

        def fill_slots(text: str) -> str:
            return _BRACES.sub(
                lambda match: words_by_slot[match["slot"]] if match["slot"] else match[0][0], text
            )

        passage = variant.passage
        tags = {key: fill_slots(value) for key, value in variant.tags.items()}
        row = Example("", fill_slots(variant.question), fill_slots(passage), kind=variant.kind, tags=tags)
        if variant.answer_span is None:
            return row
        start, end = variant.answer_span
        return row.with_answers(Answer(fill_slots(passage[start:end]), len(fill_slots(passage[:start]))))


def load_templates(path: Path) -> Generator:
    """Load a template file. All validation happens here, so generating rows never fails.

    Args:
        path: A YAML file that matches `TemplateFile`.

    Returns:
        The generator of the file's suite.

    Raises:
        InputError: The file is unreadable or invalid. The message names the line and the key.
    """
    with open_yaml_settings(TemplateFile, path, parse_null=False) as settings:
        name = settings.name or path.stem
        if not re.fullmatch(r"[\w.-]+", name):
            raise SettingError(
                ("name",), f"{name!r} cannot name a suite; set a 'name' of letters, digits and _"
            )
        file_lists = _index_word_lists(settings.words, ("words",))
        # Redefining one form shadows the whole shared list, whose other forms would no longer agree with it.
        word_lists = {
            form: word_list
            for form, word_list in _load_shared_word_lists().items()
            if file_lists.keys().isdisjoint(dict(word_list[0]))
        } | file_lists
        templates = [
            _compile_template(template, index, word_lists)
            for index, template in enumerate(settings.templates)
        ]

    def generate_examples(_source: Example, rng: Random) -> Iterator[Example]:
        yield rng.choice(templates).generate_example(rng)

    description = settings.description or f"Templates of {path.name}."
    return Generator(name, " ".join(description.split()), TEMPLATE_FAMILY, "new", generate_examples)


@cache
def _load_shared_word_lists() -> dict[str, WordList]:
    with open_yaml_settings(WordListsSettings, CHECKLIST_DIRECTORY / "words.yaml", parse_null=False) as words:
        return _index_word_lists(words, ())


def _index_word_lists(words: WordListsSettings, key_path: KeyPath) -> dict[str, WordList]:
    """Map each form name to its list. A list of strings has one form, named after the list."""
    word_lists: dict[str, WordList] = {}
    for name, raw_entries in words.items():
        entries = [entry if isinstance(entry, dict) else {name: entry} for entry in raw_entries]
        forms = entries[0].keys()
        for index, entry in enumerate(entries):
            if entry.keys() != forms:
                raise SettingError(
                    (*key_path, name, index),
                    f"this entry's forms differ from the first's; give it just {', '.join(forms)}",
                )
        word_list = tuple(dict.fromkeys(tuple((form, entry[form]) for form in forms) for entry in entries))
        for form in forms:
            if not re.fullmatch("[A-Za-z_]+", form):
                raise SettingError((*key_path, name), f"{form!r} cannot name a slot; use only letters and _")
            if form in word_lists:
                raise SettingError((*key_path, name), f"two lists have a form named {form!r}; rename one")
            word_lists[form] = word_list
    return word_lists


def _compile_template(
    settings: TemplateSettings, template_index: int, word_lists: Mapping[str, WordList]
) -> _Template:
    key_path = ("templates", template_index)
    slot_numbers = _collect_slot_numbers(_iterate_slot_texts(settings, key_path), word_lists)
    escaped_name = (settings.name or str(template_index + 1)).replace("{", "{{").replace("}", "}}")
    variants = []
    for index, question in enumerate(settings.questions):
        question_path = (*key_path, "questions", index)
        kind = _parse_kind(question, question_path)
        tags = {"template": escaped_name, **settings.tags, **question.tags}
        for passage in settings.passage:
            span = (
                _find_answer_span(passage, question.answer, question.mention, question_path)
                if question.answer
                else None
            )
            variants.append(_Variant(passage, question.question, kind, span, tags))
    return _Template(variants, slot_numbers)


def _iterate_slot_texts(settings: TemplateSettings, key_path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Yield each text that may have slots, with its key path. Changing the order changes generated rows."""
    for index, passage in enumerate(settings.passage):
        yield (*key_path, "passage", index), passage
    for index, question in enumerate(settings.questions):
        question_path = (*key_path, "questions", index)
        yield (*question_path, "question"), question.question
        yield from (((*key_path, "tags", key), tag) for key, tag in settings.tags.items())
        yield from (((*question_path, "tags", key), tag) for key, tag in question.tags.items())


def _collect_slot_numbers(
    texts: Iterator[tuple[KeyPath, str]], word_lists: Mapping[str, WordList]
) -> dict[WordList, list[str]]:
    """Validate the slots of `texts`, and return the distinct slot numbers of each word list in use."""
    slot_numbers: dict[WordList, list[str]] = {}
    for key_path, text in texts:
        for match in _BRACES.finditer(text):
            if match["unmatched"]:
                raise SettingError(
                    key_path, "a slot is a bare name, as in {name1}; write {{ or }} for a literal brace"
                )
            if not match["slot"]:
                continue
            if (word_list := word_lists.get(match["form"])) is None:
                raise SettingError(
                    key_path,
                    f"no list fills {match[0]}; add one under 'words', or use {', '.join(word_lists)}",
                )
            numbers = slot_numbers.setdefault(word_list, [])
            if match["number"] not in numbers:
                numbers.append(match["number"])
            if len(numbers) > len(word_list):
                raise SettingError(
                    key_path, f"the list has too few distinct entries for {match[0]}; add more"
                )
    return slot_numbers


def _parse_kind(question: QuestionSettings, key_path: KeyPath) -> Kind:
    if question.kind == "span" and question.answer:
        return "span"
    if question.kind not in _KINDS_WITHOUT_SPAN or question.answer:
        raise SettingError(
            key_path, "a question has either an 'answer' or a 'kind' of none, yes or no; give just one"
        )
    return _KINDS_WITHOUT_SPAN[question.kind]


def _find_answer_span(
    passage: str, answer: str, mention: str | None, question_path: KeyPath
) -> tuple[int, int]:
    """Match only whole words and whole slots, so the answer `name` does not match inside `{name}`."""
    offsets_inside_slots = {
        offset for match in _BRACES.finditer(passage) for offset in range(match.start() + 1, match.end())
    }
    boundary = r"(?!(?<=\w)\w)"
    matches = re.finditer(boundary + re.escape(answer) + boundary, passage)
    spans = [match.span() for match in matches if offsets_inside_slots.isdisjoint(match.span())]
    if not spans:
        raise SettingError(
            (*question_path, "answer"), f"the answer {answer!r} is not in the passage; copy it verbatim"
        )
    if mention is None:
        if len(spans) > 1:
            raise SettingError(
                (*question_path, "answer"),
                f"the answer is in the passage {len(spans)} times; select one, as in 'mention: 2'",
            )
        return spans[0]
    spans_by_mention = {str(number): span for number, span in enumerate(spans, 1)}
    if mention not in spans_by_mention:
        raise SettingError(
            (*question_path, "mention"),
            f"there is no mention {mention!r}; use a number from 1 to {len(spans)}",
        )
    return spans_by_mention[mention]


CHECKLIST_GENERATORS = [
    replace(load_templates(path), needs_english=True)
    for path in sorted(CHECKLIST_DIRECTORY.glob("checklist_*.yaml"))
]
