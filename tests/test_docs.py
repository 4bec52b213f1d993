import re
from dataclasses import fields
from pkgutil import resolve_name

import pytest

from support import ROOT

CONFIGURATION_PAGE = (ROOT / "docs/reference/configuration.md").read_text()


@pytest.mark.parametrize("path", re.findall(r"::: (\S+)", CONFIGURATION_PAGE))
def test_the_configuration_reference_describes_every_key(path):
    settings_class = resolve_name(path)
    documented_keys = re.findall(r"(?m)^    (\w+): ", settings_class.__doc__)
    assert documented_keys == [field.name for field in fields(settings_class)]
