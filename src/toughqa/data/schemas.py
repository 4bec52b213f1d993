"""Typed, versioned schemas for the JSON files that toughqa writes and reads back."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from toughqa.data.json_files import read_json, write_json
from toughqa.utils.errors import InputError

# A version 1 file has no such key. Every later version is an object that has it.
VERSION_KEY = "format_version"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Schema[T]:
    """The name of a stored JSON file and the type of its content.

    The field names of `value_type` are the stored keys, which tests/compatibility pins. A field that is added
    later needs a default, so that older files stay valid.
    """

    file_name: str
    value_type: type[T]

    def exists_in(self, directory: Path) -> bool:
        """Return whether `file_name` exists in `directory`."""
        return (directory / self.file_name).exists()

    def write(self, directory: Path, value: T) -> None:
        """Write `file_name` atomically.

        Args:
            directory: The output directory.
            value: The content to serialize.

        Raises:
            InputError: The file cannot be written.
        """
        write_json(directory / self.file_name, self._adapter.dump_python(value, warnings="error"))

    def read(self, directory: Path) -> T:
        """Read and validate `file_name`.

        Args:
            directory: The directory that contains the file.

        Returns:
            The content as a `value_type`.

        Raises:
            InputError: The file is missing, has another format version, or does not match `value_type`.
        """
        content = read_json(path := directory / self.file_name)
        version = content.get(VERSION_KEY, 1) if isinstance(content, dict) else 1
        if version != FORMAT_VERSION:
            raise InputError(f"{path}: has {VERSION_KEY} {version!r}, not {FORMAT_VERSION}; upgrade toughqa")
        try:
            return self._adapter.validate_python(content)
        except ValidationError as error:
            first_error = error.errors()[0]
            key = ".".join(map(str, first_error["loc"])) or "the top level"
            raise InputError(
                f"{path}, at {key}: {first_error['msg']}; restore the file, or rerun the stage that writes it"
            ) from error

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.value_type)
