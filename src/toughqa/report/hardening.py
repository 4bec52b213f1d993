"""What a hardening did, as hardening.json and as sentences."""

from dataclasses import dataclass

from toughqa.data.schemas import Schema

BEFORE, AFTER = "before", "after"  # the two models' names


@dataclass(frozen=True)
class HardeningRecord:
    """`key` identifies the model, the data, the settings and the code."""

    key: str
    time_limit: float | None
    drop_by_remedy: dict[str, float | None]
    row_count: int
    is_complete: bool
    weight_fraction: float


HARDENING_SCHEMA = Schema("hardening.json", HardeningRecord)


def describe_hardening(record: HardeningRecord) -> list[str]:
    """Return the sentences that say what `record` trained on, and what it selected."""
    remedies = [
        name if drop is None else f"{name} ({drop:.0f})" for name, drop in record.drop_by_remedy.items()
    ]
    return [
        f"Trained against, with the F1 that each cost on the tune split: {', '.join(remedies)}.",
        f"The training had {record.row_count:,} rows"
        + ("." if record.is_complete else ", and --time-limit stopped it early."),
        f"The model keeps {record.weight_fraction:.0%} of the change in the weights, as selected on tune.",
    ]
