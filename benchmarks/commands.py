"""Time each command with an empty cache, on two datasets, at a base size and at ten times that size.

Usage: python benchmarks/commands.py MODEL
"""

import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from toughqa.data.json_files import write_examples, write_json
from toughqa.data.splits import sample_examples

from harness import fetch_public_split, generate_distinct_copies, time_call

# The value is the command's base input size.
QUESTION_COUNT_BY_COMMAND = {
    "predict {model} --data rows.jsonl --out answers.json": 40,
    "score --data rows.jsonl --predictions gold.json": 400,
    "leaks --train train.jsonl --test rows.jsonl": 400,
    "perturb --data rows.jsonl --suite distractor_high --out generated.jsonl": 100,
    "augment --data rows.jsonl --method eda --out generated.jsonl": 100,
    "audit {model} --data rows.jsonl --out audit --limit 0 --suite distractor_high --suite typos": 15,
    "explain {model} --data rows.jsonl --method reduce --limit 0 --out explained": 1,
}
COMMANDS_WITHOUT_INPUT = ("--help", "suites", "init study")


def time_command(command, model):
    """Run `command` on `model` with an empty cache, and return the formatted elapsed seconds."""
    arguments = [
        Path(sys.executable).with_name("toughqa"),
        *(argument.format(model=model) for argument in command.split()),
    ]
    with TemporaryDirectory() as cache_directory:
        environment = os.environ | {"TOUGHQA_CACHE": cache_directory}
        seconds, _ = time_call(
            lambda: subprocess.run(arguments, env=environment, check=True, capture_output=True)
        )
    return f"{seconds:.1f}"


def write_inputs(rows, training_rows, row_count):
    """Write `row_count` of `rows`, their gold answers, and `training_rows` to the working directory."""
    rows = list(islice(generate_distinct_copies(rows), row_count))
    write_examples(Path("rows.jsonl"), rows)
    write_examples(Path("train.jsonl"), training_rows[:row_count])
    write_json(Path("gold.json"), {row.id: row.answers[0].text for row in rows})


def main(model):
    """Print the timing table for `model`."""
    long_passage_rows, training_rows = (
        fetch_public_split("newsqa/validation"),
        fetch_public_split("squad/validation"),
    )
    short_passage_rows = fetch_public_split("relation_extraction/train") + fetch_public_split(
        "relation_extraction/validation"
    )
    print("| Command | Questions | NewsQA | Ten times as many | RelationExtraction | Ten times as many |")
    with TemporaryDirectory() as directory:
        os.chdir(directory)
        for command, base_count in QUESTION_COUNT_BY_COMMAND.items():
            cells = []
            for rows in (long_passage_rows, short_passage_rows):
                for row_count in (base_count, 10 * base_count):
                    write_inputs(sample_examples(rows, row_count, 0), training_rows, row_count)
                    cells.append(time_command(command, model))
            print(f"| `{command.split()[0]}`", base_count, *cells, sep=" | ", end=" |\n", flush=True)
        for command in COMMANDS_WITHOUT_INPUT:
            print(f"{command}: {time_command(command, model)}")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()) if Path(sys.argv[1]).exists() else sys.argv[1])
