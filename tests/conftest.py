"""Fixtures and settings for all tests."""

import gc
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from support import create_tiny_electra, wait_until

gc.set_threshold(100_000)  # collection would take a third of the time of importing torch and MLflow
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Schedule the slowest files first, so that none of them runs alone at the end."""
    items.sort(key=lambda item: (item.path.name != "test_pipeline.py", item.path.parent.name != "stages"))


def pytest_collection_finish():
    gc.freeze()  # each training runs a full collection, which would otherwise visit every imported library


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUGHQA_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # for DVC's stages
        patch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
        for name in ("TOUGHQA_MIRROR", "MLFLOW_TRACKING_URI", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def forking_python(isolated_environment):
    """Make `python` on the PATH start from the fork server. For a new interpreter, use `sys.executable`."""
    scripts = Path(__file__).with_name("fork_server")
    with TemporaryDirectory() as directory, pytest.MonkeyPatch.context() as patch:
        socket_path, command = Path(directory, "socket"), Path(directory, "python")
        client = shlex.join([sys.executable, "-IS", str(scripts / "client.py"), str(socket_path)])
        command.write_text(f'#!/bin/sh\nexec {client} "$@"\n')
        command.chmod(0o700)
        with subprocess.Popen([sys.executable, "-P", scripts / "server.py", socket_path]) as server:
            wait_until(socket_path.exists)
            patch.setenv("PATH", directory, prepend=os.pathsep)
            yield
            server.kill()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TOUGHQA_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return create_tiny_electra(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    return create_tiny_electra(tmp_path_factory.mktemp("checkpoint"), "ElectraForQuestionAnswering")


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists() and not os.environ.get("CI"):
            pytest.skip("needs Chromium")
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1600, "height": 1000}) as page:
        yield page
