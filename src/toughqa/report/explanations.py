"""The stored form of explanations, and their conversion to table rows and weighted text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from toughqa.data.schemas import Schema
from toughqa.explain.analysis import Analysis, Measure, Record
from toughqa.scoring.intervals import Estimate

WeightedSegment = tuple[str, float]

# For a reader who does not know the methods.
METHOD_GUIDES = {
    "lime": "Which words of the question matter? The model is asked again with words left out. As a check, "
    "removing the top words should lower the answer's probability more than removing random ones.",
    "swap": "Does the answer depend on the exact wording? One word of the question is replaced. A drop for a "
    "synonym, or for an unimportant word, shows a brittle model.",
    "reduce": "Does the model read the whole question? Words are removed for as long as the answer stays. "
    "The more that can go, the more it relies on a few cues.",
    "gradients": "Which words of the question and the passage led to the answer? Each gets a part of the "
    "answer's score. The parts should add up to the score; the completeness error is how far they miss.",
    "fisher": "Which answers are fragile? The eigenvalue says how fast the answer changes under a tiny "
    "change of the input, and a colour how much a word contributes. A flip is an answer that changes after "
    "a small edit. An AUC above 50 means that fragile answers flip more; decile 10 is the most fragile.",
    "artifacts": "Can the data be answered without the question? The model gets a shuffled, cut or empty "
    "question. A high score there means that the passage gives the answer away.",
}


@dataclass(frozen=True)
class Explanations:
    """One model's analyses. `failures` has word weights for some wrong answers, by suite and example id."""

    model: str
    analyses: Sequence[Analysis]
    failures: Mapping[str, Mapping[str, Record]] = field(default_factory=dict)

    @property
    def metrics(self) -> dict[str, float]:
        """Each measure's value, keyed by `explain/<method>/<measure>`."""
        return {
            f"explain/{analysis.method}/{measure.name}": measure.value
            for analysis in self.analyses
            for measure in analysis.measures
        }


EXPLANATIONS_SCHEMA = Schema("explanations.json", Explanations)


def format_measure_rows(analysis: Analysis) -> list[list[str]]:
    """Return a header row, and then one row per measure of `analysis`."""

    def format_value(measure: Measure) -> str:
        if measure.low is None or measure.high is None:
            return f"{measure.value:.4g}"
        return str(Estimate(measure.value, measure.low, measure.high))

    rows = [
        [
            measure.name,
            str(measure.n),
            format_value(measure),
            "" if measure.p_value is None else f"{measure.p_value:.2g}",
        ]
        for measure in analysis.measures
    ]
    return [["measure", "n", "value [95% interval]", "p"], *rows]


def colorize_tokens(record: Mapping[str, Any]) -> list[list[WeightedSegment]]:
    """Split an explained example into text segments with weights scaled to [-1, 1].

    Args:
        record: An explanation with `question`, `context` and `words`.

    Returns:
        One list of segments each for the question and the context, over the range that has weights.
    """
    max_abs_weight = max((abs(word["weight"]) for word in record["words"]), default=0) or 1

    def generate_segments(field_name: str) -> Iterator[WeightedSegment]:
        words = [word for word in record["words"] if word["part"] == field_name]
        offset = words[0]["start"] if words else 0
        for word in words:
            yield record[field_name][offset : word["start"]], 0.0
            yield word["word"], round(word["weight"] / max_abs_weight, 2)
            offset = word["start"] + len(word["word"])

    return [
        segments
        for field_name in ("question", "context")
        if (segments := [(text, weight) for text, weight in generate_segments(field_name) if text])
    ]
