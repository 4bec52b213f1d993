"""A checkpoint as an MLflow pyfunc model. Each logged model has its own copy of this code."""

from collections.abc import Mapping
from threading import Lock
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException

from toughqa.example import Example
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.probe import detect_policy
from toughqa.utils.unicode import replace_surrogates


class ServedModel:
    """Decodes as `CheckpointReader` does, but caches nothing: a server must not store its requests."""

    def __init__(self, directory: str) -> None:
        checkpoint = load_checkpoint(directory)
        self._span_finder = SpanFinder.from_checkpoint(checkpoint)
        self._policy = detect_policy(checkpoint, self._span_finder.find_spans)
        self._lock = Lock()  # a server calls from several threads, and a tokenizer has state

    def predict(self, model_input: pd.DataFrame, params: dict[str, Any] | None = None) -> pd.DataFrame:
        """Answer a table of questions.

        Args:
            model_input: Has the columns `question` and `context`.
            params: Unused, and required by MLflow.

        Returns:
            The columns `answer`, `start`, `end` and `score`. The last three are null unless it is a span.
        """
        examples = [
            Example("", _read_text(row, "question"), _read_text(row, "context"))
            for row in model_input.to_dict("records")
        ]
        with self._lock:
            spans = self._span_finder.find_spans(examples, self._policy)
        rows = []
        for example, span in zip(examples, spans, strict=True):
            text, start = self._policy.select_answer(example.context, span)
            rows.append(
                (text, None, None, None) if start is None else (text, start, span.end, span.probability)
            )
        return pd.DataFrame(rows, model_input.index, ["answer", "start", "end", "score"], dtype=object)


def _read_text(row: Mapping[Any, object], column: str) -> str:
    if not isinstance(value := row[column], str):
        raise MlflowException.invalid_parameter_value(
            f"each {column} must be a string, and one is {value!r:.60}"
        )
    return replace_surrogates(value)


def _load_pyfunc(directory: str) -> ServedModel:
    """MLflow calls the function of this name."""
    return ServedModel(directory)
