"""Explains a model's answer to one question, or its answers over a sample of a dataset."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from pathlib import Path
from typing import Any

from toughqa.data.formats.reading import convert_rows
from toughqa.data.rows import Row
from toughqa.data.sources import read_data
from toughqa.data.splits import sample_examples
from toughqa.example import Example
from toughqa.explain.analysis import Analysis, Record
from toughqa.explain.subject import Subject, get_answer_text
from toughqa.explain.words import list_question_words
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.loading import ModelSpec, open_reader
from toughqa.utils.errors import InputError

_MODULE_BY_METHOD = {
    "lime": "toughqa.explain.lime",
    "swap": "toughqa.explain.swap",
    "reduce": "toughqa.explain.reduce",
    "gradients": "toughqa.explain.gradients",
    "fisher": "toughqa.explain.fisher",
    "artifacts": "toughqa.explain.artifacts",
}
METHODS = tuple(_MODULE_BY_METHOD)
_GRADIENT_METHODS = {"gradients", "fisher"}
_MAX_QUESTION_WORDS = 100  # the methods ask the model again for each word


def open_subject(
    model: ModelSpec | Subject, abstain: bool | None = None, max_tokens: int | None = None
) -> Subject:
    """Load a model once, to explain many questions.

    Args:
        model: Any model that `audit` accepts.
        abstain: Overrides whether it may give no answer.
        max_tokens: The limit of a generated reply: by default 4,096 at an endpoint, and 64 for a local model.

    Returns:
        What `explain_answer` and `explain_dataset` accept in place of the model.

    Raises:
        InputError: The model cannot be loaded.
    """
    if isinstance(model, Subject):
        return model
    reader = open_reader(model, abstain, max_tokens=max_tokens)
    if not isinstance(reader, CheckpointReader):
        return Subject(reader)

    from toughqa.explain.span_model import SpanModel  # loads torch, which takes seconds

    return SpanModel(reader)


def explain_answer(
    model: ModelSpec | Subject,
    question: str,
    context: str,
    method: str,
    seed: int = 0,
    abstain: bool | None = None,
    max_tokens: int | None = None,
) -> Record:
    """Explain a model's answer to one question.

    Args:
        model: Any model that `audit` accepts, or the result of `open_subject`.
        question: At most 100 words.
        context: The passage.
        method: `lime`, `swap`, `reduce`, `gradients` or `fisher`.
        seed: Decides the method's random choices.
        abstain: Overrides whether the model may give no answer.
        max_tokens: The limit of a generated reply: by default 4,096 at an endpoint, and 64 for a local model.

    Returns:
        The JSON object of `toughqa explain --json`: the answer, and the method's results.

    Raises:
        InputError: The question or the method is invalid, or the method needs gradients that the model lacks.
    """
    if not hasattr(_import_method(method), "explain_prediction"):
        raise InputError(f"{method}: is about a dataset; give data in place of a question and a context")
    (example,) = convert_rows([{"question": question, "context": context}], "the question", labeled=False)
    if _is_too_long(example) or not (example.question.strip() and example.context.strip()):
        raise InputError(f"give a question of 1 to {_MAX_QUESTION_WORDS} words, and a context")
    subject = open_subject(model, abstain, max_tokens)
    (prediction,) = subject.label_with_predictions([_normalize_question(example)])
    return describe_result(prediction) | {
        "method": method,
        **_import_method(method).explain_prediction(subject, prediction, seed),
    }


def explain_dataset(
    model: ModelSpec | Subject,
    data: str | Path | Iterable[Row],
    methods: Sequence[str] | None = None,
    limit: int | None = 40,
    seed: int = 0,
    abstain: bool | None = None,
    max_tokens: int | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[Analysis]:
    """Run explanation methods on one sample of a dataset.

    Args:
        model: Any model that `audit` accepts, or the result of `open_subject`.
        data: Any data that `audit` accepts.
        methods: The names of the methods. The default is all that the model supports.
        limit: The number of sampled questions, or 0 or `None` for all.
        seed: Decides the sample and the methods' random choices.
        abstain: Overrides whether the model may give no answer.
        max_tokens: The limit of a generated reply: by default 4,096 at an endpoint, and 64 for a local model.
        columns: The column that holds each field, where its name is not recognized.

    Returns:
        An analysis for each method, with its `measures` and a record for each question.

    Raises:
        InputError: The model, the data or a method is invalid.
    """
    names = METHODS if methods is None else [methods] if isinstance(methods, str) else methods
    modules = {name: _import_method(name) for name in names}
    if limit is not None and limit < 0:
        raise InputError(f"the limit is {limit}; give a number of questions, or 0 for all")
    pool = [
        _normalize_question(example)
        for example in sample_examples(read_data(data, columns=columns), None, seed)
    ]
    examples = list(islice(filterfalse(_is_too_long, pool), limit or None))
    if not examples:
        raise InputError(f"every question has more than {_MAX_QUESTION_WORDS} words; shorten them")
    subject = open_subject(model, abstain, max_tokens)
    unsupported = set() if subject.has_gradients else _GRADIENT_METHODS & modules.keys()
    if unsupported and methods is not None:  # before any request is paid for
        raise subject.create_gradient_error()
    predictions, analyses = subject.label_with_predictions(examples), []
    for module in (module for name, module in modules.items() if name not in unsupported):
        analysis: Analysis = module.analyze_dataset(subject, examples, pool, seed)
        records = [
            {"id": c.id, **describe_result(c), **record}
            for c, record in zip(predictions, analysis.records, strict=False)
        ]
        analyses.append(replace(analysis, records=sorted(records, key=lambda record: record.get("rank", 0))))
    return analyses


def describe_result(prediction: Example) -> Record:
    """Return the answer, the question and the passage of `prediction`, for a record."""
    return {
        "answer": get_answer_text(prediction),
        "question": prediction.question,
        "context": prediction.context,
    }


def _is_too_long(example: Example) -> bool:
    return len(list_question_words(example)) > _MAX_QUESTION_WORDS


def _normalize_question(example: Example) -> Example:
    """Collapse whitespace as the model does, so that word offsets refer to what it reads."""
    return example.with_question(" ".join(example.question.split()))


def _import_method(name: str) -> Any:
    """Import the module of the method `name` on use, since some take seconds."""
    if name not in METHODS:
        raise InputError(f"there is no method named {name!r}; choose from {', '.join(METHODS)}")
    return importlib.import_module(_MODULE_BY_METHOD[name])
