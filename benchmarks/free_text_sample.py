"""Write a generative model's replies for a blind reading, and the free-text measure's verdicts apart.

Usage: python benchmarks/free_text_sample.py MODEL OUTPUT_DIRECTORY SEED
"""

import sys
from pathlib import Path

from toughqa.data.json_files import write_json, write_json_lines
from toughqa.data.splits import sample_examples
from toughqa.models.loading import open_reader
from toughqa.scoring.free_text import score_free_text
from toughqa.scoring.metrics import score_answer

from harness import fetch_public_split

PROMPT = "{context}\n\nAnswer in one sentence: {question}"


def main(model, output_directory, seed):
    """Write replies.jsonl and verdicts.json for 100 SQuAD questions, which `seed` selects."""
    examples = sample_examples(fetch_public_split("squad/validation", "test"), 100, int(seed))
    predictions = open_reader(model, prompt=PROMPT).answer_questions(examples)
    rows, verdicts = [], {}
    for example, prediction in zip(examples, predictions, strict=True):
        answers = [answer.text for answer in example.answers]
        rows.append(
            {"id": example.id, "question": example.question, "answers": answers, "reply": prediction.text}
        )
        verdicts[example.id] = {
            name: not scorer(example, prediction.text).is_failure
            for name, scorer in (("free_text", score_free_text), ("plain", score_answer))
        }
    write_json_lines(Path(output_directory, "replies.jsonl"), rows)
    write_json(Path(output_directory, "verdicts.json"), verdicts)


if __name__ == "__main__":
    main(*sys.argv[1:])
