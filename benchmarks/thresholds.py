"""Print what a lower threshold buys a model that abstains and says yes or no, and what it costs.

It reads the tune articles, and rows of BoolQ's training split that the mixture lacks.

Usage, after `make STUDY=laptop`: python benchmarks/thresholds.py [ARTIFACTS]
"""

import sys
from dataclasses import replace
from pathlib import Path

from toughqa.data.json_files import read_stored_examples
from toughqa.data.splits import sample_examples
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.scoring.summary import compute_balanced_f1
from toughqa.workflows.study.artifacts import ArtifactPaths

from harness import fetch_public_split, score_spans

OFFSETS = (2, 0, -2, -4, -6)  # from the fitted threshold, in summed logits


def main(artifacts):
    """Print a table row for each of `OFFSETS`, for the model `hardened` in `artifacts`."""
    reader = CheckpointReader(str(artifacts.get_model_directory("hardened", 0)))
    training_rows = read_stored_examples(artifacts.get_mixture_directory("hardened", 0) / "train.jsonl")
    trained_passages = {row.context for row in training_rows}
    boolq = [row for row in fetch_public_split("boolq/train") if row.context not in trained_passages]
    question_sets = {
        "SQuAD": sample_examples(fetch_public_split("squad/validation", "tune"), 400, 0),
        "SQuAD v2, balanced": sample_examples(fetch_public_split("squad_v2/validation", "tune"), 400, 0),
        "BoolQ, balanced": sample_examples(boolq, 300, 0),
    }
    spans = {name: reader.load_model().find_spans(rows) for name, rows in question_sets.items()}
    print("| threshold |", " | ".join(question_sets), "|")
    for offset in OFFSETS:
        policy, cells = replace(reader.policy, abstain_threshold=reader.policy.abstain_threshold + offset), []
        for name, rows in question_sets.items():
            scores = score_spans(rows, spans[name], policy)
            cells.append(compute_balanced_f1(scores) or f"{scores.summarize().f1:.1f}")
        print("", f"{policy.abstain_threshold:.1f}", *cells, "", sep=" | ")


if __name__ == "__main__":
    main(ArtifactPaths(Path(sys.argv[1] if len(sys.argv) > 1 else "artifacts")))
