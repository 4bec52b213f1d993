"""Saves the state of a training periodically, so that a killed one can resume."""

import io
import logging
import pickle
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import broadcast_object_list

from toughqa.models.extractive.hardware import get_accelerator
from toughqa.utils.atomic_writes import write_atomically
from toughqa.utils.errors import InputError

log = logging.getLogger(__name__)

Stateful = Mapping[str, Any]  # by name, objects with `state_dict` and `load_state_dict`


class TrainingState:
    """The losses and the elapsed time. Only the main process uses `file`; without it, nothing is saved.

    With `keeps_result`, the last step is saved too, so that the same training later has no step left to take.
    """

    def __init__(self, file: Path | None = None, keeps_result: bool = False) -> None:
        self.losses: list[float] = []
        self.keeps_result = keeps_result
        self._file = file if get_accelerator().is_main_process else None
        self._start_time = self._save_time = time.perf_counter()
        self._identity = ""

    @property
    def seconds(self) -> float:
        """The elapsed time, including that of the attempts that were resumed."""
        return time.perf_counter() - self._start_time

    def resume(self, compute_identity: Callable[[], str], components: Stateful) -> None:
        """Load the saved state, if it is of the same training.

        Args:
            compute_identity: Returns the fingerprint of the data, the settings and the code.
            components: The model, the optimizer and whatever else is restored.

        Raises:
            InputError: The file is corrupt.
        """
        self._identity = compute_identity() if self._file else ""
        (saved,) = broadcast_object_list([self._read_state()])
        if saved:
            for name in components.keys() & saved.keys():  # a finished training has only its model
                components[name].load_state_dict(saved[name])
            self.losses = saved["losses"]
            self._start_time -= saved["seconds"]
            log.info("Resuming after step %d", len(self.losses))

    def save_if_due(self, components: Stateful, interval_seconds: float) -> None:
        """Write the state of `components`, if `interval_seconds` have passed since the last write."""
        if self._file and time.perf_counter() - self._save_time >= interval_seconds:
            state = {"identity": self._identity, "losses": self.losses, "seconds": self.seconds}
            content = io.BytesIO()  # torch's own writer hides a full disk behind an internal error
            torch.save(
                state | {name: component.state_dict() for name, component in components.items()}, content
            )
            with write_atomically(self._file) as temporary_path:
                temporary_path.write_bytes(content.getbuffer())
            self._save_time = time.perf_counter()

    def _read_state(self) -> dict[str, Any] | None:
        if not (self._file and self._file.exists()):
            return None
        try:
            saved: dict[str, Any] = torch.load(self._file, "cpu")
        except (OSError, EOFError, RuntimeError, pickle.UnpicklingError) as error:
            raise InputError(
                f"{self._file}: the saved training state is corrupt; delete it to train from the first step"
            ) from error
        if saved["identity"] != self._identity:
            log.info("%s is for other data, settings or code, so training starts at step 1", self._file)
            return None
        return saved
