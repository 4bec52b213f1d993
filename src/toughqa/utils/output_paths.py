"""Keeps a command's outputs apart from its inputs."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from toughqa.utils.errors import InputError


def require_outside_inputs(outputs: Iterable[Path], *inputs: object) -> None:
    """Check that writing some paths changes no input.

    Args:
        outputs: The files and directories that are written.
        inputs: The model, data and prompt. Any that is not an existing path, such as a hub name, is ignored.

    Raises:
        InputError: One of `outputs` is one of `inputs`, is inside one, or contains one.
    """
    input_paths = [Path(name).expanduser() for name in inputs if isinstance(name, str | Path) and name]
    for output, input_path in product(outputs, filter(Path.exists, input_paths)):
        source = input_path.resolve()
        # The parent too, since the files of a cached dataset are symlinks to another directory.
        is_inside = any(path.resolve().is_relative_to(source) for path in (output, output.parent))
        if is_inside or source.is_relative_to(output.resolve()):
            raise InputError(
                f"{input_path}: is an input, and {output} would overwrite it or add to it; give another --out"
            )
