"""The endpoint reader against `transformers serve`, with a small real model."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

import toughqa
from toughqa.models.chat.client import ChatEndpoint
from toughqa.models.chat.completion import parse_completion
from toughqa.utils.errors import InputError

from support import BRIDGES, find_free_port, wait_until

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def serve_model(port, log_path):
    snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--host", "127.0.0.1"]
    command += ["--port", str(port), "--device", "cpu", "--dtype", "float32"]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1", "PYTHONUNBUFFERED": "1"}
    with (
        log_path.open("w") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            wait_until(lambda: "running on" in log_path.read_text() or process.poll() is not None)
            assert process.poll() is None, log_path.read_text()
            yield process
        finally:
            process.kill()


def count_replies(log_path):
    return log_path.read_text().count('/chat/completions HTTP/1.1" 200')


def test_an_audit_resumes_after_the_server_is_killed_and_repeats_no_question(tmp_path, monkeypatch):
    port, logs = find_free_port(), [tmp_path / "first.log", tmp_path / "second.log"]
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    rows = BRIDGES[:4]

    def run_audit():
        return toughqa.audit(f"openai:{MODEL}", rows, suites=[], concurrency=1, out=tmp_path / "audit")

    def parse_and_kill(body):
        """The server logs a reply before it sends the body, so only the client knows that one arrived."""
        bodies.append(body)
        if len(bodies) == 2:
            server.kill()
            server.wait()
        return parse_completion(body)

    bodies = []
    monkeypatch.setattr("toughqa.models.chat.client.parse_completion", parse_and_kill)
    with serve_model(port, logs[0]) as server, pytest.raises(InputError, match="a rerun continues"):
        run_audit()
    with serve_model(port, logs[1]):
        result = run_audit()
        assert sum(map(count_replies, logs)) == len(rows)
        with pytest.raises(InputError, match="truncated; raise --max-tokens"):
            ChatEndpoint(MODEL, max_tokens=2).get_replies(["What is the capital of France?"])
    local = toughqa.audit(MODEL, rows, suites=[])
    assert result.rows[0]["f1"] == local.rows[0]["f1"] > 0
