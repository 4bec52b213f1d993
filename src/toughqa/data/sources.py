"""Fetches a dataset from a hub, URL, file or mirror, and verifies its row count and checksum."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from toughqa.data import downloads
from toughqa.data.file_io import read_bytes
from toughqa.data.formats.reading import Columns, build_examples, convert_rows, read_examples
from toughqa.data.formats.record import IsHeader, Record
from toughqa.data.formats.selection import create_records, read_records
from toughqa.data.rows import Row, fingerprint_examples
from toughqa.data.schemas import Schema
from toughqa.example import Example
from toughqa.utils.errors import InputError

_MIRROR_HINT = "check the network, or for a study set TOUGHQA_MIRROR to a directory that contains it"


@dataclass(frozen=True)
class Split:
    """One split of a dataset. Unless it has a `path`, it needs `rows` or `sha256`.

    Attributes:
        rows: The expected number of questions.
        url: Where the file is downloaded from.
        path: A local file.
        sha256: The expected hash of the file's content, after any gzip is undone.
        member: The file's path in the ZIP archive at `url`.
    """

    rows: int | None = None
    url: str | None = None
    path: Path | None = None
    sha256: str | None = None
    member: str | None = None


@dataclass(frozen=True)
class Source:
    """A dataset.

    Attributes:
        credit: Its authors and licence, for the report.
        splits: Its splits by name.
        hub: Its name on the Hugging Face hub, for the splits that have no `url` or `path`.
        config: Its configuration on the hub.
        revision: Its commit on the hub.
        columns: The column that holds each field, where its name is not recognized.
    """

    credit: str
    splits: dict[str, Split]
    hub: str | None = None
    config: str | None = None
    revision: str | None = None
    columns: dict[str, str] | None = None

    def __post_init__(self) -> None:
        for name, split in self.splits.items():
            if not (self.hub or split.url or split.path):
                raise ValueError(f"the split {name!r} needs a 'url' or a 'path', or the source a 'hub' name")
            if not (split.path or split.rows or split.sha256):
                raise ValueError(f"the split {name!r} needs its number of 'rows' or its 'sha256'")


@dataclass(frozen=True)
class Provenance:
    """The origin and fingerprint of a fetched split. `complete` is false if rows are missing."""

    origin: str
    credit: str
    rows: int
    complete: bool
    fingerprint: str


PROVENANCE_SCHEMA = Schema("provenance.json", dict[str, Provenance])


def fetch_split(
    source_name: str, source: Source, split_name: str, partial_ok: bool = False
) -> tuple[list[Example], Provenance]:
    """Fetch and verify one split of a source. An invalid download is removed from the cache.

    Args:
        source_name: The source's name, in messages and in mirror paths.
        source: The source's declaration.
        split_name: A key of `source.splits`.
        partial_ok: Whether to accept fewer rows than the split declares.

    Returns:
        The examples and their provenance.

    Raises:
        InputError: The split is unknown, cannot be read, or has an unexpected row count or checksum.
    """
    label = f"{source_name}/{split_name}"
    if split_name not in source.splits:
        raise InputError(f"{label}: the source has no such split; choose from {', '.join(source.splits)}")
    split = source.splits[split_name]
    origin, file = _resolve_split_location(label, source, split)
    record_counter = count()  # counts records before duplicates are merged, without buffering them

    def read_and_count(is_header: IsHeader) -> Iterator[Record]:
        records = (
            read_records(file, is_header)
            if file
            else create_records(load_hub_rows(origin, split_name, source.config, source.revision), is_header)
        )
        return (record for record, _ in zip(records, record_counter, strict=False))

    try:
        examples = build_examples(read_and_count, label, columns=source.columns)
        complete = _verify_split(label, split, file, next(record_counter), partial_ok)
    except InputError:
        if file:
            downloads.remove_download(file)
        raise
    return examples, Provenance(
        origin, source.credit, len(examples), complete, fingerprint_examples(examples)
    )


def read_data(
    data: str | Path | Iterable[Row], labeled: bool = True, columns: Columns = None
) -> list[Example]:
    """Read examples from a path, a hub dataset or in-memory rows.

    Args:
        data: A path, rows, or `hf:NAME`, `hf:NAME:SPLIT` or `hf:NAME:CONFIG:SPLIT`.
        labeled: Whether to require and read answers.
        columns: Column names by field, overriding the detected ones.

    Returns:
        The examples, with unique ids.

    Raises:
        InputError: The data cannot be read or converted.
    """
    if not isinstance(data, str | Path):
        return convert_rows(data, "the rows", labeled, columns)
    if not str(data).startswith("hf:"):
        return read_examples(Path(data).expanduser(), labeled, columns)
    dataset, *qualifiers = str(data).split(":", 3)[1:]
    split = qualifiers.pop() if qualifiers else "validation"
    return convert_rows(load_hub_rows(dataset, split, *qualifiers), str(data), labeled, columns)


def describe_data_origin(data: object) -> str:
    """Return the last two parts of the path `data`, since a shared report must not show the rest."""
    return Path(*Path(data).parts[-2:]).as_posix() if isinstance(data, str | Path) else "the given rows"


def load_hub_rows(
    dataset_name: str, split: str, config: str | None = None, revision: str | None = None
) -> list[Row]:
    """Load one split of a Hugging Face Hub dataset.

    Args:
        dataset_name: The dataset's repository name.
        split: The split's name.
        config: The dataset configuration, or `None` for the default.
        revision: The Git revision, or `None` for the latest.

    Returns:
        The unconverted rows.

    Raises:
        InputError: The split cannot be loaded.
    """
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_UPDATE_DOWNLOAD_COUNTS", "0")
    import datasets  # slow to import

    try:
        return list(datasets.load_dataset(dataset_name, config, split=split, revision=revision).to_list())
    except Exception as error:  # the hub's client, the network and the loaders share no base class
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"{dataset_name}, split {split}: cannot be loaded ({reason}); check its name, {_MIRROR_HINT}"
        ) from error


def _verify_split(label: str, split: Split, file: Path | None, row_count: int, partial_ok: bool) -> bool:
    """Check the row count and checksum, and return whether the split is complete."""
    if split.rows and row_count < split.rows and partial_ok:
        return False
    if split.rows and row_count != split.rows:
        raise InputError(
            f"{label}: {file or 'the hub'} has {row_count:,} questions, but this study needs the whole split "
            f"of {split.rows:,}; get a complete and unchanged copy"
        )
    if file and split.sha256 and hashlib.sha256(read_bytes(file)).hexdigest() != split.sha256:
        raise InputError(f"{label}: {file} does not have the expected SHA-256; get an unchanged copy")
    return True


def _resolve_split_location(label: str, source: Source, split: Split) -> tuple[str, Path | None]:
    """Return the split's origin and its local file, which is `None` for a hub dataset."""
    if split.path:
        return split.path.as_posix(), split.path
    if mirror := os.environ.get("TOUGHQA_MIRROR"):
        files = sorted(Path(mirror).expanduser().glob(f"{label}.*"))
        if len(files) != 1:
            raise InputError(
                f"{label}: TOUGHQA_MIRROR has {len(files)} files for this split; "
                f"put exactly one at {Path(mirror, label)}.FORMAT, or unset the variable"
            )
        return "mirror", files[0]
    if split.url:
        return downloads.redact_url(split.url), (
            downloads.download_member(label, split.url, _MIRROR_HINT, split.member)
            if split.member
            else downloads.download_file(label, split.url, _MIRROR_HINT)
        )
    return str(source.hub), None
