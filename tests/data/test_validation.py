"""Reading and validating YAML files."""

from dataclasses import dataclass

import pytest

from toughqa.data.validation import SettingError, open_yaml_settings, parse_settings, read_yaml
from toughqa.utils.errors import InputError


@dataclass(frozen=True)
class Item:
    name: str
    count: int = 0


@dataclass(frozen=True)
class Inventory:
    items: tuple[Item, ...]


def write_yaml(directory, text):
    (path := directory / "file.yaml").write_text(text)
    return path


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("[no, 007, null, 'null']", ["no", "007", None, "null"]),
        ("[!!int 7, !!python/tuple [a]]", ["7", ["a"]]),
    ],
)
def test_read_yaml_constructs_only_strings_collections_and_null(tmp_path, text, expected):
    assert read_yaml(write_yaml(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A comment.", r"the file is empty; add its settings \(items\)"),
        ("items:\n- name: a\n  name: b", "line 3: 'name' is given twice"),
        ("items: &self [*self]", "line 1: not valid YAML .*recursive"),
        ("items:\n- name: {{a}}", "line 2: not valid YAML .*put quotes"),
        ("items:\n- name: a\n- count: 1", "line 3, at items.2.name: the setting is missing"),
        ("items:\n- name: a\n  count: b", "line 3, at items.1.count: .*valid integer"),
        ("items:\n- name: a\n  sizes:\n  - 1", "line 3, at items.1.sizes: no such setting; use name, count$"),
    ],
)
def test_invalid_file_error_names_the_line_and_key(tmp_path, text, expected):
    path = write_yaml(tmp_path, text)
    with pytest.raises(InputError, match=rf"file\.yaml.* {expected}"), open_yaml_settings(Inventory, path):
        pass


def test_setting_error_in_the_block_gets_the_file_and_line(tmp_path):
    path = write_yaml(tmp_path, "items:\n- name: a\n- name: b")
    with (
        pytest.raises(InputError, match=r"file\.yaml, line 3, at items\.2\.name: unknown item"),
        open_yaml_settings(Inventory, path),
    ):
        raise SettingError(("items", 1, "name"), "unknown item")


def test_parse_settings_reports_an_unknown_key_before_a_missing_one():
    with pytest.raises(InputError, match=r"^origin, at nam: no such setting; correct or remove it$"):
        parse_settings(Item, {"nam": "a"}, "origin")
