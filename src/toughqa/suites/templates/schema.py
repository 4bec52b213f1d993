"""The schema of a YAML template file."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Discriminator, Tag

from toughqa.data.validation import NonEmptyText, NonEmptyTuple

TextMapping = dict[NonEmptyText, NonEmptyText]
# The discriminator limits errors to the applicable member. No valid form name equals a tag.
WordEntry = Annotated[
    Annotated[NonEmptyText, Tag("<word>")] | Annotated[TextMapping, Tag("<forms>")],
    Discriminator(lambda entry: "<forms>" if isinstance(entry, dict) else "<word>"),
]
WordListsSettings = dict[NonEmptyText, NonEmptyTuple[WordEntry]]


def _wrap_in_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class QuestionSettings:
    """A question with either an `answer` or a `kind` of none, yes or no.

    `answer` is a substring of the unfilled passage. If it occurs several times, `mention` is the 1-based
    number of the occurrence that supports it.
    """

    question: NonEmptyText
    answer: NonEmptyText | None = None
    mention: NonEmptyText | None = None
    kind: NonEmptyText = "span"
    tags: TextMapping = field(default_factory=dict)


@dataclass(frozen=True)
class TemplateSettings:
    """Wordings of a passage, and questions on it. Slots with different numbers get different list entries."""

    passage: Annotated[NonEmptyTuple[NonEmptyText], BeforeValidator(_wrap_in_list)]
    questions: NonEmptyTuple[QuestionSettings]
    name: NonEmptyText | None = None
    tags: TextMapping = field(default_factory=dict)


@dataclass(frozen=True)
class TemplateFile:
    """The content of a template file, for example:

    name: deliveries                  # optional: defaults to the file's stem
    description: Who sent what.       # optional
    words:                            # optional: adds to the lists in checklist/words.yaml
      parcel: [book, lamp, kettle]
      verb:                           # forms that are sampled together
        - {send: send, sent: sent}
        - {send: post, sent: posted}
    templates:
      - name: receiver
        passage: "{name1} {sent} a {parcel} to {name2}."     # or a list of wordings to sample from
        questions:                                           # one is sampled
          - {question: "Who did {name1} {send} a {parcel} to?", answer: "{name2}", tags: {role: receiver}}
          - {question: "When was the {parcel} {sent}?", kind: none}
    """

    templates: NonEmptyTuple[TemplateSettings]
    name: NonEmptyText | None = None
    description: NonEmptyText | None = None
    words: WordListsSettings = field(default_factory=dict)
