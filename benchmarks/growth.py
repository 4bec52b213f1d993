"""Measure how `leaks` scales when passages share a header, and the report size for a long passage.

Usage: python benchmarks/growth.py
"""

import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import toughqa
from toughqa.data.leaks import find_leaked_examples
from toughqa.data.rows import to_row
from toughqa.example import Edit

from harness import fetch_public_split

HEADER_LENGTH, PASSAGE_LENGTH, QUESTION_COUNT = 300, 990_000, 20


def time_leak_search(rows, header, passage_count):
    """Return the minimum CPU seconds of three runs, with `passage_count` passages in each split."""
    rows = [replace(row, context=header + row.context) for row in rows[: 2 * passage_count]]
    durations = []
    for _ in range(3):
        start_time = time.process_time()
        find_leaked_examples(rows[::2], rows[1::2])
        durations.append(time.process_time() - start_time)
    return min(durations)


def measure_report_sizes(rows):
    """Return each report file's bytes, for an always-wrong reader on one long passage with all suites."""
    passage = "\n\n".join(row.context for row in rows)[:PASSAGE_LENGTH]
    questions = []
    for row in rows[:QUESTION_COUNT]:
        start, end = passage.index(row.context), len(row.context)
        questions.append(row.edit(Edit(0, 0, passage[:start]), Edit(end, end, passage[start + end :])))
    with TemporaryDirectory() as directory:
        toughqa.audit(lambda question, context: context[:20], map(to_row, questions), out=directory)
        return {name: Path(directory, name).stat().st_size for name in ("report.html", "failures.csv")}


def main():
    """Print the leak search times and the report sizes."""
    *rows, header_row = {row.context: row for row in fetch_public_split("squad/train")}.values()
    header = (header_row.context * 3)[:HEADER_LENGTH]
    for name, max_length in (("whole passages", None), ("passages that are mostly the header", 200)):
        truncated_rows = [replace(row, context=row.context[:max_length]) for row in rows]
        small_seconds, large_seconds = (
            time_leak_search(truncated_rows, header, passage_count) for passage_count in (500, 5000)
        )
        print(
            f"leaks on {name}: {small_seconds:.2f} s for 500, {large_seconds:.2f} s for 5,000, "
            f"{large_seconds / small_seconds:.1f} times"
        )
    for name, byte_count in measure_report_sizes(rows).items():
        print(f"{name}: {byte_count / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
