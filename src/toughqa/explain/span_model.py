"""An extractive question-answering checkpoint as a `Subject`, with probabilities and gradients."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from toughqa.example import Example
from toughqa.explain.embeddings import EmbeddedInput, FrozenTransformer, map_tokens_to_words
from toughqa.explain.subject import Subject
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.backends.padded import PaddedBackend
from toughqa.models.extractive.targets import create_targets
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windows
from toughqa.scoring.intervals import FloatArray


class _ScoredWindow(NamedTuple):
    """An answer's probability in one window. `token_indices` are its most probable valid start and end."""

    probability: float
    window: Windows
    token_indices: list[int]


class SpanModel(Subject):
    """A span model. Only one window per prediction is explained, so long passages cost no more."""

    has_gradients = True

    def __init__(self, reader: CheckpointReader) -> None:
        super().__init__(reader)
        self._span_finder = reader.load_model()
        self._windower = self._span_finder.windower
        self._transformer = FrozenTransformer(self._span_finder.model, self._windower.tokenizer)

    def score_answers(self, predictions: Sequence[Example]) -> FloatArray:
        """Return the probability of the answer of each of `predictions` in its decisive window."""
        unique_predictions = list(dict.fromkeys(predictions))
        windows = self._select_decisive_windows(unique_predictions)
        window_by_prediction = dict(zip(unique_predictions, windows, strict=True))
        return np.array([window_by_prediction[prediction].probability for prediction in predictions])

    def find_nearest_word(self, word: str) -> str | None:
        """Return the nearest neighbor of `word` in the embedding matrix, or `None`."""
        return self._transformer.find_nearest_word(word)

    def embed_example(self, prediction: Example) -> EmbeddedInput:
        """Return the embedded decisive window of `prediction`, with its start and end as target classes."""
        ((_, window, token_indices),) = self._select_decisive_windows([prediction])
        indices = window.list_token_indices()
        question, passage = np.split(window.tokens.offsets[indices[indices >= 0]], window.question_lengths)
        word_by_token = map_tokens_to_words(
            prediction, "question", window.question_position, question.tolist()
        )
        word_by_token |= map_tokens_to_words(
            prediction, "context", window.passage_positions.item(), passage.tolist()
        )
        backend = PaddedBackend(self._transformer.model, self._windower.tokenizer)
        inputs = backend.create_inputs(WindowTable.from_windows(window, backend.model.device), np.arange(1))
        head_names = ["start_logits", "end_logits"]
        return self._transformer.embed_inputs(inputs, head_names, token_indices, word_by_token)

    def _select_decisive_windows(self, predictions: Sequence[Example]) -> list[_ScoredWindow]:
        """Select each answer's most probable window, or for an abstention its least probable one."""
        targets = create_targets(self._windower, predictions)
        windows, first_positions, last_positions = targets
        is_answered = np.isin(windows.example_indices, windows.example_indices[targets.has_answer])
        candidates = np.flatnonzero(targets.has_answer | ~is_answered)
        scored_windows: list[list[_ScoredWindow]] = [[] for _ in predictions]
        for candidate_index, logits in self._span_finder.compute_logits(windows[candidates]):
            index = int(candidates[candidate_index])
            log_probabilities = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
            bounds = zip(log_probabilities, first_positions[index], last_positions[index], strict=True)
            valid_ranges = [(first, row[first : last + 1]) for row, first, last in bounds]
            probability = float(np.exp(sum(np.logaddexp.reduce(row) for _, row in valid_ranges)))
            token_indices = [int(offset + row.argmax()) for offset, row in valid_ranges]
            scored_window = _ScoredWindow(probability, windows[[index]], token_indices)
            scored_windows[windows.example_indices[index]].append(scored_window)
        impossible = _ScoredWindow(0.0, windows[[]], [])  # no token of an empty question can mean no
        return [
            (min if prediction.kind == "none" else max)(
                scored, key=lambda window: window.probability, default=impossible
            )
            for prediction, scored in zip(predictions, scored_windows, strict=True)
        ]
