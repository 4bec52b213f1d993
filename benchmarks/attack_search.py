"""Compare the attack's search with random search over the same edits, on SQuAD questions.

Usage: python benchmarks/attack_search.py MODEL OUTPUT_FILE [tune|test] [QUESTION_COUNT]
"""

import sys
from pathlib import Path

import numpy as np

from toughqa.data.json_files import write_examples
from toughqa.data.splits import sample_examples
from toughqa.evaluation.attacks import summarize_attack
from toughqa.models.loading import open_reader
from toughqa.scoring.intervals import compute_p_value, estimate_mean, to_percent
from toughqa.scoring.summary import list_cluster_ids
from toughqa.suites.attacks.search import search_attacks
from toughqa.suites.attacks.suite import list_successful_attacks
from toughqa.suites.suite import DEFAULT_BUDGET

from harness import fetch_public_split, time_call


def main(model, output_file, split="test", question_count=300):
    """Print both searches' results, and write the guided one's successful attacks to `output_file`."""
    examples = sample_examples(fetch_public_split("squad/validation", split), int(question_count), 0)
    reader, measures = open_reader(model), {}
    for name in ("guided", "random"):
        seconds, traces = time_call(
            lambda: search_attacks(reader, examples, DEFAULT_BUDGET, 0, is_guided=name == "guided")  # noqa: B023
        )
        summary = summarize_attack(traces, DEFAULT_BUDGET)
        print(
            f"{name}: {summary.broken} of {summary.correct} broken, {summary.not_editable} not editable, "
            f"{summary.queries} queries, {summary.queries_per_success} for a success, {seconds:.0f} s"
        )
        for point in summary.curve:
            print(f"| {point.budget} | {point.success_rate} | {point.f1} |", flush=True)
        correct = [trace for trace in traces if trace.was_correct]
        measures[name] = {
            f"broken within {budget}": [
                trace.is_broken and len(trace.f1_by_query) <= budget for trace in correct
            ]
            for budget in (1, 5, 10, DEFAULT_BUDGET)
        } | {"percent of the budget spent": [len(trace.f1_by_query) / DEFAULT_BUDGET for trace in correct]}
        if name == "guided":
            write_examples(Path(output_file), list_successful_attacks({model: traces}))
    clusters = list_cluster_ids([trace.source for trace in correct])
    for measure, values in measures["guided"].items():
        differences = np.array(values, float) - measures["random"][measure]
        estimate = to_percent(estimate_mean(differences, clusters, bounds=(-1, 1)))
        print(f"Guided minus random, {measure}: {estimate}, p = {compute_p_value(differences, clusters):.2g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
