"""Makes the examples' ids unique, and links Adversarial SQuAD's attacked copies to their sources."""

import logging
from dataclasses import replace

from toughqa.example import Example

log = logging.getLogger(__name__)

_ATTACK_SUFFIX = "-high-conf"  # how Adversarial SQuAD marks an attacked copy's id


def assign_unique_ids(examples: list[Example], origin: str) -> list[Example]:
    """Rename examples with a duplicate id to `id#2`, `id#3` and so on, and log a warning.

    Args:
        examples: The examples, whose ids may repeat.
        origin: The name of the data in the warning.

    Returns:
        The examples in the same order, with unique ids.
    """
    used_ids = {example.id for example in examples}
    last_suffix_by_id: dict[str, int] = {}
    unique_examples = []
    for example in examples:
        unique_id = example.id
        if unique_id in last_suffix_by_id:
            while unique_id in used_ids:
                last_suffix_by_id[example.id] += 1
                unique_id = f"{example.id}#{last_suffix_by_id[example.id]}"
            used_ids.add(unique_id)
        last_suffix_by_id.setdefault(example.id, 1)
        unique_examples.append(example if unique_id == example.id else replace(example, id=unique_id))
    if renamed_count := len(used_ids) - len(last_suffix_by_id):
        log.warning("%s: %d questions reuse an id, and are renamed to ID#2, ID#3, ...", origin, renamed_count)
    return unique_examples


def link_attack_sources(examples: list[Example]) -> list[Example]:
    """Return `examples` with each Adversarial SQuAD copy linked to its source, if that is present."""
    by_id = {example.id: example for example in examples}

    def link_to_source(example: Example) -> Example:
        source = by_id.get(example.id.partition(_ATTACK_SUFFIX)[0], example)
        return example if source is example or example.source_id else example.derive_from(source, example.id)

    return [link_to_source(example) for example in examples]
