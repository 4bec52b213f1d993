"""Fingerprints of source code."""

import pytest

from toughqa.utils.hashing import fingerprint_code


def test_code_fingerprint_differs_between_packages():
    assert fingerprint_code("training") != fingerprint_code("models/extractive")


def test_code_fingerprint_of_missing_package_raises():
    with pytest.raises(FileNotFoundError, match="model"):
        fingerprint_code("model")
