"""Reading JSON layouts and Parquet files."""

import gzip
import json

import pandas as pd
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_stored_examples, write_examples
from toughqa.example import NOT_IN_PASSAGE, Answer, Example
from toughqa.utils.errors import InputError

ROW = {"id": "1", "question": "Who?", "context": "Bo met Ada."}
FLAT_ROW = ROW | {"answers": {"text": ["Ada"], "answer_start": [7]}}
EXPECTED = Example("1", "Who?", "Bo met Ada.", (Answer("Ada", 7),))
SQUAD_QUESTIONS = [{"id": "1", "question": "Who?", "answers": [{"text": "Ada", "answer_start": 7}]}]
MRQA_QUESTION = {
    "qid": "1",
    "question": "Who?",
    "answers": ["Ada"],
    "detected_answers": [{"text": "Ada", "char_spans": [[7, 9]]}],
}


def write_and_read_records(tmp_path, *records, name="é, a file.jsonl"):
    content = "\r\n\r\n".join(map(json.dumps, records)).encode("utf-8-sig")
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith("gz") else content)
    return read_examples(tmp_path / name)


@pytest.mark.parametrize("name", ["é, a file.json", "data.JSONL.gz"])
@pytest.mark.parametrize(
    "records",
    [
        [FLAT_ROW],
        [[FLAT_ROW]],
        [{"version": 1, "questions": [FLAT_ROW]}],
        [FLAT_ROW | {"tags": "['own', tags]", "start": "2026-01-01"}],
        [ROW | {"answer": "Ada"}],
        [ROW | {"answers": ["Ada"]}],
        [{"version": "1.1", "data": [{"paragraphs": [{"context": ROW["context"], "qas": SQUAD_QUESTIONS}]}]}],
        [{"header": {}}, {"context": ROW["context"], "qas": [MRQA_QUESTION]}],
    ],
)
def test_every_layout_gives_the_same_example(tmp_path, records, name):
    assert write_and_read_records(tmp_path, *records, name=name) == [EXPECTED]


def test_parquet_file_is_read(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([FLAT_ROW]), tmp_path / "data.parquet")
    assert read_examples(tmp_path / "data.parquet") == [EXPECTED]


def test_kinds_are_inferred(tmp_path):
    impossible = {"context": "Bo.", "qas": [SQUAD_QUESTIONS[0] | {"is_impossible": True}]}
    boolq = {"question": "is it", "passage": "It is not.", "answer": False}
    rows = write_and_read_records(tmp_path, ROW | {"id": "0", "answers": []}, impossible, boolq)
    assert [(row.kind, row.answers) for row in rows] == [("none", ()), ("none", ()), ("no", ())]


def test_boolq_contrast_set_yields_perturbed_questions(tmp_path):
    def create_passage(text, *perturbations):
        questions = [{"perturbed_q": question, "answer": answer} for question, answer in perturbations]
        return {
            "title": "T",
            "paragraph": text,
            "question": "is it",
            "answer": "TRUE",
            "perturbed_questions": questions,
        }

    placeholder = create_passage("Paragraph", ("Perturbed Q", "New Answer"))
    rows = write_and_read_records(
        tmp_path,
        {"data": [placeholder, create_passage("It is.", ("was it", "TRUE"), ("", ""), ("is he", "FALSE"))]},
    )
    assert [(row.question, row.context, row.kind) for row in rows] == [
        ("was it", "It is.", "yes"),
        ("is he", "It is.", "no"),
    ]


def test_a_wrong_offset_moves_to_the_nearest_whole_word_and_is_counted(tmp_path, caplog):
    row = {
        "question": "Who?",
        "context": "Ada met Adam and Ada.",
        "answers": [{"text": "Ada", "answer_start": 12}],
    }
    assert write_and_read_records(tmp_path, row)[0].answers == (Answer("Ada", 17),)
    assert "offset from its text in 1 questions" in caplog.text


def test_answer_search_ignores_case_and_spacing(tmp_path):
    row = {"question": "Who?", "context": "It was Ada\u00a0\nKing.", "answer": " ada king"}
    assert write_and_read_records(tmp_path, row)[0].answers == (Answer("Ada\u00a0\nKing", 7),)


@pytest.mark.parametrize(
    ("context", "answer", "start"), [("It is known.", "now", NOT_IN_PASSAGE), ("首都是北京市", "北京", 3)]
)
def test_an_answer_is_inside_a_word_only_in_unspaced_text(tmp_path, context, answer, start):
    (row,) = write_and_read_records(
        tmp_path, {"question": "?", "context": context, "answer": answer, "tags": ["own"]}
    )
    assert row.answers == (Answer(answer, start),)


def test_unlocated_answer_is_retained_with_a_warning(tmp_path, caplog):
    _, row = write_and_read_records(tmp_path, FLAT_ROW, ROW | {"id": "2", "answer": "Cy"})
    assert (row.kind, row.answers) == ("span", (Answer("Cy", NOT_IN_PASSAGE),))
    assert "question 2 (id 2)" in caplog.text


def test_duplicate_ids_get_unique_suffixes(tmp_path):
    rows = write_and_read_records(
        tmp_path,
        FLAT_ROW,
        FLAT_ROW,
        FLAT_ROW | {"question": "Whom?"},
        FLAT_ROW | {"id": "1#2", "question": "Eh?"},
    )
    assert [(row.id, row.question) for row in rows] == [("1", "Who?"), ("1#3", "Whom?"), ("1#2", "Eh?")]


@given(st.text(), st.text(), st.text(min_size=1).filter(str.strip), st.text())
def test_written_examples_round_trip(tmp_path_factory, question, before, answer, after):
    path = tmp_path_factory.getbasetemp() / "round_trip.jsonl"
    row = Example("1", question, before + answer + after, (Answer(answer, len(before)),), tags={"a": "b"})
    write_examples(path, [row])
    assert read_examples(path) == read_stored_examples(path) == [row]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b"", "no questions"),
        ("a.json", b'{"data": [\n{', "line 2: not valid JSON"),
        ("a.json", b"[" * 100_000, "too deeply nested"),
        ("a.json", b"[1]", "record 1: unknown layout"),
        ("a.json", b'{"question": "?", "answers": []}', "question 1: 'context' is missing"),
        ("a.json", b'{"question": "?", "context": "c"}', "'answer' is missing"),
        ("a.json", b'{"question": "?", "context": "c", "answer": 0}', "not text"),
        ("a.json.gz", gzip.compress(b"{}")[:-4], "cannot be read"),
        ("a.parquet", b"PAR1", "cannot be read"),
        ("a.xlsx", b"text", "cannot be read"),
        ("a.xls", b"", "save the questions as"),
    ],
    ids=range(11),
)
def test_invalid_file_raises_a_one_line_error_with_its_name(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=rf"^[^\n]*{name}[^\n]*{message}[^\n]*$"):
        read_examples(tmp_path / name)


def test_an_arrow_file_from_to_feather_is_read(tmp_path):
    row = {"question": "Who?", "context": "Ada left.", "answer": "Ada"}
    pd.DataFrame([row]).to_feather(tmp_path / "data.arrow")
    (example,) = read_examples(tmp_path / "data.arrow")
    assert (example.question, example.answers[0].text) == ("Who?", "Ada")
