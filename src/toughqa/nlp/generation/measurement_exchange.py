"""Exchange of two measurements together with their unit conversions: "300 km (190 mi)"."""

import re
from collections.abc import Iterator

from toughqa.example import Example
from toughqa.nlp.analysis.entities import Mention
from toughqa.nlp.analysis.rival_answers import is_distinguished_by_question
from toughqa.nlp.generation.renaming import find_occurrences
from toughqa.nlp.generation.renumbering import has_unstated_comparison

_VALUE = r"[0-9]+(?:[.,][0-9]+)*"
_MEASUREMENT = re.compile(
    rf"(?<![\w.,–−-])(?<![0-9] to )(?<![0-9] and )(?P<value>{_VALUE})\s?[^\d(),.;]{{1,25}}"
    rf"\((?P<converted_value>{_VALUE})(?P<converted_unit>\s[^(),.;]{{1,12}})\)"
)


def generate_measurement_exchanges(answer: Mention, example: Example) -> Iterator[dict[str, str]]:
    """Yield the replacements that exchange the measurement at `answer` with another in the same units."""
    measurements = [m for m in _MEASUREMENT.finditer(example.context) if _has_unique_values(m, example)]
    source = next((m for m in measurements if m.start() <= answer.start < m.end()), None)
    if not source or has_unstated_comparison(answer, example):
        return
    for other in sorted(measurements, key=lambda match: abs(match.start() - source.start())):
        if other is source or other["converted_unit"] != source["converted_unit"]:
            continue
        source_mention, other_mention = (Mention(m[0], *m.span(), "number") for m in (source, other))
        if is_distinguished_by_question(source_mention, other_mention, example):
            pairs = [(source[group], other[group]) for group in ("value", "converted_value")]
            yield dict(pairs) | {new: old for old, new in pairs}


def _has_unique_values(measurement: re.Match[str], example: Example) -> bool:
    text = f"{example.context} {example.question}"
    return len(find_occurrences(text, measurement["value"], measurement["converted_value"])) == 2
