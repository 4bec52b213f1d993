"""Detects whether a checkpoint that toughqa did not train abstains."""

from collections.abc import Callable, Sequence

from toughqa.example import Example
from toughqa.models.extractive.checkpoint import Checkpoint
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.span import Span

# Plainly unanswerable. A checkpoint that was trained to abstain does so on most of them.
ABSTENTION_PROBE = tuple(
    Example(f"probe-{number}", question, context, kind="none")
    for number, (question, context) in enumerate(
        [
            ("Who painted the chapel's ceiling?", "The ferry leaves the north pier twice a day in summer."),
            ("How many moons does the planet have?", "Rye bread keeps well because its dough is sour."),
            ("When was the treaty signed?", "Otters sleep on their backs, and often wrap up in kelp."),
            ("Which team won the cup?", "Copper turns green after some years in damp sea air."),
            ("Where was the composer born?", "The library lends tools as well as books to its members."),
            ("Why did the bank raise its rates?", "A narrow path climbs through pines to a small lake."),
        ]
    )
)


def detect_policy(checkpoint: Checkpoint, find_spans: Callable[[Sequence[Example]], list[Span]]) -> Policy:
    """Return the recorded policy of `checkpoint`, or else one that abstains if its answer head does.

    Args:
        checkpoint: The model whose policy is needed.
        find_spans: Runs that model. It is called only for a trained head without a recorded policy.
    """
    if checkpoint.recorded_policy or not checkpoint.has_trained_head:
        return checkpoint.recorded_policy or Policy()
    abstention_count = sum(span.null_margin > 0 for span in find_spans(ABSTENTION_PROBE))
    return Policy(abstain_threshold=0.0 if abstention_count > len(ABSTENTION_PROBE) / 2 else None)
