"""A model's one decoding policy, used on every suite."""

from dataclasses import dataclass
from typing import Self

from toughqa.example import YES_NO_KINDS
from toughqa.models.extractive.span import Span
from toughqa.utils.errors import InputError


@dataclass(frozen=True)
class Policy:
    """Gives the span, unless another answer's score exceeds it by more than the threshold.

    Without an `abstain_threshold` it never abstains. With `verdicts` it may answer yes or no. `window` and
    `overlap` count tokens.
    """

    window: int = 384
    overlap: int = 128
    abstain_threshold: float | None = None
    verdicts: bool = False

    @classmethod
    def from_json(cls, stored: object) -> Self:
        """Convert `stored`, the value of `toughqa_policy` in a checkpoint's config.json.

        Raises:
            InputError: It has another shape, as that of a later format version would.
        """
        match {"verdicts": False} | stored if isinstance(stored, dict) else None:  # the key is optional
            case {
                "window": int(window),
                "overlap": int(overlap),
                "abstain_threshold": int() | float() | None as threshold,
                "verdicts": bool(verdicts),
                **other_keys,
            } if not other_keys:
                return cls(window, overlap, threshold, verdicts)
        raise InputError(f"toughqa_policy in config.json is {stored}; restore it, or upgrade toughqa")

    def to_json(self) -> dict[str, int | float | bool | None]:
        """Return the value that `from_json` converts."""
        return {
            "window": self.window,
            "overlap": self.overlap,
            "abstain_threshold": self.abstain_threshold,
            "verdicts": self.verdicts,
        }

    def select_answer(self, context: str, span: Span) -> tuple[str, int | None]:
        """Return the answer for `span`, with its offset if it is a substring of `context`."""
        text, margin = self.find_best_alternative(span)
        if margin > (self.abstain_threshold or 0) or span.start == span.end:
            return text, None
        return context[span.start : span.end], span.start

    def find_best_alternative(self, span: Span) -> tuple[str, float]:
        """Return the best of no answer, yes and no, with its score minus that of `span`."""
        scores = self._score_alternatives(span)
        text = max(scores, key=scores.__getitem__)
        return text, scores[text] - span.score

    def compute_margins(self, span: Span) -> list[float]:
        """Return the changes in the scores of `span` that would alter `select_answer`'s result."""
        *others, best = sorted(self._score_alternatives(span).values())
        excess = best - span.score - (self.abstain_threshold or 0)
        return [excess, *(best - other for other in others)] if excess > 0 else [-excess]

    def _score_alternatives(self, span: Span) -> dict[str, float]:
        scores = {"": span.null_score if self.abstain_threshold is not None else float("-inf")}
        return scores | {"yes": span.yes_score, "no": span.no_score} if self.verdicts else scores

    @property
    def kinds(self) -> frozenset[str]:
        """The kinds of answer that the model can give at all."""
        kinds = frozenset({"span"} if self.abstain_threshold is None else {"span", "none"})
        return kinds | YES_NO_KINDS if self.verdicts else kinds

    def __str__(self) -> str:
        if self.abstain_threshold is None:
            return "always gives a span" + (", yes or no" if self.verdicts else "")
        others = "says yes, says no or abstains" if self.verdicts else "abstains"
        return f"gives a span, or {others} above a threshold of {self.abstain_threshold:.2f}"
