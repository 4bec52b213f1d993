"""Reading delimited text and workbooks."""

import csv
import gzip
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toughqa.data.formats.number_format import format_number
from toughqa.data.formats.reading import read_examples
from toughqa.utils.errors import InputError

PASSAGE = 'Zoë said "NA; None" to agent 007,\nand paid 1,000 at 15% or $2.50.'
HEADER = ["question", "context", "answer"]
ANSWERS = ["NA", "None", "007", "1,000", "Zoë", ""]
ROWS = [[f"Question {number}?", PASSAGE, answer] for number, answer in enumerate(ANSWERS)]


def format_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def write_and_read_table(directory, content, name="data.csv"):
    (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_examples(directory / name)


def write_and_read_workbook(directory, rows, number_formats=()):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on the next sheet"])
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    for row_number, number_format in enumerate(number_formats, 2):
        sheet.cell(row_number, 3).number_format = number_format
    workbook.save(directory / "data.xlsx")
    return read_examples(directory / "data.xlsx")


def test_cells_are_read_as_strings(tmp_path):
    rows = write_and_read_table(tmp_path, format_csv([HEADER, *ROWS]))
    assert [[(a.text, a.start) for a in row.answers] for row in rows] == [
        [(answer, PASSAGE.index(answer))] if answer else [] for answer in ANSWERS
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("semicolons.csv", "sep=;\r\n" + format_csv([HEADER, *ROWS], delimiter=";")),
        ("unicode.txt", format_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16")),
        ("western.CSV", format_csv([HEADER, *ROWS]).encode("cp1252")),
        ("marked.csv", format_csv([HEADER, *ROWS]).encode("utf-8-sig")),
        ("windows.csv", format_csv([HEADER, *ROWS], lineterminator="\n").replace("\n", "\r\n")),
        ("zipped.tsv.gz", gzip.compress(format_csv([HEADER, *ROWS], delimiter="\t").encode())),
        (
            "titled.csv",
            format_csv(
                [["My questions, 2026"], [], [" Question", "PASSAGE ", "Answer"], ["", "", ""], *ROWS, []]
            ),
        ),
        ("spaced.csv", format_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "')),
        ("joined.csv", format_csv([HEADER, *ROWS[:2], HEADER, *ROWS[2:]])),
        ("reordered.csv", format_csv([["", *row[::-1], "notes"] for row in (HEADER, *ROWS)])),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_dialects_and_encodings_match_the_canonical_csv(tmp_path, name, content):
    assert write_and_read_table(tmp_path, content, name) == write_and_read_table(
        tmp_path, format_csv([HEADER, *ROWS])
    )


def test_workbook_matches_the_canonical_csv(tmp_path):
    assert write_and_read_workbook(tmp_path, [["Title"], [], HEADER, *ROWS]) == write_and_read_table(
        tmp_path, format_csv([HEADER, *ROWS])
    )


def test_numbers_in_a_workbook_read_as_excel_shows_them(tmp_path):
    cells = {"000": 7, "#,##0": 1000, "0%": 0.15, '"$"#,##0.00_);("$"#,##0.00)': 2.5, "General": 15.0}
    rows = write_and_read_workbook(
        tmp_path, [HEADER, *([key, PASSAGE, value] for key, value in cells.items())], cells
    )
    assert [row.answers[0].text for row in rows] == ["007", "1,000", "15%", "$2.50", "15"]


def test_date_cell_in_the_answer_column_raises(tmp_path):
    with pytest.raises(InputError, match="row 2: column 'answer': Excel has turned the cell into a date"):
        write_and_read_workbook(tmp_path, [HEADER, ["When?", "On 7 February.", date(2016, 2, 7)]])


@pytest.mark.parametrize(
    "rows",
    [
        [["question", "context", "Answer 1", "answer_2"], ["Who?", "Ada or Bo", "Ada", "Bo"]],
        [["question", "context", "answers"], ["Who?", "Ada or Bo", "['Ada', 'Bo']"]],
        [["question", "context", "answers"], ["Who?", "Ada or Bo", "['Ada'\n 'Bo']"]],
        [
            ["question", "context", "answers"],
            ["Who?", "Ada or Bo", "{'text': array(['Ada', 'Bo'], dtype=object)}"],
        ],
        [
            ["question", "context", "answers"],
            ["Who?", "Ada or Bo", '{"text": ["Ada", "Bo"], "answer_start": [0, 7]}'],
        ],
    ],
)
def test_multiple_answers_are_read_from_columns_or_lists(tmp_path, rows):
    assert [answer.text for answer in write_and_read_table(tmp_path, format_csv(rows))[0].answers] == [
        "Ada",
        "Bo",
    ]


def test_offset_selects_the_mention(tmp_path):
    assert (
        write_and_read_table(tmp_path, "question,context,answer,answer_start\nWho?,Bo or Bo,Bo,6.0")[0]
        .answers[0]
        .start
        == 6
    )


def test_unlocated_answer_warning_names_its_row(tmp_path, caplog):
    write_and_read_table(tmp_path, "Title\n\nid,question,context,answer\nx,Who?,Ada.,Bo\n")
    assert "row 4 (id x)" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("q,c,a\n1,2,3", "no header row"),
        ("question,context\nWho?,Ada", "row 2: 'answer' is missing"),
        ("question,context,answer\nWho?,Ada, Bo,Ada", "row 2: there are more cells"),
        ('question,context,answer\nWho?,"Ada,Ada\nWho?,Bo,Bo', "quotation mark"),
        ("question,context,passage,answer\nWho?,Ada,Bo,Bo", "two columns stand for 'context'"),
        ("question,context,answer\nWho?,,Ada", "row 2: 'context' is missing"),
    ],
)
def test_ambiguous_table_raises_with_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        write_and_read_table(tmp_path, content)


@given(st.text('a,;|\t"\n é=', min_size=1).filter(str.strip), st.sampled_from(",;|\t"))
def test_any_passage_round_trips_with_any_separator(tmp_path_factory, passage, separator):
    content = format_csv([HEADER, ["Who?", passage, "no answer"]], delimiter=separator)
    assert write_and_read_table(tmp_path_factory.getbasetemp(), content)[0].context == passage.strip()


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (3.5, "0.##", "3.5"),
        (-1500, '"$"#,##0', "-$1,500"),
        (-1500, "#,##0;[Red](#,##0)", "(1,500)"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.00", ".50"),
        (1_250_000, '0.0,," M"', "1.3 M"),
        (12.5, "#,##0.00\\ [$€-407]", "12.50 €"),
        (0.00001, "General", "0.00001"),
        (1874, "@", "1874"),
        (0.75, "# ?/?", None),
        (1500, "0.0E+00", None),
    ],
)
def test_format_number_matches_excel(value, number_format, expected):
    assert format_number(value, number_format) == expected


def test_workbook_line_endings_are_unescaped(tmp_path):
    assert (
        write_and_read_workbook(tmp_path, [HEADER, ["Who?", "Ada_x000D_\nleft.", "Ada"]])[0].context
        == "Ada\nleft."
    )


@pytest.mark.parametrize("start", [8, 12])
def test_offset_may_count_crlf_or_lf_line_endings(tmp_path, start):
    (row,) = write_and_read_table(
        tmp_path, f'question,context,answer,answer_start\nWho?,"a\r\nb\r\nc\r\nd\r\nX and X",X,{start}'
    )
    assert row.answers[0].start == 8


def test_multiline_answer_that_resembles_a_list_matches_a_crlf_passage(tmp_path):
    content = format_csv([HEADER, ["Who?", "[\r\n'", str(["[\n'"])]])
    (row,) = write_and_read_table(tmp_path, content)
    assert [(answer.text, answer.start) for answer in row.answers] == [("[\n'", 0)]


def test_merged_cells_and_notes_beside_a_table_change_nothing(tmp_path):
    rows = [[question, "Ada built it.", "Ada"] for question in ("Who?", "By whom?")]
    workbook = openpyxl.Workbook()
    for row in [["Questions"], HEADER, [*rows[0], "check this"], rows[1]]:
        workbook.active.append(row)
    for cell_range in ("A1:C1", "B3:B6", "C3:C4"):
        workbook.active.merge_cells(cell_range)
    workbook.save(tmp_path / "merged.xlsx")
    assert read_examples(tmp_path / "merged.xlsx") == write_and_read_workbook(tmp_path, [HEADER, *rows])


def test_a_file_that_is_cut_short_before_its_last_answer_is_refused(tmp_path):
    with pytest.raises(InputError, match="row 3 has 2 of 3 cells and no line end"):
        write_and_read_table(tmp_path, "question,context,answer\nWho?,Bo left.,Bo\nWhy?,Bo left bec")


@pytest.mark.parametrize(
    ("rows", "expected_kinds"),
    [
        ("Who?,Bo left.,Bo\nWhy?,Bo left.\n", ["span", "none"]),
        ("Who?,Bo left.,Bo\nWhy?,Bo left.,", ["span", "none"]),
        ("When?,Bo left.\nWho?,Bo left.,Bo\nWhy?,Bo left.", ["none", "span", "none"]),
    ],
)
def test_a_typed_row_may_omit_its_empty_answer(tmp_path, rows, expected_kinds):
    examples = write_and_read_table(tmp_path, f"question,context,answer\n{rows}")
    assert [example.kind for example in examples] == expected_kinds
