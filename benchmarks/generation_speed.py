"""Compare the generative reader with a plain `generate` loop on the same prompts.

Usage: python benchmarks/generation_speed.py SEQUENCE_TO_SEQUENCE_MODEL [SPLIT] [QUESTION_COUNT]
"""

import os
import sys
from tempfile import TemporaryDirectory

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from toughqa.data.splits import sample_examples
from toughqa.models.generative_reader import DEFAULT_MAX_NEW_TOKENS
from toughqa.models.loading import open_reader
from toughqa.models.prompt import PromptTemplate, parse_reply
from toughqa.scoring.free_text import score_free_text
from toughqa.scoring.summary import Scores

from harness import fetch_public_split, time_call


def main(name, split="squad/validation", question_count=100):
    """Print both times, the number of equal replies, and the score."""
    warm_up, *examples = sample_examples(fetch_public_split(split, "test"), int(question_count) + 1, 0)
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(name), AutoTokenizer.from_pretrained(name)

    def answer_plainly(example):
        inputs = tokenizer(PromptTemplate().format_prompt(example), return_tensors="pt")
        output = model.generate(**inputs, max_new_tokens=DEFAULT_MAX_NEW_TOKENS)[0]
        return parse_reply(example, tokenizer.decode(output, skip_special_tokens=True).strip())

    answer_plainly(warm_up)
    loop_seconds, expected = time_call(lambda: list(map(answer_plainly, examples)))
    with TemporaryDirectory() as os.environ["TOUGHQA_CACHE"]:
        (reader := open_reader(name)).answer_questions([warm_up])
        seconds, actual = time_call(reader.answer_questions, examples)
    answers = {example.id: prediction.text for example, prediction in zip(examples, actual, strict=True)}
    print(
        f"The loop: {loop_seconds:.1f} s, toughqa: {seconds:.1f} s ({loop_seconds / seconds:.2f} times). "
        f"{sum(a == b for a, b in zip(actual, expected, strict=True))} of {len(examples)} replies are equal. "
        f"F1 is {Scores.from_answers(examples, [answers], score_free_text).summarize().f1:.1f}."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
