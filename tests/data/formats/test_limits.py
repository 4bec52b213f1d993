"""Size limits on input files."""

import gzip
import json
import sys

import openpyxl
import pyarrow.parquet
import pytest

from toughqa.data import file_io
from toughqa.data.formats.conversion import MAX_CHARACTERS
from toughqa.data.formats.reading import read_examples
from toughqa.utils.errors import InputError

from support import SAMPLE, run_command

ROW = {"question": "Who?", "context": "Ada left.", "answer": "Ada"}


def write_oversized_sparse_file(path):
    with path.open("wb") as file:
        file.truncate(file_io.MAX_BYTES + 1)


def write_oversized_gzip_file(path):
    path.write_bytes(gzip.compress(bytes(file_io.MAX_BYTES // 100 + 1)) * 100)


def create_writer(content):
    return lambda path: path.write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize(
    ("name", "write_file", "message"),
    [
        ("empty.csv", create_writer(""), "no header row"),
        ("truncated.json", create_writer((SAMPLE / "ordinary.json").read_bytes()[:5000]), "not valid JSON"),
        ("truncated.json.gz", create_writer(gzip.compress(json.dumps(ROW).encode())[:-9]), "cannot be read"),
        ("nested.json", create_writer('{"data":' * 10**6), "too deeply nested"),
        ("typed.jsonl", create_writer(json.dumps(ROW | {"context": [7]})), "is not text"),
        (
            "long.jsonl",
            create_writer(json.dumps(ROW | {"context": "a " * MAX_CHARACTERS})),
            "1,000,000 characters",
        ),
        ("large.jsonl", write_oversized_sparse_file, "more than 2 GB"),
        ("large.jsonl.gz", write_oversized_gzip_file, "more than 2 GB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_gives_a_one_line_error_within_2_gb_of_memory(tmp_path, name, write_file, message):
    write_file(tmp_path / name)
    command = [sys.executable, "-c", "from toughqa.cli.app import main; main()", "leaks"]
    process = run_command(
        "prlimit", f"--as={2 << 30}", *command, "--train", name, "--test", name, status=2, cwd=tmp_path
    )
    (line,) = process.stderr.splitlines()
    assert name in line
    assert message in line


def test_size_limit_applies_to_uncompressed_workbook_and_parquet_data(tmp_path, monkeypatch):
    rows = [ROW | {"context": f"Ada left {number}. " * 1000} for number in range(50)]
    workbook = openpyxl.Workbook()
    for cells in [list(ROW), *(list(row.values()) for row in rows)]:
        workbook.active.append(cells)
    workbook.save(tmp_path / "rows.xlsx")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "rows.parquet")
    monkeypatch.setattr(file_io, "MAX_BYTES", 200_000)
    for path in tmp_path.iterdir():
        assert path.stat().st_size < file_io.MAX_BYTES
        with pytest.raises(InputError, match="uncompressed"):
            read_examples(path)
