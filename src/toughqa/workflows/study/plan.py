"""What a study tests on, as its YAML file declares it."""

from dataclasses import dataclass, field
from pathlib import Path

from toughqa.suites.suite import is_template_file


def is_dvc_dependency(path: Path) -> bool:
    """Return whether the stages run again when the file at `path` changes."""
    return path.parts[:1] in (("data",), ("conf",)) and ".." not in path.parts


def require_watched_suite(name: str) -> None:
    """Raise `ValueError` if the suite `name` is a user's file whose changes DVC cannot see."""
    if is_template_file(name) and not is_dvc_dependency(Path(name)):
        raise ValueError(f"DVC cannot see changes to {name}, so it must be in data/")
    if name.startswith("python:") and not name.startswith("python:data."):
        raise ValueError(f"DVC cannot see changes to {name}, so it must be python:data.MODULE.FUNCTION")


@dataclass(frozen=True)
class TestSet:
    """The test split of one or more sources.

    Attributes:
        source: `NAME/SPLIT` from conf/source/, a path under data/, or a list of them.
        description: Shown in the report.
        family: The heading under which the report groups it.
        size: The number of sampled questions, each with its attacked copies. The default is all.
        worst_case: Whether each question scores as its worst attacked copy.
        attack_first: Whether each attacked copy's added sentence is moved to the start of its passage.
    """

    source: str | tuple[str, ...]
    description: str = ""
    family: str = "Test sets"
    size: int | None = None
    worst_case: bool = False
    attack_first: bool = False

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.source,) if isinstance(self.source, str) else self.source


@dataclass(frozen=True)
class GeneratedSets:
    """The generated suites.

    Attributes:
        size: The number of rows in each. The default is no limit.
        names: Suite names, or YAML templates and `python:` suites under data/. The default is every suite.
    """

    size: int | None = None
    names: tuple[str, ...] | None = None


@dataclass(frozen=True)
class SuitePlan:
    """Every suite of a study.

    Attributes:
        sets: The test sets by name. Curated and generated suites are made from the one named `original`.
        curated: A directory under data/, with a YAML file for each curated suite.
        generated: The generated suites.
        seed: Decides the samples and every generated edit.
    """

    sets: dict[str, TestSet]
    curated: Path | None = None
    generated: GeneratedSets = field(default_factory=GeneratedSets)
    seed: int = 0

    def __post_init__(self) -> None:
        if "original" not in self.sets:
            raise ValueError("one of the sets must be named 'original'")
        for name in self.generated.names or ():
            require_watched_suite(name)
        if self.curated and not is_dvc_dependency(self.curated):
            raise ValueError(f"DVC cannot see changes to {self.curated}, so it must be in data/")

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(name for test in self.sets.values() for name in test.sources))
