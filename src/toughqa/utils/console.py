"""Terminal output of the commands and stages: logs on standard error, and bad input as exit code 2."""

import atexit
import gc
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from toughqa.utils.errors import InputError

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


@contextmanager
def configure_console() -> Iterator[None]:
    """Set up logging for a process, and exit with one line on `InputError` or `MemoryError`."""
    reduce_garbage_collection()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot take every character
    log = logging.getLogger("toughqa")
    log.handlers, log.propagate = [logging.StreamHandler(sys.stderr)], False
    log.handlers[0].addFilter(_escape_record)
    log.setLevel(logging.INFO)
    logging.getLogger("httpx2").setLevel(logging.WARNING)  # Hydra would print each request to the hub
    try:
        yield
    except InputError as error:
        print("error:", escape_controls(" ".join(str(error).splitlines())), file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("error: there is not enough memory for this input; split it, or allow more", file=sys.stderr)
        sys.exit(2)


@cache
def reduce_garbage_collection() -> None:
    """Collect seldom, and not at exit. While libraries load, it would take a third of a short command."""
    gc.set_threshold(100_000)
    atexit.register(_skip_final_collection)


def escape_controls(text: str) -> str:
    """Return `text` with U+FFFD for each character that could control the terminal."""
    return _CONTROL_CHARACTER.sub("\ufffd", text)


def _escape_record(record: logging.LogRecord) -> bool:
    record.msg, record.args = escape_controls(record.getMessage()), None
    return True


def _skip_final_collection() -> None:
    gc.freeze()
    if "triton" in sys.modules:  # its bindings would print each uncollected object as a leak
        sys.stderr.flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
