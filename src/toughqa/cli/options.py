"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from toughqa.utils.errors import InputError
from toughqa.utils.output_paths import require_outside_inputs

MODEL_HELP = "A hub name, a directory, runs:/ID, models:/NAME/VERSION, python:module.function or openai:NAME."
DATA_HELP = "JSON, JSON Lines, Parquet, CSV, TSV, xlsx or a saved dataset; or hf:NAME[:SPLIT]."
_SOURCE_SUFFIXES = (".py", ".pyi", ".pyw", ".ipynb", ".sh", ".yaml", ".yml")

Data = Annotated[str, Option("--data", metavar="FILE", help=DATA_HELP)]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="FIELD=NAME",
        help="The column that holds a field, as in question=Frage. Repeatable.",
    ),
]
Seed = Annotated[int, Option("--seed", help="Decides every random choice.")]
Budget = Annotated[
    int, Option("--budget", min=1, help="The most edits that an attack queries for a question.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON alone.")]
Abstain = Annotated[
    bool | None, Option("--abstain/--no-abstain", help="Override whether the model may give no answer.")
]
MaxTokens = Annotated[
    int | None,
    Option(
        "--max-tokens",
        min=1,
        help="The most tokens in a reply, with its reasoning: by default 4096, or 64 for a local model.",
    ),
]
Prompt = Annotated[
    Path | None,
    Option("--prompt", metavar="FILE", help="A generative model's prompt, with {context} and {question}."),
]
Concurrency = Annotated[
    int,
    Option("--concurrency", min=1, help="Requests to an endpoint, or calls of an async function, at once."),
]
Timeout = Annotated[
    float, Option("--timeout", metavar="SECONDS", help="How long an endpoint may take for a request.")
]
FreeText = Annotated[
    bool | None,
    Option(
        "--free-text/--no-free-text",
        help="Count a reply that contains the answer as right. The default if a model has a prompt.",
    ),
]
Resume = Annotated[
    bool,
    Option("--resume/--no-resume", help="Reuse the replies that an unfinished run got from an endpoint."),
]
CacheReplies = Annotated[
    bool,
    Option("--cache-replies", help="Keep a function's or an endpoint's answers between runs, by its name."),
]


def require_json_output(out: Path, *inputs: str | Path | None) -> None:
    """Check that JSON can be written to a file without changing an input, and read back.

    Args:
        out: The value of `--out`.
        inputs: As for `require_outside_inputs`.

    Raises:
        InputError: `out` is a directory, is or is inside an input, or has the suffix of another format.
    """
    from toughqa.data.formats.selection import is_json

    require_outside_inputs([out], *inputs)
    if out.is_dir():
        raise InputError(f"{out}: is a directory; give --out a file")
    if not is_json(out) or out.suffix.lower() in _SOURCE_SUFFIXES:
        raise InputError(f"{out}: the output is JSON; give --out a file that ends in .json or .jsonl")


def read_prompt(path: Path | None) -> str | None:
    """Return the text of the UTF-8 file at `path`, if one is given, or raise `InputError`."""
    try:
        return path.read_text("utf-8-sig").strip() if path else None
    except (OSError, UnicodeError) as error:
        raise InputError(f"--prompt {path}: cannot be read ({error}); give a UTF-8 text file") from error
