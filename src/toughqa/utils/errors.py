"""The exception for anything that the user can fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Bad input. The message is one line that names the file, the location and the fix."""


class UnlabeledDataError(InputError):
    """The data has questions and passages, but no answers."""


@contextmanager
def wrap_load_errors(name: str) -> Iterator[None]:
    """Convert any error in the block to an `InputError` that says that the model `name` cannot be loaded."""
    try:
        yield
    except Exception as error:  # the hub, the config and each weights format raise their own types
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"{name}: cannot be loaded ({reason}); give a hub name or a checkpoint's directory"
        ) from error
