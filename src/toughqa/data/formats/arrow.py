"""Parquet and Arrow files, and the directories that `Dataset.save_to_disk` writes."""

import io
from collections.abc import Iterator
from pathlib import Path

import pyarrow.ipc
import pyarrow.parquet

from toughqa.data.file_io import read_bytes, require_size_within_limit, wrap_read_errors
from toughqa.data.formats.record import Fields, FormatError
from toughqa.data.json_files import read_json


def read_parquet(path: Path) -> Iterator[Fields]:
    """Read a Parquet file in batches.

    Args:
        path: The file to read.

    Yields:
        The fields of each row.

    Raises:
        InputError: The file is unreadable or exceeds the size limit.
    """
    with wrap_read_errors(path):
        file = pyarrow.parquet.ParquetFile(io.BytesIO(read_bytes(path)))
        row_groups = map(file.metadata.row_group, range(file.num_row_groups))
        require_size_within_limit(path, sum(group.total_byte_size for group in row_groups))
        for batch in file.iter_batches(256):
            yield from batch.to_pylist()


def read_arrow(path: Path) -> Iterator[Fields]:
    """Read an Arrow file, in the stream format of `datasets` or in Feather's.

    Args:
        path: The file to read.

    Yields:
        The fields of each row.

    Raises:
        InputError: The file is unreadable or exceeds the size limit.
    """
    with wrap_read_errors(path):
        # Feather's format is the stream between a marker and a footer.
        for batch in pyarrow.ipc.open_stream(read_bytes(path).removeprefix(b"ARROW1\0\0")):
            yield from batch.to_pylist()


def read_saved_dataset(directory: Path) -> Iterator[Fields]:
    """Read a dataset that `save_to_disk` wrote.

    Args:
        directory: A saved `Dataset`, or a saved `DatasetDict` with one split.

    Yields:
        The fields of each row.

    Raises:
        FormatError: `directory` is not a saved dataset, or has several splits.
        InputError: A file is unreadable, or the dataset exceeds the size limit.
    """
    if (splits_path := directory / "dataset_dict.json").is_file():
        with wrap_read_errors(splits_path):
            splits = read_json(splits_path)["splits"]
        if len(splits) != 1:
            raise FormatError(f"holds the splits {', '.join(splits)}; give the directory of one of them")
        directory /= splits[0]
    if not (state_path := directory / "state.json").is_file():
        raise FormatError("is a directory that `save_to_disk` did not write; give a file in it")
    with wrap_read_errors(state_path):
        paths = [directory / Path(file["filename"]).name for file in read_json(state_path)["_data_files"]]
        require_size_within_limit(directory, sum(path.stat().st_size for path in paths))
    for path in paths:
        yield from read_arrow(path)
