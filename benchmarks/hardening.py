"""Compare a model with its hardened copy on sets that people wrote, from SQuAD's test articles.

Usage: python benchmarks/hardening.py BEFORE AFTER [QUESTION_COUNT]
"""

import sys
from dataclasses import replace

from toughqa.evaluation.families import compare_family
from toughqa.models.loading import open_reader
from toughqa.report.audit_result import AuditResult
from toughqa.report.table import format_markers
from toughqa.scoring.intervals import Estimate
from toughqa.suites.templates.loading import CHECKLIST_GENERATORS
from toughqa.workflows.evaluate import evaluate_model
from toughqa.workflows.study.plan import GeneratedSets, SuitePlan
from toughqa.workflows.study.suites import build_suites

from harness import fetch_public_split, load_settings

WHOLE_SETS, SAMPLED_SETS = (
    ("addsent_worst", "addsent_first_worst"),
    ("original", "reddit", "amazon", "adversarial_qa"),
)


def build_test_suites(question_count):
    """Return AddSent, `question_count` questions of each other set, and the CheckList suites."""
    declared = load_settings(SuitePlan, "suites/squad").sets
    sets = {name: replace(declared[name], size=question_count) for name in SAMPLED_SETS}
    sets |= {name: declared[name] for name in WHOLE_SETS}
    plan = SuitePlan(
        sets, generated=GeneratedSets(150, tuple(each.name for each in CHECKLIST_GENERATORS)), seed=1
    )
    return build_suites(plan, {source: fetch_public_split(source, "test") for source in plan.sources})


def format_difference(difference):
    """Return the mean and the interval of `difference`."""
    return str(Estimate(difference.mean, difference.low, difference.high))


def main(before, after, question_count=600):
    """Print a Markdown table of the models `before` and `after`, with their paired differences."""
    suites = build_test_suites(int(question_count))
    runs = {name: [evaluate_model(name, open_reader(name), suites)] for name in (before, after)}
    results = AuditResult("", runs, suites, before, [0]).results_by_model
    for old, new in zip(results[before], results[after], strict=True):
        change = f"{format_difference(new.difference)} {format_markers(new)}".strip()
        print(f"| `{old.suite}` | {old.summary.n:,} | {old.f1.mean:.1f} | {new.f1.mean:.1f} | {change} |")
    checklist = ([r for r in results[name] if r.family == "CheckList"] for name in (after, before))
    print(f"CheckList, on average: {format_difference(compare_family(*checklist))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
