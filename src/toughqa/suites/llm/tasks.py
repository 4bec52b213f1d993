"""Suites that a language model generates. They need an endpoint, so the registry does not list them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from toughqa.example import Example
from toughqa.models.chat.client import ChatEndpoint
from toughqa.suites.generator import Expectation, GenerationResult, Generator
from toughqa.suites.llm import verification
from toughqa.suites.llm.verification import RejectedError, Reply
from toughqa.utils.errors import InputError

_MAX_BATCH_SIZE = 64
_MAX_PARSE_ATTEMPTS = 20  # opening braces per reply at which JSON parsing is attempted
_ANSWER_PLACEHOLDER = "the answer, copied exactly from the passage"


@dataclass(frozen=True)
class Task:
    """A prompt and the verification of its replies.

    Attributes:
        fields: The keys of the JSON reply, each with its placeholder in the prompt.
        verify: Converts a reply to rows, or raises `RejectedError`.
        passage_pattern: A regular expression. No request is sent for a passage that does not match it.
    """

    family: str
    expectation: Expectation
    instruction: str
    fields: dict[str, str]
    verify: Callable[[Example, Reply], list[Example]]
    rows_per_reply: int = 1
    passage_pattern: str = ""

    def is_applicable_to(self, source: Example) -> bool:
        """Return whether `source` has a located span answer and matches `passage_pattern`."""
        has_located_span = source.kind == "span" and bool(source.located_answers)
        return has_located_span and re.search(self.passage_pattern, source.context) is not None

    def format_prompt(self, source: Example) -> str:
        """Return the prompt that applies this task to `source`."""
        return (
            f"Passage: {source.context}\nQuestion: {source.question}\nAnswer: {source.answers[0].text}\n\n"
            f"{self.instruction}\nReply with one JSON object and nothing else: {json.dumps(self.fields)}"
        )


@dataclass
class VerifiedResult(GenerationResult):
    """A generation result whose `rejections` counts, by reason, the sources that gave no rows."""

    rejections: dict[str, int] = field(default_factory=dict)


TASKS = {
    "paraphrase": Task(
        "Same meaning",
        "stays",
        "Reword the question so that it means exactly the same and keeps its answer. Change a content word "
        "or the clause structure. Keep every name and number, and do not give the answer away.",
        {"question": "the reworded question"},
        verification.verify_paraphrase,
    ),
    "contrast": Task(
        "Contrast",
        "changes",
        "Change as few words of the question as you can, so that the passage gives it a different answer.",
        {"question": "the changed question", "answer": _ANSWER_PLACEHOLDER},
        verification.verify_contrast,
    ),
    "negation": Task(
        "Negation",
        "changes",
        'Rewrite the question with "not" or "never", so that its answer changes. Prefer a question that the '
        "passage answers. If the passage does not answer it, give null as the answer.",
        {"question": "the negated question", "answer": _ANSWER_PLACEHOLDER},
        verification.verify_negation,
    ),
    "numerical": Task(
        "Numerical",
        "changes",
        "Write a new question that can be answered only by comparing two numbers in the passage or by "
        "putting two of its dates in order. Its answer must be a short span of the passage.",
        {"question": "the new question", "answer": _ANSWER_PLACEHOLDER},
        verification.verify_numerical,
        passage_pattern=r"\d[^\d\s]*\s\D*\d",  # two numbers
    ),
    "true_false": Task(
        "True/false",
        "changes",
        "Turn the question and its answer into one statement that holds the answer word for word. Then copy "
        "it, putting in the answer's place something of the same kind that the passage shows to be wrong.",
        {"true": "the true statement", "false": "the false statement"},
        verification.verify_true_false,
        rows_per_reply=2,
    ),
}


def generate_with_llm(
    task_name: str,
    examples: Iterable[Example],
    endpoint: ChatEndpoint,
    seed: int = 0,
    limit: int | None = None,
) -> VerifiedResult:
    """Generate the suite `lm_<task_name>` from a language model's verified replies.

    Args:
        task_name: A key of `TASKS`.
        examples: The source examples, used in order.
        endpoint: The chat endpoint to query.
        seed: The sampling seed of the requests.
        limit: Stop once there are at least this many rows, or `None` to use every example.

    Returns:
        The rows, and the rejection counts by reason.

    Raises:
        InputError: `task_name` is unknown, or the endpoint fails.
    """
    if task_name not in TASKS:
        raise InputError(
            f"there is no language-model task named {task_name!r}; choose from {', '.join(TASKS)}"
        )
    task, sources = TASKS[task_name], iter(examples)
    rows: list[Example] = []
    rejections: Counter[str] = Counter()
    source_count = 0
    while batch := list(islice(sources, _compute_batch_size(task, len(rows), limit))):
        source_count += len(batch)
        applicable_sources = [source for source in batch if task.is_applicable_to(source)]
        rejections["unsuitable source"] += len(batch) - len(applicable_sources)
        replies = endpoint.get_replies([task.format_prompt(source) for source in applicable_sources], seed)
        for source, reply in zip(applicable_sources, replies, strict=True):
            try:
                rows += _convert_reply_to_rows(task_name, source, reply)
            except RejectedError as reason:
                rejections[str(reason)] += 1
    return VerifiedResult(
        rows, source_count, source_count - rejections.total(), dict((+rejections).most_common())
    )


def _compute_batch_size(task: Task, row_count: int, limit: int | None) -> int:
    """Return the next batch's size. Requests cost money, so it never exceeds what `limit` needs."""
    return (
        _MAX_BATCH_SIZE
        if limit is None
        else min(_MAX_BATCH_SIZE, max(0, -((row_count - limit) // task.rows_per_reply)))
    )


def _convert_reply_to_rows(task_name: str, source: Example, reply: str | None) -> list[Example]:
    if reply is None:
        raise RejectedError("no reply")
    task = TASKS[task_name]
    rows = task.verify(replace(source, answers=source.located_answers), _parse_reply(reply, task.fields))
    generator = Generator(f"lm_{task_name}", task.instruction, task.family, task.expectation, lambda *_: rows)
    if not (linked_rows := generator.generate_rows(source)):
        raise RejectedError("conflicting answers or a changed address")
    return linked_rows


def _parse_reply(reply: str, fields: dict[str, str]) -> Reply:
    """Return the first JSON object with `fields`. Models often wrap it in prose or a code fence."""
    for brace in islice(re.finditer(r"\{", reply), _MAX_PARSE_ATTEMPTS):
        try:
            parsed_object, _ = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode(
                reply, brace.start()
            )
        except ValueError, RecursionError:
            continue
        if all(
            key in parsed_object and parsed_object[key] != placeholder for key, placeholder in fields.items()
        ):
            return {key: parsed_object[key] for key in fields}
    raise RejectedError("malformed reply")
