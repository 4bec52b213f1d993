"""Suites whose rows are listed in YAML, each as a change to the example with a given id."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from toughqa.data.answer_search import locate_answer
from toughqa.data.validation import NonEmptyTuple, SettingError, open_yaml_settings
from toughqa.example import NOT_IN_PASSAGE, Edit, Example
from toughqa.suites.suite import ORIGINAL, Suite, SuiteCard


@dataclass(frozen=True)
class CuratedRow:
    """A change to the example `source_id`, or without that to every example of original.yaml."""

    source_id: str | None = None
    question: str | None = None
    answers: tuple[str, ...] = ()
    kind: Literal["none", "yes", "no"] | None = None
    replace: dict[str, str] = field(default_factory=dict)
    append: str | None = None

    def apply_to(self, example: Example) -> Example:
        """Apply this row's changes.

        Args:
            example: The source example.

        Returns:
            The changed example.

        Raises:
            ValueError: A text to replace does not occur exactly once, or an answer is not in the passage.
        """
        if self.kind or self.answers:
            example = example.with_kind(self.kind or "none")
        for old_text, new_text in self.replace.items():
            if example.context.count(old_text) != 1:
                raise ValueError(f"{old_text!r} is not in the passage exactly once")
            start = example.context.index(old_text)
            example = example.edit(Edit(start, start + len(old_text), new_text))
        if self.append:
            example = example.append(self.append)
        if self.answers:
            example = example.with_answers(*(locate_answer(text, example.context) for text in self.answers))
            if unlocated := [answer for answer in example.answers if answer.start == NOT_IN_PASSAGE]:
                raise ValueError(f"the answer {unlocated[0].text!r} is not in the passage")
        return example.with_question(self.question or example.question)


@dataclass(frozen=True)
class CuratedFile:
    """The content of a curated suite's file. `counterpart` is the stem of another such file."""

    description: str
    rows: NonEmptyTuple[CuratedRow]
    counterpart: str | None = None


def load_curated_suites(directory: Path, pool: Sequence[Example]) -> list[Suite]:
    """Load one suite per YAML file, named `curated_` and the file's stem.

    Args:
        directory: The directory of the files, which must include original.yaml.
        pool: The examples that the rows refer to by id.

    Returns:
        The original suite, then the others in name order.

    Raises:
        InputError: A file is unreadable or invalid, or a row does not apply to its source.
    """
    examples_by_id = {example.id: example for example in pool}
    with open_yaml_settings(CuratedFile, directory / f"{ORIGINAL}.yaml") as original:
        original_ids = [row.source_id for row in original.rows]
    suites = []
    for path in sorted(directory.glob("*.yaml"), key=lambda path: (path.stem != ORIGINAL, path.stem)):
        name = f"curated_{path.stem}"
        with open_yaml_settings(CuratedFile, path) as settings:
            examples = list(_generate_examples(settings.rows, name, examples_by_id, original_ids))
        counterpart = settings.counterpart and f"curated_{settings.counterpart}"
        card = SuiteCard(name, "Curated", settings.description, counterpart)
        suites.append(Suite.from_examples(card, examples, [] if path.stem == ORIGINAL else pool))
    return suites


def _generate_examples(
    rows: Sequence[CuratedRow],
    suite_name: str,
    examples_by_id: Mapping[str, Example],
    original_ids: list[str | None],
) -> Iterator[Example]:
    for index, row in enumerate(rows):
        for source_id in [row.source_id] if row.source_id else original_ids:
            if source_id is None or source_id not in examples_by_id:
                raise SettingError(("rows", index), f"no test question has the id {source_id}; correct it")
            source, example_id = examples_by_id[source_id], f"{source_id}:{suite_name}:{index + 1}"
            try:
                yield row.apply_to(source).derive_from(source, example_id, suite_name)
            except ValueError as error:
                raise SettingError(("rows", index), f"{error}; correct the row") from error
