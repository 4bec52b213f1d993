"""Fetching datasets from URLs, hubs and mirrors."""

import gzip
import hashlib
import json
import shutil
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from zipfile import ZipFile

import pyarrow.parquet
import pytest

from toughqa.data.rows import to_row
from toughqa.data.sources import Source, Split, fetch_split, read_data
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.errors import InputError

from support import SAMPLE, read_sample_examples, wait_until

CONTENT = (SAMPLE / "ordinary.json").read_bytes()
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def url(tmp_path):
    (tmp_path / "blob").write_bytes(CONTENT)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/blob"
        server.shutdown()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")
    (config_directory := tmp_path / "hub" / "plain").mkdir(parents=True)
    table = pyarrow.Table.from_pylist([to_row(row) for row in read_sample_examples()])
    pyarrow.parquet.write_table(table, config_directory / "validation-00000-of-00001.parquet")
    files = "[{split: validation, path: plain/validation-*}]"
    dataset_card = f"---\nconfigs: [{{config_name: plain, data_files: {files}}}]\n---\n"
    (config_directory.parent / "README.md").write_text(dataset_card)
    return str(config_directory.parent)


def create_source(hub=None, **split):
    return Source("Credit", {"validation": Split(**split)}, hub, hub and "plain")


def test_download_is_verified_and_cached(url, tmp_path):
    rows, provenance = fetch_split("set", create_source(url=url, sha256=SHA256), "validation")
    assert (rows, provenance.origin, provenance.rows) == (read_sample_examples(), url, 660)
    (tmp_path / "blob").unlink()
    assert fetch_split("set", create_source(url=url, sha256=SHA256), "validation")[0] == rows


def test_a_member_of_an_archive_is_read_and_a_missing_one_is_named(url, tmp_path):
    with ZipFile(tmp_path / "blob", "w") as archive:
        archive.writestr("set/dev.json", CONTENT)
    source = create_source(url=url, member="set/dev.json", sha256=SHA256)
    assert fetch_split("set", source, "validation")[0] == read_sample_examples()
    with pytest.raises(InputError, match=r"holds test\.json"):
        fetch_split("set", create_source(url=url, member="test.json", rows=1), "validation")


def test_a_member_is_downloaded_again_only_if_it_was_invalid(url, tmp_path):
    source = create_source(url=url, member="dev.json", sha256=SHA256)
    with ZipFile(tmp_path / "blob", "w") as archive:
        archive.writestr("dev.json", CONTENT + b" ")
    with pytest.raises(InputError, match="SHA-256"):
        fetch_split("set", source, "validation")
    with ZipFile(tmp_path / "blob", "w") as archive:
        archive.writestr("dev.json", CONTENT)
    assert fetch_split("set", source, "validation")[1].complete
    (tmp_path / "blob").unlink()
    assert fetch_split("set", source, "validation")[1].complete


def test_the_disfluent_question_is_read_from_disfl_qas_columns():
    row = {"squad_v2_id": "a", "original question": "Who?", "disfluent question": "When, no, who?"}
    (example,) = read_data([row | {"context": "Ana did.", "answers": {"text": ["Ana"], "answer_start": [0]}}])
    assert example.question == "When, no, who?"


def test_provenance_redacts_url_credentials(url):
    url_with_credentials = url.replace("//", "//user:password@") + "?token=secret"
    assert (
        fetch_split("set", create_source(url=url_with_credentials, rows=660), "validation")[1].origin == url
    )


def test_checksum_mismatch_raises_and_evicts_the_download(url, tmp_path):
    (tmp_path / "blob").write_bytes(CONTENT + b" ")
    with pytest.raises(InputError, match=r"set/validation: .* SHA-256"):
        fetch_split("set", create_source(url=url, sha256=SHA256), "validation")
    shutil.copy(SAMPLE / "ordinary.json", tmp_path / "blob")
    assert fetch_split("set", create_source(url=url, sha256=SHA256), "validation")[1].complete


def test_interrupted_download_is_not_cached():
    rows = b"".join(json.dumps(to_row(row)).encode() + b"\n" for row in read_sample_examples())

    def send_response(server, content):
        connection, _ = server.accept()
        connection.recv(4096)
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(rows) + content)
        return connection

    with socket.create_server(("127.0.0.1", 0)) as server:
        source = create_source(url=f"http://127.0.0.1:{server.getsockname()[1]}/rows.jsonl", rows=660)
        script = f"from toughqa.data.sources import *; fetch_split('set', {source!r}, 'validation', True)"
        process = subprocess.Popen([sys.executable, "-c", script])
        with send_response(server, rows[: len(rows) // 2]):
            wait_until(lambda: any(file.stat().st_size for file in get_cache_directory().glob("downloads/*")))
            process.kill()
            process.wait()
        threading.Thread(target=lambda: send_response(server, rows).close(), daemon=True).start()
        assert fetch_split("set", source, "validation", partial_ok=True)[0] == read_sample_examples()


def test_download_error_names_the_source(url):
    with pytest.raises(InputError, match="set/validation: cannot download"):
        fetch_split("set", create_source(url=f"{url}-gone", rows=1), "validation")


def test_hub_dataset_is_loaded_by_config_and_split(hub):
    assert fetch_split("set", create_source(hub, rows=660), "validation")[0] == read_sample_examples()
    assert read_data(f"hf:{hub}") == read_data(f"hf:{hub}:plain:validation") == read_sample_examples()
    with pytest.raises(InputError, match="split train: cannot be loaded"):
        read_data(f"hf:{hub}:train")


def test_incomplete_mirror_requires_partial_ok(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUGHQA_MIRROR", str(tmp_path))
    source = create_source("unused", rows=1000)
    with pytest.raises(InputError, match="set/validation: TOUGHQA_MIRROR has 0 files"):
        fetch_split("set", source, "validation")
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "validation.json.gz").write_bytes(gzip.compress(CONTENT))
    with pytest.raises(InputError, match=r"set/validation: .* 660 questions, but .* 1,000"):
        fetch_split("set", source, "validation")
    assert not fetch_split("set", source, "validation", partial_ok=True)[1].complete
