"""Cached file downloads."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import BadZipFile, ZipFile

from toughqa.utils.atomic_writes import write_atomically
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint


def download_file(label: str, url: str, error_hint: str, sha256: str | None = None) -> Path:
    """Download `url` into the cache atomically, unless it is already cached.

    Args:
        label: The name of the download in error messages.
        url: The URL to download.
        error_hint: The suggested fix that ends the error message.
        sha256: The expected SHA-256 of the file, if known.

    Returns:
        The path of the cached file.

    Raises:
        InputError: The download fails or does not match `sha256`.
    """
    import pooch  # slow to import

    pooch.get_logger().setLevel("WARNING")
    file_name = f"{compute_fingerprint(url)}-{Path(urlsplit(url).path).name}"
    try:
        return Path(pooch.retrieve(url, sha256, file_name, _get_download_directory(), progressbar=True))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{label}: cannot download {redact_url(url)} ({type(error).__name__}); {error_hint}"
        ) from error


def download_member(label: str, url: str, error_hint: str, member: str) -> Path:
    """Like `download_file`, for `member` of a ZIP archive at `url`. The cache keeps only the member.

    Raises:
        InputError: The download fails, or does not hold `member`.
    """
    file = _get_download_directory() / f"{compute_fingerprint(url, member)}-{Path(member).name}"
    if file.exists():
        return file
    archive = download_file(label, url, error_hint)
    try:
        with (
            ZipFile(archive) as files,
            files.open(member) as source,
            write_atomically(file) as path,
            path.open("wb") as target,
        ):
            shutil.copyfileobj(source, target)
    except (BadZipFile, KeyError) as error:
        raise InputError(
            f"{label}: the download is no ZIP archive that holds {member}; check the source"
        ) from error
    finally:
        remove_download(archive)
    return file


def remove_download(file: Path) -> None:
    """Delete `file` if it is in the download cache, so that the next run downloads it again."""
    if file.parent == _get_download_directory():
        file.unlink()


def redact_url(url: str) -> str:
    """Return `url` without its credentials and query string, since reports are shared."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _get_download_directory() -> Path:
    return get_cache_directory() / "downloads"
