"""Parses a YAML file to strings, lists and dictionaries, and maps a key path to its line."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import yaml

from toughqa.data.file_io import read_text
from toughqa.utils.errors import InputError

QUOTING_HINT = "put quotes around text that starts with a brace or contains a colon"


class _DuplicateKeyError(yaml.MarkedYAMLError):
    """A mapping repeats a key, of which PyYAML would silently keep the last value."""


class _TextLoader(yaml.BaseLoader):
    """Ignores tags and loads every scalar as a string, so `no` and `007` are not a boolean and a number."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)  # rejects keys that are not scalars
        keys = set()
        for key_node, _ in node.value:
            if (key := key_node.value.strip()) in keys:
                raise _DuplicateKeyError(problem=f"{key!r} is given twice", problem_mark=key_node.start_mark)
            keys.add(key)
        return mapping


class _NullableTextLoader(_TextLoader):
    """Also loads an unquoted `null` as `None`."""


_NullableTextLoader.add_implicit_resolver("null", re.compile("null$"), "n")
_NullableTextLoader.add_constructor("null", lambda loader, node: None)


@dataclass(frozen=True)
class YamlDocument:
    """The `content` of a YAML file and its `root` node. Both are `None` for an empty file."""

    content: Any
    root: yaml.Node | None

    @classmethod
    def from_file(cls, path: Path, parse_null: bool = True) -> Self:
        """Parse a YAML file. Tags construct no objects.

        Args:
            path: The file to read.
            parse_null: Whether an unquoted `null` is `None`. Every other scalar is a string.

        Returns:
            The parsed document.

        Raises:
            InputError: The file is unreadable, is invalid YAML, repeats a key, or is nested too deeply.
        """
        text = read_text(path)
        try:
            loader = _NullableTextLoader(text) if parse_null else _TextLoader(text)
            root = loader.get_single_node()
            return cls(None if root is None else loader.construct_object(root), root)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            if isinstance(error, _DuplicateKeyError):
                raise InputError(f"{path}, line {line}: {error.problem}; remove or rename one") from error
            raise InputError(
                f"{path}, line {line}: not valid YAML ({error.problem}); {QUOTING_HINT}"
            ) from error
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise InputError(
                f"{path}, line {line}: YAML allows no control characters; remove them"
            ) from error
        except RecursionError as error:
            raise InputError(f"{path}: the YAML is nested too deeply; flatten it") from error

    def locate_key(self, key_path: Sequence[str | int]) -> tuple[int, tuple[str | int, ...]]:
        """Follow a key path through the nodes.

        Args:
            key_path: Mapping keys and list indices, such as the location of a pydantic error.

        Returns:
            The 1-based line of the deepest matching node, and `key_path` without the steps that are not in
            the file, such as union tags. A final key that its mapping lacks is retained.
        """
        node, steps = self.root, []
        line_index = node.start_mark.line if node else 0
        for depth, step in enumerate(key_path, 1):
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line_index = node.start_mark.line
            elif isinstance(node, yaml.MappingNode) and isinstance(step, str):
                if pair := next((pair for pair in node.value if pair[0].value.strip() == step.strip()), None):
                    key_node, node = pair
                    # A block collection starts on the line after its key.
                    line_index = (node if isinstance(node, yaml.ScalarNode) else key_node).start_mark.line
                elif depth < len(key_path):
                    continue
            else:
                continue
            steps.append(step)
        return line_index + 1, tuple(steps)
