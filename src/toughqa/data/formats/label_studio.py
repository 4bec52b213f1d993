"""Label Studio's exports. JSON has tasks; JSON-MIN and CSV have a row for each annotation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from toughqa.data.formats.record import Fields
from toughqa.data.formats.values import is_blank

_SPAN_LIST = re.compile(r'\[\{(?=.*"start": ?\d)(?=.*"end": ?\d)', re.DOTALL)


def is_task(value: Fields) -> bool:
    """Return whether the JSON object `value` is a Label Studio task."""
    return isinstance(value.get("data"), dict) and ("annotations" in value or "completions" in value)


def flatten_task(task: Fields) -> Iterator[Fields]:
    """Yield the JSON-MIN rows of `task`. An unlabeled task gives one row without an annotation id."""
    annotations = task.get("annotations") or task.get("completions") or []
    submitted = [
        annotation
        for annotation in annotations
        if not (annotation.get("was_cancelled") or annotation.get("skipped"))
    ]
    for annotation in submitted or [None]:
        outputs: dict[str, list[Any]] = defaultdict(list)
        for result in annotation["result"] if annotation else ():
            if "from_name" in result:  # a relation has none
                value = result["value"]
                outputs[result["from_name"]] += [value] if "start" in value else _list_texts(value)
        single_texts = {
            name: values[0]
            for name, values in outputs.items()
            if len(values) == 1 and isinstance(values[0], str)
        }
        metadata = {"annotator": None, "annotation_id": annotation and annotation.get("id", 0)}
        yield {"id": task.get("id"), **task["data"], **outputs, **single_texts, **metadata}


def is_annotation(fields: Fields) -> bool:
    """Return whether `fields` is a row of a JSON-MIN or CSV export."""
    return "annotation_id" in fields and "annotator" in fields


def is_unlabeled(fields: Fields) -> bool:
    """Return whether the export row `fields` has no annotation."""
    return is_blank(fields["annotation_id"])


def list_span_columns(fields: Fields) -> list[str]:
    """Return the columns of `fields` that contain spans, since their names vary by project."""
    return [name for name, value in fields.items() if _is_span_list(value)]


def _list_texts(value: Fields) -> list[str]:
    texts: list[str] = value.get("choices") or value.get("text") or []
    return texts


def _is_span_list(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_SPAN_LIST.match(value))
    return isinstance(value, list) and any(isinstance(item, dict) and "start" in item for item in value)
