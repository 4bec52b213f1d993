"""The paths of each stage's files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ArtifactPaths:
    root: Path

    @property
    def inputs(self) -> Path:
        return self.root / "inputs"

    @property
    def sources(self) -> Path:
        return self.root / "sources"

    @property
    def suites(self) -> Path:
        return self.root / "suites"

    @property
    def report(self) -> Path:
        return self.root / "report"

    def get_source_file(self, name: str) -> Path:
        """Return the examples file of the source `name`."""
        return self.sources / f"{'--'.join(Path(name).parts).strip('/')}.jsonl"

    def get_mixture_directory(self, name: str, seed: int) -> Path:
        """Return the directory of the rows of the mixture `name` for `seed`."""
        return self.root / "mixtures" / f"{name}-{seed}"

    def get_model_directory(self, name: str, seed: int) -> Path:
        """Return the checkpoint directory of the mixture `name` for `seed`."""
        return self.root / "models" / f"{name}-{seed}"

    def get_resume_directory(self, name: str, seed: int) -> Path:
        """Return the directory of the training state for `name` and `seed`.

        It is no stage's output, since DVC deletes those before it runs the stage.
        """
        return self.root / "unfinished" / f"{name}-{seed}"

    def get_first_phase_file(self, seed: int) -> Path:
        """Return the file of the latest first phase with `seed`, which mixtures with a continuation share."""
        return self.root / "first_phases" / f"{seed}.pt"

    def get_evaluation_directory(self, name: str, seed: int) -> Path:
        """Return the directory of the predictions and results for `name` and `seed`."""
        return self.root / "evaluations" / f"{name}-{seed}"

    def get_explanation_directory(self, name: str, seed: int) -> Path:
        """Return the directory of the explanations for `name` and `seed`."""
        return self.root / "explanations" / f"{name}-{seed}"
