"""Creates a ready study in the user's own directory."""

import re
import shutil
from pathlib import Path

from dulwich import porcelain
from dulwich.errors import NotGitRepository
from dulwich.repo import Repo

from toughqa.data.file_io import read_text, write_lines
from toughqa.utils.atomic_writes import wrap_write_errors
from toughqa.utils.errors import InputError

_PACKAGE = Path(__file__).parents[2]
_COPIED_PATHS = ("conf", "data", "data.dvc", "params.yaml", ".dvc/config", ".dvcignore")
_GENERATED_PATHS = ("dvc.yaml", "dvc.lock")
_GIT_SETTINGS = {
    ".gitignore": "/artifacts/\n/dvc_plots/\n/mlflow.db\n/mlruns/\n",
    ".dvc/.gitignore": "/cache\n/config.local\n/tmp\n",
    ".gitattributes": "/data/** -text\n",
}
_AUTHOR = b"toughqa <toughqa@localhost>"


def create_study(directory: Path) -> None:
    """Copy the study template to `directory`, and add it to git.

    Raises:
        InputError: One of its files already exists, or cannot be written.
    """
    # A wheel carries these files inside the package, and a checkout has them at its top.
    template = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parents[1]
    if existing := [name for name in (*_COPIED_PATHS, *_GENERATED_PATHS) if (directory / name).exists()]:
        raise InputError(f"{directory}: already holds {', '.join(existing)}; choose a new directory")
    with wrap_write_errors(directory):
        (directory / ".dvc").mkdir(parents=True, exist_ok=True)
        for name in _COPIED_PATHS:
            (shutil.copytree if (template / name).is_dir() else shutil.copyfile)(
                template / name, directory / name
            )
        for name, lines in _GIT_SETTINGS.items():
            with (directory / name).open("a", encoding="utf-8") as file:
                file.write(f"\n{lines}" if file.tell() else lines)
        # The user's directory holds no source code. The inputs stage watches the installed package instead.
        write_lines(
            directory / "dvc.yaml", [re.sub(r"(?m)^ *- src/.*\n", "", read_text(template / "dvc.yaml"))]
        )
        _add_to_git(directory.resolve())


def _add_to_git(directory: Path) -> None:
    """`dvc exp run` needs a commit, and copies only tracked files. A user's own history gets no commit."""
    try:
        repository = Repo.discover(str(directory))
    except NotGitRepository:
        repository = Repo.init(str(directory))
    with repository:
        is_empty = not repository.get_refs() and not len(repository.open_index())
        porcelain.add(repository, [directory / name for name in (*_COPIED_PATHS, *_GIT_SETTINGS, "dvc.yaml")])
        if is_empty:
            porcelain.commit(
                repository, b"Start a toughqa study", author=_AUTHOR, committer=_AUTHOR, sign=False
            )
