"""A text classifier as a `Subject`: the input is an example's context, and the answer is a label name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from toughqa.example import NOT_IN_PASSAGE, Answer, Example
from toughqa.explain.embeddings import EmbeddedInput, FrozenTransformer, map_tokens_to_words
from toughqa.explain.subject import Subject, get_answer_text
from toughqa.scoring.intervals import FloatArray
from toughqa.scoring.metrics import score_answer


class Classifier(Subject):
    """The sequence classifier with the Hub id or path `name`. Inputs are truncated to `max_tokens`."""

    has_gradients = True

    def __init__(self, name: str, max_tokens: int = 512) -> None:
        self.score_reply = score_answer
        model = AutoModelForSequenceClassification.from_pretrained(name, trust_remote_code=False)
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        self._transformer = FrozenTransformer(model, tokenizer)
        self._labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
        self._max_tokens = min(max_tokens, self._transformer.tokenizer.model_max_length)
        self._probabilities_by_text: dict[str, FloatArray] = {}

    def label_with_predictions(self, examples: Sequence[Example]) -> list[Example]:
        """Return copies of `examples` whose answer is the most probable label."""
        labels = (self._labels[self._compute_probabilities(example).argmax()] for example in examples)
        return [
            example.with_answers(Answer(label, NOT_IN_PASSAGE))
            for example, label in zip(examples, labels, strict=True)
        ]

    def compute_agreement(self, predictions: Sequence[Example]) -> FloatArray:
        """Return 1 for each of `predictions` whose label the model predicts, and 0 for the others."""
        labels = [get_answer_text(prediction) for prediction in predictions]
        return np.equal(self.predict_answers(predictions), labels).astype(float)

    def score_answers(self, predictions: Sequence[Example]) -> FloatArray:
        """Return the probability of the label of each of `predictions`."""
        return np.array(
            [
                self._compute_probabilities(prediction)[self._get_label_index(prediction)]
                for prediction in predictions
            ]
        )

    def find_nearest_word(self, word: str) -> str | None:
        """Return the nearest neighbor of `word` in the embedding matrix, or `None`."""
        return self._transformer.find_nearest_word(word)

    def embed_example(self, prediction: Example) -> EmbeddedInput:
        """Return the embedded context of `prediction`, with its label as the target class."""
        inputs = self._tokenize_context(prediction, return_offsets_mapping=True)
        offsets = inputs.pop("offset_mapping")[0].tolist()
        word_by_token = map_tokens_to_words(prediction, "context", 0, offsets)
        target_classes = [self._get_label_index(prediction)]
        return self._transformer.embed_inputs(inputs, ["logits"], target_classes, word_by_token)

    def _get_label_index(self, prediction: Example) -> int:
        return self._labels.index(get_answer_text(prediction))

    @torch.inference_mode()
    def _compute_probabilities(self, example: Example) -> FloatArray:
        if example.context not in self._probabilities_by_text:
            logits = self._transformer.model(**self._tokenize_context(example)).logits[0]
            self._probabilities_by_text[example.context] = logits.double().softmax(0).numpy()
        return self._probabilities_by_text[example.context]

    def _tokenize_context(self, example: Example, **tokenizer_options: bool) -> Any:
        return self._transformer.tokenizer(
            example.context,
            truncation=True,
            max_length=self._max_tokens,
            return_tensors="pt",
            **tokenizer_options,
        )
