"""Whole-file reads and writes that report failures as `InputError`."""

import gzip
import io
import logging
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import chardet

from toughqa.utils.atomic_writes import wrap_write_errors, write_atomically
from toughqa.utils.errors import InputError

log = logging.getLogger(__name__)

MAX_BYTES = 2 * 10**9


def read_bytes(path: Path) -> bytes:
    """Read a file, decompressing it if its suffix is `.gz`.

    Args:
        path: The file to read.

    Returns:
        The uncompressed content.

    Raises:
        InputError: The file cannot be read, or exceeds `MAX_BYTES`.
    """
    with wrap_read_errors(path):
        require_size_within_limit(path, path.stat().st_size)
        content = path.read_bytes()
        if path.suffix.lower() != ".gz":
            return content
        with gzip.open(io.BytesIO(content)) as decompressed:  # measure without buffering
            require_size_within_limit(path, decompressed.seek(MAX_BYTES + 1))
        return gzip.decompress(content)


def require_size_within_limit(path: Path, uncompressed_bytes: int) -> None:
    """Check the uncompressed size of a file against `MAX_BYTES`.

    Args:
        path: The file to name in the error message.
        uncompressed_bytes: Its uncompressed size.

    Raises:
        InputError: `uncompressed_bytes` exceeds `MAX_BYTES`.
    """
    if uncompressed_bytes > MAX_BYTES:
        raise InputError(f"{path}: has more than {MAX_BYTES / 1e9:g} GB uncompressed; split it")


def read_text(path: Path) -> str:
    """Read a text file in its detected encoding, and log a warning if that is not Unicode.

    Args:
        path: The file to read, optionally gzip-compressed.

    Returns:
        The decoded text.

    Raises:
        InputError: The file cannot be read or decoded, or exceeds `MAX_BYTES`.
    """
    content = read_bytes(path)
    detection = chardet.detect(content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=MAX_BYTES)
    encoding = detection["encoding"]
    if not (encoding or "utf").lower().startswith(("utf", "ascii")):
        log.warning(
            "%s: not Unicode, so it is read as %s; if that is wrong, save it as UTF-8", path, encoding
        )
    with wrap_read_errors(path):
        return content.decode(encoding or "utf-8")


def create_directory(directory: Path) -> None:
    """Create a directory and its parents. Call it before a long job, so that an invalid path fails early.

    Args:
        directory: The directory to create. It may already exist.

    Raises:
        InputError: The directory cannot be created.
    """
    with wrap_write_errors(directory):
        directory.mkdir(parents=True, exist_ok=True)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write text to a UTF-8 file atomically.

    Args:
        path: The output file, gzip-compressed if its suffix is `.gz`.
        lines: The strings to write, including their line endings.

    Raises:
        InputError: The file cannot be written.
    """
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with (
        write_atomically(path) as temporary_path,
        opener(temporary_path, "wt", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        file.writelines(lines)


@contextmanager
def wrap_read_errors(path: Path) -> Iterator[None]:
    """Convert I/O and parsing errors in the `with` block to `InputError`.

    Args:
        path: The file to name in the error message.

    Raises:
        InputError: The block fails to read or parse the file.
    """
    try:
        yield
    except (OSError, EOFError, KeyError, SyntaxError, ValueError, BadZipFile, zlib.error) as error:
        reason = str(getattr(error, "strerror", None) or error).partition("\n")[0]
        raise InputError(f"{path}: cannot be read ({reason}); check the path and the file") from error
