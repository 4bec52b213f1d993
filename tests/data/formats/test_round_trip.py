"""Round trips through every format and layout, written with the libraries that users use."""

import csv
import json

import datasets
import openpyxl
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import write_examples
from toughqa.data.rows import to_row
from toughqa.data.sources import read_data
from toughqa.example import Answer, Example

TEXT = st.text("abZé北🎉07 ,;|\t\n\"'[]{}\\", min_size=1, max_size=12).map(str.strip).filter(bool)


@st.composite
def draw_examples(draw):
    examples = []
    for index in range(draw(st.integers(1, 4))):
        answer_texts, kind = (
            draw(st.lists(TEXT, min_size=1, max_size=3)),
            draw(st.sampled_from(["span", "none", "yes", "no"])),
        )
        answers = [
            Answer(text, sum(len(previous) + 1 for previous in answer_texts[:i]))
            for i, text in enumerate(answer_texts)
        ]
        examples.append(
            Example(f"q{index}", draw(TEXT), " ".join(answer_texts), tuple(answers) * (kind == "span"), kind)
        )
    return examples


def list_answers(example):
    """Return (text, offset) pairs. A yes/no answer has no offset."""
    boolean_answers = [(example.kind, None)] if example.kind in ("yes", "no") else []
    return [(answer.text, answer.start) for answer in example.answers] or boolean_answers


def get_question_fields(example, context_name="context"):
    return {"id": example.id, "question": example.question, context_name: example.context}


def to_answer_rows(example):
    flag = {"is_impossible": example.kind == "none"}
    answers = list_answers(example) or [("No answer", None)]
    return [
        get_question_fields(example) | flag | {"answer_text": text, "answer_start": start}
        for text, start in answers
    ]


def to_answer_columns(example):
    row = get_question_fields(example, "Passage")
    for number, (text, start) in enumerate((list_answers(example) + [(None, None)] * 3)[:3], 1):
        row |= {f"Answer {number}": text, f"answerStart{number}": start}
    return [row]


def to_flattened_rows(example):
    texts, starts = ([answer[index] for answer in list_answers(example)] for index in (0, 1))
    return [
        get_question_fields(example)
        | {"answers.text": texts, "answers.answer_start": [-1 if s is None else s for s in starts]}
    ]


def to_span_rows(example):
    spans = [{"start": -1 if start is None else start, "text": text} for text, start in list_answers(example)]
    return [get_question_fields(example, "text") | {"answer": spans}]


def write_workbook(rows, path):
    workbook = openpyxl.Workbook()
    for cells in [list(rows[0]), *(row.values() for row in rows)]:
        workbook.active.append([str(cell) if isinstance(cell, list | dict) else cell for cell in cells])
    workbook.save(path)


def write_windows_table(rows, path):
    with path.open("w", encoding="utf-16", newline="\r\n") as file:
        writer = csv.DictWriter(file, rows[0], delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


LAYOUTS = [
    lambda example: [to_row(example)],
    to_answer_rows,
    to_answer_columns,
    to_flattened_rows,
    to_span_rows,
]
WRITERS = {
    "a.csv": lambda rows, path: pd.DataFrame(rows).to_csv(path),
    "a.csv.gz": lambda rows, path: pd.DataFrame(rows).to_csv(path, sep=";", index=False),
    "a.txt": write_windows_table,
    "a.xlsx": write_workbook,
    "a.parquet": lambda rows, path: pd.DataFrame(rows).to_parquet(path),
    "a.jsonl": lambda rows, path: pd.DataFrame(rows).to_json(path, orient="records", lines=True),
    **{
        f"{orient}.json": lambda rows, path, orient=orient: pd.DataFrame(rows).to_json(path, orient=orient)
        for orient in ("columns", "index", "records", "split", "table")
    },
    "saved": lambda rows, path: datasets.Dataset.from_list(rows).save_to_disk(path),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=20)
@given(draw_examples())
def test_every_format_round_trips(tmp_path_factory, layout, examples):
    if layout is to_answer_columns:  # answer columns that are all blank mean no labels
        assume(any(example.kind != "none" for example in examples))
    directory, rows = (
        tmp_path_factory.mktemp("formats"),
        [row for example in examples for row in layout(example)],
    )
    for name, write in WRITERS.items():
        write(rows, directory / name)
        assert read_examples(directory / name) == examples, name
    dataset = datasets.Dataset.from_list(rows)
    for source in (
        rows,
        pd.DataFrame(rows),
        dataset,
        dataset.flatten(),
        dataset.to_dict(),
        dataset.to_pandas(),
    ):
        assert read_data(source) == examples


@given(draw_examples())
def test_nested_layouts_and_examples_file_round_trip(tmp_path_factory, examples):
    def to_squad(example):
        answers = [{"text": text, "answer_start": start} for text, start in list_answers(example)]
        question = {
            "id": example.id,
            "question": example.question,
            "answers": answers,
            "is_impossible": str(not answers),
        }
        return {"paragraphs": [{"context": example.context, "qas": [question]}]}

    def to_task(example):
        (row,) = to_span_rows(example)
        results = [{"from_name": "label", "value": span} for span in row.pop("answer")]
        return {"id": row.pop("id"), "data": row, "annotations": [{"result": results}]}

    path = tmp_path_factory.getbasetemp() / "nested.json"
    for content in ({"data": list(map(to_squad, examples))}, list(map(to_task, examples))):
        path.write_text(json.dumps(content))
        if isinstance(content, dict) or any(example.kind != "none" for example in examples):
            assert read_examples(path) == examples
    write_examples(path, examples)
    assert read_examples(path) == examples


def test_filtering_a_data_frame_changes_no_label():
    context = "Ana Lee founded it."
    frame = pd.DataFrame(
        {"question": ["What?", "Who?", "Who?"], "context": context, "answer": ["it", "Ana Lee", "Lee"]}
    )
    (example,) = read_data(frame[frame.question == "Who?"])
    assert (example.id, [answer.text for answer in example.answers]) == ("1", ["Ana Lee", "Lee"])
    assert [row.id for row in read_data(frame.set_index(pd.Index([7, 8, 9], name="key")))] == ["7", "8", "9"]
    assert read_data({name: frame[name].to_numpy() for name in frame}) == read_data(frame)
    assert len(read_data(frame.set_axis(["7", "8", "9"]))) == 3
    assert read_data(dict(frame)) == read_data(frame)
