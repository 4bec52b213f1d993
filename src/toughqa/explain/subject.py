"""The interface to the model being explained, implemented for a black-box reader."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from toughqa.data.answer_search import locate_answer
from toughqa.example import NOT_IN_PASSAGE, YES_NO_KINDS, Answer, Example
from toughqa.models.reader import Reader
from toughqa.scoring.free_text import select_scorer
from toughqa.scoring.intervals import FloatArray
from toughqa.scoring.metrics import parse_yes_no, score_answer
from toughqa.utils.errors import InputError

if TYPE_CHECKING:
    from toughqa.explain.embeddings import EmbeddedInput


class Subject:
    """The model being explained. Subclasses add probabilities and gradients.

    In this package, a `prediction` is an `Example` labeled with the model's answer instead of the gold ones.
    """

    has_gradients: ClassVar[bool] = False

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.score_reply = select_scorer(is_free_text=bool(reader.card.prompt))  # as an audit scores it

    def label_with_predictions(self, examples: Sequence[Example]) -> list[Example]:
        """Replace each example's gold answers with the model's answer.

        Args:
            examples: The examples to run the model on.

        Returns:
            One relabeled copy per example.

        Raises:
            InputError: If the model gives no usable reply to an example.
        """
        predictions = []
        for example, output in zip(examples, self.reader.answer_questions(examples), strict=True):
            if output.text is None:
                source = self.reader.card.source
                raise InputError(
                    f"{source}: gave no usable reply to {example.question!r}; see the cause above"
                )
            if not output.text:
                predictions.append(example.with_kind("none"))
                continue
            start = (
                locate_answer(output.text, example.context).start if output.start is None else output.start
            )
            # "No. 10" or "True" may be a span.
            may_be_yes_no = start == NOT_IN_PASSAGE or (output.start is None and example.kind in YES_NO_KINDS)
            kind = parse_yes_no(output.text) if may_be_yes_no else None
            predictions.append(
                example.with_kind(kind) if kind else example.with_answers(Answer(output.text, start))
            )
        return predictions

    def predict_answers(self, examples: Sequence[Example]) -> list[str]:
        """Return the text of the model's answer to each of `examples`."""
        return [get_answer_text(prediction) for prediction in self.label_with_predictions(examples)]

    def compute_agreement(self, predictions: Sequence[Example]) -> FloatArray:
        """Return the F1, from 0 to 1, of the model's answer against the label of each of `predictions`."""
        pairs = zip(predictions, self.predict_answers(predictions), strict=True)
        return np.array([score_answer(prediction, answer).f1 for prediction, answer in pairs])

    def score_answers(self, predictions: Sequence[Example]) -> FloatArray:
        """Return the probability of the label of each of `predictions`, or the agreement for a black box."""
        return self.compute_agreement(predictions)

    def find_nearest_word(self, word: str) -> str | None:
        """Return the nearest neighbor of `word` in the model's embedding space, or `None` without one."""
        return None

    def embed_example(self, prediction: Example) -> EmbeddedInput:
        """Embed one input for the gradient-based methods.

        Args:
            prediction: An example labeled with the model's answer.

        Returns:
            The word embeddings, with the function that maps them to logits.

        Raises:
            InputError: If the model provides no gradients, as in this base class.
        """
        raise self.create_gradient_error()

    def create_gradient_error(self) -> InputError:
        """Return the error for a method that needs gradients."""
        return InputError(f"{self.reader.card.source}: has no gradients; use lime, swap, reduce or artifacts")


def get_answer_text(prediction: Example) -> str:
    """Return the answer of `prediction`: "yes", "no", the span's text, or "" for an abstention."""
    if prediction.kind in YES_NO_KINDS:
        return prediction.kind
    return prediction.answers[0].text if prediction.answers else ""
