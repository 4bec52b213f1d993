"""Time the default audit of SQuAD validation with an empty cache, and then a repeat.

Usage: python benchmarks/audit_speed.py MODEL [COMMIT...], where each commit is timed too, for comparison.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from toughqa.data.json_files import read_json, write_examples

from harness import fetch_public_split, time_call

ROOT = Path(__file__).parents[1]


def time_audits(model, data, source_directory):
    """Return the seconds of the first and the second audit with that source, and the number of rows."""
    with TemporaryDirectory() as directory:
        environment = os.environ | {
            "PYTHONPATH": str(source_directory),
            "TOUGHQA_CACHE": f"{directory}/cache",
        }
        command = [
            Path(sys.executable).with_name("toughqa"),
            "audit",
            model,
            "--data",
            data,
            "--out",
            directory,
        ]
        run_audit = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
        seconds = [time_call(run_audit)[0] for _ in range(2)]
        return *seconds, sum(row["n"] for row in read_json(Path(directory, "results.json")))


def main(model, *commits):
    """Print the timings of this checkout and of `commits`."""
    with TemporaryDirectory() as directory:
        write_examples(data := Path(directory, "squad.jsonl"), fetch_public_split("squad/validation"))
        sources = {"This checkout": ROOT / "src"}
        for commit in commits:
            subprocess.run(["git", "clone", "--quiet", ROOT, clone := Path(directory, commit)], check=True)
            subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
            sources[commit] = clone / "src"
        for name, source_directory in sources.items():
            first_seconds, repeat_seconds, row_count = time_audits(model, data, source_directory)
            print(
                f"{name}: {first_seconds:.0f} s for {row_count:,} rows, repeat {repeat_seconds:.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
