"""Reading predictions files."""

import json

import pandas as pd
import pytest

from toughqa.data.formats.predictions import read_predictions
from toughqa.utils.errors import InputError

from support import create_example

EXAMPLES = [
    create_example("Ada left in 1874.", "When?", "1874", id="1"),
    create_example("Ada left.", "Why?", id="b"),
]
EXPECTED = {"1": "1874", "b": ""}
ROWS = [{"id": 1, "prediction_text": "1874"}, {"id": "b", "prediction_text": ""}]
N_BEST = {"1": [{"text": "Ada", "probability": 0.1}, {"text": "1874", "probability": 0.8}], "b": []}


def write_and_read_predictions(tmp_path, name, content, **columns):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return read_predictions(tmp_path / name, EXAMPLES, columns)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.json", EXPECTED),
        ("p.json", {"1": 1874, "b": None}),
        ("p.json", ROWS),
        ("p.json", {"predictions": [row | {"no_answer_probability": 0.0} for row in ROWS]}),
        ("p.jsonl", "\n".join(map(json.dumps, ROWS))),
        ("p.json", N_BEST),
        ("p.json", {"1": ["1874", "Ada"], "b": ["", "Ada"]}),
        ("p.json", {"1": {"answer": "1874", "score": 0.9, "start": 12}, "b": {"answer": "", "score": 0.2}}),
        *(
            ("p.json", pd.DataFrame(ROWS).to_json(orient=orient))
            for orient in ("columns", "index", "split", "table")
        ),
        ("p.csv", "Id,Predicted\n1,1874\nb,\n"),
        ("p.csv", "qid;answer;prediction;score\n1;x;Ada;0,1\n1;x;1874;0,8\nb;x;;1\n"),
        ("p.tsv", "question\tanswer\nWhen?\t1874\nWhy?\t\n"),
    ],
)
def test_every_layout_gives_the_same_predictions(tmp_path, name, content):
    assert write_and_read_predictions(tmp_path, name, content) == EXPECTED


def test_column_overrides_select_id_and_prediction(tmp_path):
    assert (
        write_and_read_predictions(
            tmp_path, "p.csv", "key,answer,mine\n1,x,1874\nb,x,\n", id="key", prediction="mine"
        )
        == EXPECTED
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.json", [], "holds no predictions"),
        ("p.json", ["1874", ""], "unknown layout"),
        ("p.json", {"1": {"start": 3}}, "no prediction among the columns"),
        ("p.json", {"2": "1874"}, "first id is '2', and the data's is '1'"),
        ("p.csv", "id,prediction\n1,1874\n1,Ada\n", "several predictions and no score"),
        ("p.csv", "a,b\n1,1874\n", "found: 'a', 'b'"),
    ],
)
def test_ambiguous_predictions_raise_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        write_and_read_predictions(tmp_path, name, content)


def test_a_copy_of_the_data_is_not_scored_by_its_own_labels(tmp_path):
    table = "id,question,document,answer,{}\n1,When?,Ada left in 1874.,1874,Ada\n"
    assert write_and_read_predictions(tmp_path, "p.csv", table.format("generated_answer")) == {"1": "Ada"}
    with pytest.raises(InputError, match="'answer' holds the data's own answers"):
        write_and_read_predictions(tmp_path, "p.csv", table.format("bot"))
    assert write_and_read_predictions(tmp_path, "p.csv", table.format("bot"), prediction="answer") == {
        "1": "1874"
    }


def test_several_models_are_not_taken_for_an_n_best_list(tmp_path):
    table = "id,model,prediction,score\n1,first,1874,0.9\n{},second,Ada,0.95\n"
    with pytest.raises(InputError, match="row 3: a second model, 'second'"):
        write_and_read_predictions(tmp_path, "p.csv", table.format("1"))
    assert write_and_read_predictions(tmp_path, "p.csv", table.format("b")) == {"1": "1874", "b": "Ada"}
