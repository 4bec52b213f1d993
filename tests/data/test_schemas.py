"""Typed, versioned JSON files."""

import pytest

from toughqa.data.json_files import read_json, write_json
from toughqa.evaluation.runs import RUN_SCHEMA, Run
from toughqa.models.reader import ReaderCard
from toughqa.utils.errors import InputError

RUN = Run(ReaderCard("m", "0", "gives text", ("span",)), {"original": {"q": "007"}}, {"original": {"q": 3}})


def test_a_value_round_trips_with_its_types(tmp_path):
    RUN_SCHEMA.write(tmp_path, RUN)
    assert RUN_SCHEMA.read(tmp_path) == RUN


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"format_version": 2}, "has format_version 2, not 1; upgrade toughqa"),
        ({"card": {"source": "m"}}, "at card.fingerprint: Field required"),
        ({"starts": {"original": {"q": "first"}}}, "at starts.original.q: Input should be a valid integer"),
    ],
)
def test_invalid_file_error_names_the_file_and_cause(tmp_path, change, expected):
    RUN_SCHEMA.write(tmp_path, RUN)
    path = tmp_path / "predictions.json"
    write_json(path, read_json(path) | change)
    with pytest.raises(InputError, match=rf"predictions\.json.* {expected}"):
        RUN_SCHEMA.read(tmp_path)
