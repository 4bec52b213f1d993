"""Marks the rows whose target is a teacher's output. It needs no torch, so that mixing starts quickly."""

from toughqa.example import Example

HIDDEN_TEXT_TAG, LABEL_TAG = "hidden_from_teacher", "label_counts"


def anchor_example(example: Example, hidden_text: str = "", *, uses_label: bool = False) -> Example:
    """Return a copy of `example` whose target is the teacher's output on the passage without `hidden_text`.

    With `uses_label`, the label is half of the target.
    """
    return example.with_tags(**{HIDDEN_TEXT_TAG: hidden_text} | ({LABEL_TAG: "yes"} if uses_label else {}))


def is_anchored(example: Example) -> bool:
    """Return whether `example` is a result of `anchor_example`."""
    return HIDDEN_TEXT_TAG in example.tags
