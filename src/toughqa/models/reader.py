"""The protocol of anything that answers questions, and its results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from toughqa.data.answer_search import locate_answer
from toughqa.example import NOT_IN_PASSAGE, Answer, Example

DEFAULT_MAX_TOKENS = 4096  # in an endpoint's reply, which includes a reasoning model's thinking
DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT = 4, 300.0  # an endpoint's requests, and the seconds for each


@dataclass(frozen=True, slots=True)
class Prediction:
    """A reader's answer. An empty `text` abstains, and `None` is no reply.

    Only a checkpoint gives a span's `start` offset and `probability`.
    """

    text: str | None
    start: int | None = None
    probability: float | None = field(default=None, compare=False)

    def to_row(self, example: Example) -> dict[str, Any]:
        """Return the `predict --details` row for `example`. Free text gets its first offsets."""
        text = self.text or ""
        span = locate_answer(text, example.context) if self.start is None else Answer(text, self.start)
        start, end = (None, None) if span.start == NOT_IN_PASSAGE else (span.start, span.end)
        return {
            "id": example.id,
            "prediction_text": text,
            "start": start,
            "end": end,
            "score": self.probability,
        }


@dataclass(frozen=True)
class ReaderCard:
    """A reader's provenance. `kinds` are the kinds of answer that its policy allows."""

    source: str
    fingerprint: str
    policy: str
    kinds: tuple[str, ...]
    revision: str = ""
    leaked: bool = False
    runtime: str = ""  # the device and precision, or an endpoint's host and request options
    prompt: str = ""  # the template of a generative model or an endpoint


def create_text_reader_card(
    source: str,
    abstain: bool,
    yes_no: bool,
    runtime: str = "",
    *,
    fingerprint: str = "none",
    prompt: str = "",
) -> ReaderCard:
    """Describe a reader that gives text. Capabilities are declared, so no reply can change a gate.

    Args:
        source: Its name in reports.
        abstain: Whether it may give no answer.
        yes_no: Whether it may answer yes or no.
        runtime: An endpoint's host and request options.
        fingerprint: Identifies its weights, if they are known.
        prompt: The template of its prompt. A reader that has one may reply in sentences.

    Returns:
        The card.
    """
    kinds = ("span", *(["none"] if abstain else []), *(["yes", "no"] if yes_no else []))
    policy = "gives text" + (", or abstains" if abstain else "") + (", or says yes or no" if yes_no else "")
    return ReaderCard(source, fingerprint, policy, kinds, runtime=runtime, prompt=prompt)


def format_model_label(name: str, leaked: bool) -> str:
    """Return `name` as it is shown beside scores, marked if the model is `leaked`."""
    return f"{name} (leaked)" if leaked else name


class Reader(Protocol):
    """Anything that answers questions."""

    @property
    def card(self) -> ReaderCard: ...

    def answer_questions(self, examples: Sequence[Example]) -> list[Prediction]:
        """Return one prediction for each of `examples`, in order."""
