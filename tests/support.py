"""Helpers that several test modules share."""

import os
import re
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from toughqa.data.answer_search import locate_answer
from toughqa.data.formats.reading import read_examples
from toughqa.example import Example

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
DATASETS = SHARED / "datasets"
SAMPLE = ROOT / "data" / "sample"
MINILM = "cross-encoder/ms-marco-MiniLM-L6-v2"
DISTILBERT = "distilbert/distilbert-base-cased-distilled-squad"
ROBERTA = "deepset/roberta-base-squad2"

_BRIDGE_BUILDER_PAIRS = (
    "Orla Ana Ruiz, Venn Tom Bell, Kade Mia Chen, Lorn Raj Patel, Brisk Eva Novak, Tarn Leo Marsh, "
    "Elm Ida Berg, Wick Sam Okafor, Dune Zoe Hart, Fenn Max Weber, Sorel Amy Cole, Quill Ian Frost"
)
_FILLER_TEXT = (
    "The river floods in spring, when the snow melts on the hills above the valley. "
    "Ferries carried wool, salt and timber across the water for many years, in all kinds of weather."
)
BRIDGES = [
    {
        "question": f"Who built the {bridge} Bridge?",
        "context": f"{builder} built the {bridge} Bridge in {year}. {_FILLER_TEXT}",
        "answer": builder,
    }
    for year, (bridge, builder) in enumerate(
        (pair.split(" ", 1) for pair in _BRIDGE_BUILDER_PAIRS.split(", ")), 1901
    )
]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public data in ../shared")


def create_example(context, question="Who?", *answers, id="q", **fields):
    """Return an `Example` with `answers` located in `context`. Without answers it is unanswerable."""
    located_answers = tuple(locate_answer(answer, context) for answer in answers)
    return Example(
        id, question, context, located_answers, **{"kind": "span" if answers else "none", **fields}
    )


def answer_bridge_question(question, context):
    """Return the answer to a `question` of `BRIDGES`, or "" if `context` lacks the evidence."""
    matches = re.findall(r"(\w+ \w+) built the (\w+) Bridge", context)
    return next((builder for builder, bridge in matches if bridge in question), "")


def list_stages_run(process):
    """Return the names of the stages that the completed DVC `process` ran."""
    return re.findall(r"Running stage '(.*)'", process.stdout)


def run_toughqa(*arguments, **options):
    """Run the toughqa CLI with `arguments` and subprocess `options`, and return the completed process."""
    return run_command("python", "-c", "from toughqa.cli.app import main; main()", *arguments, **options)


def run_command(*command, status=0, **options):
    """Run `command` with subprocess `options`, assert its exit `status`, and return the completed process."""
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert process.returncode == status, process.stdout[-3000:] + process.stderr[-3000:]
    return process


def find_free_port():
    """Return an unused TCP port on 127.0.0.1."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(predicate, seconds=180):
    """Poll until `predicate` returns true, and fail after a timeout of `seconds`."""
    deadline = time.monotonic() + seconds
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def run_server(command, port, **options):
    """Start `command`, wait until it listens on `port`, and kill its process group after the block."""

    def is_listening():
        assert server.poll() is None
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    server = subprocess.Popen(command, start_new_session=True, **options)
    try:
        wait_until(is_listening)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def edit_yaml(path):
    """Yield the parsed YAML file at `path`, and write it back after the block."""
    text = path.read_text()
    content = yaml.safe_load(text)
    yield content
    header = "# @package _global_\n" if text.startswith("# @package _global_") else ""
    path.write_text(header + yaml.safe_dump(content, sort_keys=False))


def load_saved_weights(directory):
    """Return the tensors of the checkpoint in `directory`, by name."""
    from safetensors.torch import load_file

    return load_file(Path(directory, "model.safetensors"))


def read_sample_examples(name="ordinary"):
    """Return the examples of the sample corpus file `name`."""
    return read_examples(SAMPLE / f"{name}.json")


def create_tiny_electra(directory, architecture="ElectraModel", seed=0):
    """Save a tiny `architecture` with random weights from `seed` to `directory`, and return its path.

    The tokenizer is MiniLM's, so the vocabulary is real.
    """
    import torch
    import transformers

    torch.manual_seed(seed)
    sizes = {"embedding_size": 16, "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
    getattr(transformers, architecture)(transformers.ElectraConfig(**sizes)).save_pretrained(directory)
    transformers.AutoTokenizer.from_pretrained(MINILM).save_pretrained(directory)
    return str(directory)


class LabelledWindow(NamedTuple):
    """`starts` and `ends` are the correct positions in `ids`."""

    ids: list[int]
    type_ids: list[int]
    starts: slice
    ends: slice


def list_labelled_windows(windower, examples):
    """Return each training window that `windower` makes of `examples`."""
    from toughqa.models.extractive.targets import create_targets

    windows, first_positions, last_positions = create_targets(windower, examples)
    return [
        LabelledWindow(
            *(ids.tolist() for ids in windows[[index]].join_tokens()),
            *(slice(first_positions[index, side], last_positions[index, side] + 1) for side in (0, 1)),
        )
        for index in range(len(windows))
    ]


def train_encoder(name, recipe, examples, tuning=(), seed=0, **options):
    """Train the encoder `name` on `examples` with `recipe`, and return the checkpoint."""
    from toughqa.models.extractive.checkpoint import load_encoder
    from toughqa.training.train import train

    checkpoint = load_encoder(name, seed=seed)
    train(checkpoint, examples, recipe, tuning=tuning, seed=seed, **options)
    return checkpoint
