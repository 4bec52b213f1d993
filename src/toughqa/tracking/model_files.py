"""Writes the files that make a checkpoint's directory an MLflow model too."""

import re
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow.models import ModelSignature
from mlflow.pyfunc import save_model
from mlflow.types import ColSpec, Schema

from toughqa.utils.hashing import fingerprint_code

_PACKAGE = Path(__file__).parents[1]
_BUNDLED_PATHS = ("example.py", "models/serving.py", "models/extractive", "utils")
_REQUIREMENTS = (
    "accelerate",
    "mlflow",
    "numpy",
    "pandas",
    "protobuf",
    "sentencepiece",
    "tokenizers",
    "torch",
    "transformers",
)
_SIGNATURE = ModelSignature(
    Schema([ColSpec("string", "question"), ColSpec("string", "context")]),
    Schema(
        [
            ColSpec("string", "answer"),
            ColSpec("long", "start", required=False),
            ColSpec("long", "end", required=False),
            ColSpec("double", "score", required=False),
        ]
    ),
)
_INPUT_EXAMPLE = {"question": ["Who wrote the notes?"], "context": ["Ada wrote the notes in 1843."]}


def write_model_files(directory: Path) -> None:
    """Write MLmodel, the requirements, an input example and the decoding code to the new `directory`."""
    import pandas as pd  # slow to import

    with TemporaryDirectory() as temporary_directory:
        package = _bundle_code(Path(temporary_directory))
        save_model(
            str(directory),
            loader_module=f"{package.name}.models.serving",
            code_paths=[str(package)],
            signature=_SIGNATURE,
            input_example=pd.DataFrame(_INPUT_EXAMPLE),
            # Without a local tag such as +cpu, which no public index has.
            pip_requirements=[f"{name}=={version(name).partition('+')[0]}" for name in _REQUIREMENTS],
        )


def _bundle_code(directory: Path) -> Path:
    """Copy the decoding code under a package name of its own, so that it shadows no installed toughqa.

    A requirement would not do: pip would look for the name on an index, where toughqa is not published.
    """
    package = directory / f"toughqa_{fingerprint_code(*_BUNDLED_PATHS)}"
    for path in (_PACKAGE / name for name in _BUNDLED_PATHS):
        for source in [path] if path.is_file() else path.rglob("*.py"):
            (copy := package / source.relative_to(_PACKAGE)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(
                re.sub(r"\bfrom toughqa\.", f"from {package.name}.", source.read_text("utf-8")), "utf-8"
            )
    return package
