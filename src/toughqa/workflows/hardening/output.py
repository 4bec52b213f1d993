"""The output directory of a hardening, which never replaces an input or an accepted model."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from toughqa.data.file_io import create_directory
from toughqa.report.files import list_report_paths
from toughqa.report.hardening import HARDENING_SCHEMA, HardeningRecord
from toughqa.utils.atomic_writes import wrap_write_errors
from toughqa.utils.errors import InputError


class OutputDirectory:
    """`work` holds what a killed run resumes from."""

    def __init__(self, path: Path) -> None:
        self.path = path = path.expanduser()
        self.model, self.refused_model = path / "model", path / "refused_model"
        self.splits, self.work = path / "splits", path / ".toughqa_work"

    def list_paths(self) -> list[Path]:
        """Return the files and directories that a hardening may replace."""
        directories = self.model, self.refused_model, self.splits, self.work
        return [*directories, *list_report_paths(self.path), self.path / HARDENING_SCHEMA.file_name]

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Exclude other processes during the block, or raise `InputError` if one is running."""
        try:
            with FileLock(self.path / ".toughqa.lock", timeout=0):
                yield
        except Timeout:
            raise InputError(f"{self.path}: another hardening is writing to it; give another --out") from None

    def find_finished_model(self, key: str, time_limit: float | None) -> tuple[HardeningRecord, Path] | None:
        """Return the record and the model of an earlier run with the same `key` and `time_limit`, if any.

        Raises:
            InputError: This run would replace an accepted model, or someone else's files.
        """
        record = HARDENING_SCHEMA.read(self.path) if HARDENING_SCHEMA.exists_in(self.path) else None
        is_same_run = record and record.key == key and (record.is_complete or record.time_limit == time_limit)
        models = [path for path in (self.model, self.refused_model) if path.exists()]
        if record and is_same_run and models:
            return record, models[0]
        is_own = record or self.work.exists()
        protected = [self.model] if is_own else [self.model, self.refused_model, self.splits]
        if directory := next(filter(Path.exists, protected), None):
            raise InputError(
                f"{directory}: is from other data, settings or code; move it, or give another --out directory"
            )
        return None

    def open_work_directory(self, key: str) -> Path:
        """Return the directory for the run `key`, and remove what other runs left."""
        shutil.rmtree(self.refused_model, ignore_errors=True)
        for directory in set(self.work.glob("*")) - {self.work / key}:
            shutil.rmtree(directory)
        create_directory(self.work / key)
        return self.work / key

    def keep_model(self, directory: Path, is_refused: bool) -> Path:
        """Move the model in `directory` to its final path, which depends on `is_refused`, and return that."""
        with wrap_write_errors(self.path):
            return directory.rename(self.refused_model if is_refused else self.model)
