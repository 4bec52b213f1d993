"""Sample 30 rows of each suite as text, for a label check that is blind to the generators.

Usage: python benchmarks/label_sample.py MIRROR OUTPUT_DIRECTORY SEED [SUITE...]

Up to 10 rows come from SQuADShifts Reddit and the rest from New Wikipedia; the generators were not
developed on either. No two rows of a suite share a source passage.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from toughqa.data.file_io import write_lines
from toughqa.data.formats.reading import read_examples
from toughqa.data.splits import sample_examples
from toughqa.example import Example
from toughqa.report.edits import find_edited_ranges
from toughqa.suites.generator import Generator
from toughqa.suites.selection import select_generators


def generate_samples(generator: Generator, sources: list[Example], seed: int) -> Iterator[str]:
    """Yield one formatted row of `generator` per passage of `sources`, in an order set by `seed`."""
    seen_passages, generator = set(), generator.with_pool(sources)
    for source in Random(f"{seed}/{generator.name}").sample(sources, len(sources)):
        if source.context not in seen_passages and (rows := generator.generate_rows(source, seed)):
            seen_passages.add(source.context)
            row = Random(f"{seed}/{source.id}").choice(rows)
            yield format_row(row, None if generator.expectation == "new" else source)


def format_row(row: Example, source: Example | None) -> str:
    """Return `row` as text, with its differences from `source` marked if there is a source."""
    lines, passage = [], row.context
    if source:
        lines += [f"Original question: {source.question}", f"Original label: {format_label(source)}"]
        if removed := [
            source.context[start:end] for start, end in find_edited_ranges(source.context, passage)
        ]:
            lines.append(f"Taken out of the passage: {removed}")
        for start, end in reversed(find_edited_ranges(passage, source.context)):
            passage = f"{passage[:start]}⟦{passage[start:end]}⟧{passage[end:]}"
    return "\n".join(
        [*lines, f"Passage: {passage}", f"Question: {row.question}", f"Label: {format_label(row)}"]
    )


def format_label(row: Example) -> str:
    """Return the distinct answers of `row`, or its kind if it has no answers."""
    return " | ".join(dict.fromkeys(answer.text for answer in row.answers)) or f"<{row.kind}>"


def main(mirror_directory: Path, output_directory: Path, seed: int, suite_names: list[str]) -> None:
    """Write one text file of samples per suite to `output_directory`."""
    reddit, wikipedia = (
        sample_examples(read_examples(mirror_directory / f"squadshifts_{name}" / "test.json.gz"), None, seed)
        for name in ("reddit", "new_wiki")
    )
    for generator in select_generators(suite_names or None):
        samples = list(islice(generate_samples(generator, reddit, seed), 10))
        print(f"{generator.name}: {len(samples)} from Reddit")
        samples += islice(generate_samples(generator, wikipedia, seed), 30 - len(samples))
        sections = (f"\n## {number}\n{sample}\n" for number, sample in enumerate(samples, 1))
        write_lines(
            output_directory / f"{generator.name}.txt",
            [f"{generator.name}: {generator.description}\n", *sections],
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
