"""Builds every suite: the test sets, the curated suites and the generated ones."""

import logging

from omegaconf import DictConfig

from toughqa.data.json_files import read_stored_examples
from toughqa.data.splits import ArticleSplit
from toughqa.stages.config.entry import get_artifact_paths, get_setting, launch_stage
from toughqa.suites.selection import describe_omissions, select_generators
from toughqa.suites.storage import write_notes, write_suites
from toughqa.suites.suite import ORIGINAL
from toughqa.workflows.study.plan import SuitePlan
from toughqa.workflows.study.suites import build_suites

log = logging.getLogger("toughqa.stages")


def run_stage(config: DictConfig) -> None:
    plan, articles = get_setting(SuitePlan, config, "suites"), get_setting(ArticleSplit, config, "articles")
    test_splits = {
        name: articles.filter_examples(
            "test", read_stored_examples(get_artifact_paths().get_source_file(name))
        )
        for name in plan.sources
    }
    suites = build_suites(plan, test_splits)
    write_suites(get_artifact_paths().suites, suites)
    pool = [row for name in plan.sets[ORIGINAL].sources for row in test_splits[name]]
    notes = describe_omissions(select_generators(plan.generated.names), suites, pool)
    write_notes(get_artifact_paths().suites, notes)
    for note in notes:
        log.warning("%s", note)
    log.info("Built %d suites with %d questions", len(suites), sum(len(suite.examples) for suite in suites))


if __name__ == "__main__":
    launch_stage(run_stage)
