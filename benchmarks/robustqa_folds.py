"""Score robustqa_cpu's recipe by two-fold cross-validation on its training passages, without test data.

Usage, after that study's mix stage: python benchmarks/robustqa_folds.py [MIXTURE_DIRECTORY]
"""

import sys
from pathlib import Path

from toughqa.data.json_files import read_json, read_stored_examples
from toughqa.models.extractive.inference import SpanFinder
from toughqa.scoring.intervals import Estimate
from toughqa.scoring.summary import Scores
from toughqa.training.recipe import Encoder, Recipe

from harness import train_encoder


def main(mixture_directory):
    """Print the F1 before and after training on the mixture in `mixture_directory`."""
    rows, settings = (
        read_stored_examples(mixture_directory / "train.jsonl"),
        read_json(mixture_directory / "settings.json"),
    )
    encoder, recipe = Encoder(**settings["encoder"]), Recipe(**settings["training"])
    questions = [row for row in dict.fromkeys(rows) if not row.source_id]
    passage_ids = list(dict.fromkeys(row.passage_id for row in questions))

    def train_and_predict(training_rows, evaluation_rows):
        checkpoint = train_encoder(encoder, recipe, training_rows, [], seed=0)
        policy = checkpoint.recorded_policy
        spans = SpanFinder(checkpoint.model, checkpoint.create_windower(policy)).find_spans(evaluation_rows)
        return {
            row.id: policy.select_answer(row.context, span)[0]
            for row, span in zip(evaluation_rows, spans, strict=True)
        }

    out_of_fold_answers = {}
    for held_out_ids in (set(passage_ids[::2]), set(passage_ids[1::2])):
        training_rows = [row for row in rows if row.passage_id not in held_out_ids]
        out_of_fold_answers |= train_and_predict(
            training_rows, [row for row in questions if row.passage_id in held_out_ids]
        )
    before, after = (
        Scores.from_answers(questions, [answers])
        for answers in (train_and_predict([], questions), out_of_fold_answers)
    )
    gain = after.compute_difference(before)
    print(
        f"{before.summarize().f1:.1f} to {after.summarize().f1:.1f} F1:",
        Estimate(gain.mean, gain.low, gain.high),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "artifacts/mixtures/fine_tuned-0"))
