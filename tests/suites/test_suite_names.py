"""Suite names are part of row ids and random seeds, so renaming a function must not change them."""

import ast
from pathlib import Path

import toughqa
from toughqa.suites.generator import suite


def add_suffix(example, rng):
    """Append a sentence."""
    yield example.append("The end.")


def test_name_defaults_to_function_name():
    assert suite("Same meaning", "stays")(add_suffix).name == "add_suffix"


def test_explicit_name_overrides_function_name():
    assert suite("Same meaning", "stays", name="suffix")(add_suffix).name == "suffix"


def test_every_built_in_suite_passes_a_literal_name():
    decorators = [
        (path.name, decorator)
        for path in Path(toughqa.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        for decorator in getattr(node, "decorator_list", ())
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == suite.__name__
    ]
    assert decorators
    for file_name, decorator in decorators:
        arguments = {keyword.arg: keyword.value for keyword in decorator.keywords}
        assert isinstance(arguments.get("name"), ast.Constant), f"{file_name}:{decorator.lineno}: pass name="
