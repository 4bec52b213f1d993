"""Time building every rule-based suite in a new process, for 1,000 and for 10,000 questions.

Usage: python benchmarks/suite_speed.py FILE
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from toughqa.data.formats.reading import read_examples
from toughqa.suites.selection import build_generated_suites, select_generators


def time_suite_generation(path: str, question_count: int) -> float:
    """Return the seconds to build all suites from `question_count` questions of the file `path`.

    Whole passages are selected, so that every size has a similar number of questions per passage.
    """
    examples = sorted(read_examples(Path(path)), key=lambda example: example.passage_id)[:question_count]
    with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
        start_time = time.perf_counter()
        build_generated_suites(select_generators(None), examples, None, seed=0)
        return time.perf_counter() - start_time


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(time_suite_generation(sys.argv[1], int(sys.argv[2])))
    else:
        small_seconds, large_seconds = (
            float(subprocess.check_output([sys.executable, *sys.argv, question_count]))
            for question_count in ("1000", "10000")
        )
        print(
            f"1,000 questions: {small_seconds:.1f} s; 10,000: {large_seconds:.1f} s; "
            f"ratio {large_seconds / small_seconds:.1f}"
        )
