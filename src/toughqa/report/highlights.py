"""The parts of a failure's passage that are highlighted, and an excerpt that holds them."""

from toughqa.data.answer_search import locate_answer
from toughqa.example import NOT_IN_PASSAGE, Example
from toughqa.report.excerpts import Excerpt, Range, create_excerpt
from toughqa.report.failures import AnsweredExample


def find_answer_highlights(prediction: AnsweredExample) -> dict[str, list[Range]]:
    """Return the ranges of the right answer and of the model's answer in `prediction`, by CSS class."""
    example = prediction.example
    start = NOT_IN_PASSAGE if prediction.start is None else prediction.start
    predicted = [locate_answer(prediction.answer, example.context, start)] if prediction.answer else []
    return {
        "gold": [(answer.start, answer.end) for answer in example.located_answers[:1]],
        "predicted": [(answer.start, answer.end) for answer in predicted if answer.start != NOT_IN_PASSAGE],
    }


def create_passage_excerpt(example: Example, highlights: dict[str, list[Range]], max_length: int) -> Excerpt:
    """Return at most `max_length` characters of the passage of `example`, around its `highlights`."""
    anchor_offsets = [ranges[0][0] for ranges in highlights.values() if ranges]
    return create_excerpt(example.context, anchor_offsets, max_length)
