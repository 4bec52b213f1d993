"""Compares each stage's source dependencies in dvc.yaml with the real import graph."""

import grimp
import pytest
import yaml

from support import ROOT

STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]
CACHED_STAGES = [name for name, stage in STAGES.items() if "always_changed" not in stage]
GRAPH = grimp.build_graph("toughqa", cache_dir=None)
# The modules that are imported by name at run time, which the graph cannot see.
DYNAMIC_IMPORTS = {
    "toughqa.suites.registry": "toughqa.suites.perturbations",
    "toughqa.workflows.explain": "toughqa.explain",
}


def list_source_dependencies(stage):
    return [ROOT / path for path in STAGES[stage]["deps"] if path.startswith("src/")]


def list_imported_files(stage):
    entry = STAGES[stage]["cmd"].split()[2]
    modules = GRAPH.find_upstream_modules(entry) | {entry}
    for importer, package in DYNAMIC_IMPORTS.items():
        if importer in modules:
            modules |= GRAPH.find_descendants(package) | GRAPH.find_upstream_modules(package, as_package=True)
    paths = [ROOT / "src" / module.replace(".", "/") for module in modules if module.startswith("toughqa.")]
    return [path.with_suffix(".py") for path in paths if not path.is_dir()]


def is_covered(file, dependencies):
    return any(file.is_relative_to(dependency) for dependency in dependencies)


@pytest.mark.parametrize("stage", CACHED_STAGES)
def test_a_stage_depends_on_every_file_that_it_imports(stage):
    dependencies = list_source_dependencies(stage)
    assert [file for file in list_imported_files(stage) if not is_covered(file, dependencies)] == []


@pytest.mark.parametrize("stage", CACHED_STAGES)
def test_a_stage_imports_from_each_of_its_dependencies(stage):
    files = list_imported_files(stage)
    unused = [
        path for path in list_source_dependencies(stage) if not any(is_covered(f, [path]) for f in files)
    ]
    assert unused == []


@pytest.mark.parametrize("package", ["suites", "nlp/generation", "evaluation", "explain", "report", "cli"])
def test_training_does_not_depend_on_evaluation(package):
    assert (directory := ROOT / "src/toughqa" / package).is_dir()
    assert not is_covered(directory, list_source_dependencies("train"))
