"""Built suites as a directory of examples files, with their cards in suites.json."""

from collections.abc import Sequence
from pathlib import Path

from toughqa.data.json_files import read_stored_examples, write_examples
from toughqa.data.schemas import Schema
from toughqa.suites.suite import Suite, SuiteCard

CARDS_SCHEMA = Schema("suites.json", list[SuiteCard])
NOTES_SCHEMA = Schema("notes.json", list[str])


def write_suites(directory: Path, suites: Sequence[Suite]) -> None:
    """Write the rows, sources and cards of `suites` to `directory`."""
    for suite in suites:
        write_examples(directory / f"{suite.card.name}.jsonl", suite.examples)
        write_examples(directory / "sources" / f"{suite.card.name}.jsonl", suite.sources)
    CARDS_SCHEMA.write(directory, [suite.card for suite in suites])


def write_notes(directory: Path, notes: Sequence[str]) -> None:
    """Write `notes`, which the report must show, to `directory`."""
    NOTES_SCHEMA.write(directory, list(notes))


def read_notes(directory: Path) -> list[str]:
    """Return the notes in `directory`. Format version 1 may have no such file."""
    return NOTES_SCHEMA.read(directory) if NOTES_SCHEMA.exists_in(directory) else []


def read_suites(directory: Path) -> list[Suite]:
    """Return the suites that `write_suites` wrote to `directory`."""
    cards = CARDS_SCHEMA.read(directory)
    return [
        Suite(
            card,
            *(
                read_stored_examples(parent / f"{card.name}.jsonl")
                for parent in (directory, directory / "sources")
            ),
        )
        for card in cards
    ]
