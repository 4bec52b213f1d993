"""Explains one model: every method on a sample of the test split, and word weights for some failures."""

from dataclasses import dataclass

from omegaconf import DictConfig

from toughqa.data.rows import to_row
from toughqa.evaluation.runs import RUN_SCHEMA
from toughqa.explain.analysis import Record, show_progress
from toughqa.models.reader import format_model_label
from toughqa.report.explanations import EXPLANATIONS_SCHEMA, Explanations
from toughqa.report.failures import find_suite_failures
from toughqa.stages.config.entry import get_artifact_paths, get_selected_option, get_setting, launch_stage
from toughqa.suites.storage import read_suites
from toughqa.suites.suite import ORIGINAL
from toughqa.workflows.explain import explain_answer, explain_dataset, open_subject


@dataclass(frozen=True)
class ExplanationPlan:
    """How much of the reference model is explained.

    Attributes:
        size: The number of original questions that every method analyzes.
        failures: The number of failures that get word weights in the report.
    """

    size: int
    failures: int


def run_stage(config: DictConfig) -> None:
    plan, name, seed = (
        get_setting(ExplanationPlan, config, "explain"),
        get_selected_option("mixture"),
        config.seed,
    )
    suites, subject = (
        read_suites(get_artifact_paths().suites),
        open_subject(get_artifact_paths().get_model_directory(name, seed)),
    )
    original = next(suite for suite in suites if suite.card.name == ORIGINAL)
    analyses = explain_dataset(subject, map(to_row, original.examples), limit=plan.size)

    run = RUN_SCHEMA.read(get_artifact_paths().get_evaluation_directory(name, seed))
    groups = sorted(
        (find_suite_failures(name, run, suite) for suite in suites),
        key=lambda g: -sum(f.is_caused_by_edit for f in g),
    )
    weights: dict[str, dict[str, Record]] = {}
    for failure in show_progress(
        [group[0] for group in groups if group][: plan.failures], "Weighing failures"
    ):
        row = failure.prediction.example
        weights[failure.suite] = {row.id: explain_answer(subject, row.question, row.context, "gradients")}
    explanations = Explanations(format_model_label(name, run.card.leaked), analyses, weights)
    EXPLANATIONS_SCHEMA.write(get_artifact_paths().get_explanation_directory(name, seed), explanations)


if __name__ == "__main__":
    launch_stage(run_stage)
