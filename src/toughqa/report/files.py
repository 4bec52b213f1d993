"""Writes reports and explanations to disk."""

from pathlib import Path

from toughqa.data.file_io import write_lines
from toughqa.data.json_files import write_json, write_json_lines
from toughqa.data.schemas import Schema
from toughqa.evaluation.suite_result import RESULTS_SCHEMA
from toughqa.report.attacks import generate_attack_rows, serialize_attack
from toughqa.report.audit_result import AuditResult
from toughqa.report.ci import format_check_summary, format_junit
from toughqa.report.explanations import EXPLANATIONS_SCHEMA, Explanations
from toughqa.report.exports import EXPORT_FILES, format_csv, format_exports, save_exports
from toughqa.report.failures import collect_failures
from toughqa.report.failures_file import generate_failure_rows
from toughqa.report.figures import FIGURE_NAMES, draw_figures
from toughqa.report.gates import Check
from toughqa.report.page import collect_provenance, render_explanations, render_report
from toughqa.utils.atomic_writes import wrap_write_errors
from toughqa.utils.errors import InputError

CHECKS_SCHEMA = Schema("checks.json", list[Check])
PUBLISHED_FILES = ("report.html", "results.json", "failures.csv")  # those that MLflow gets
_PROVENANCE_FILE = "provenance.json"  # written first, since it marks the directory as a report's
# An earlier report's would mislead, so they are removed. Its attacks.jsonl stays: those rows are data.
_OPTIONAL_FILES = (
    *("attack.json", "checks.xml", "checks.md"),
    *(f"figures/{name}.svg" for name in FIGURE_NAMES),
)
_REPORT_FILES = (
    *PUBLISHED_FILES,
    *EXPORT_FILES.values(),
    *_OPTIONAL_FILES,
    *(_PROVENANCE_FILE, "attacks.jsonl", "checks.json"),
)


def list_report_paths(output_directory: Path) -> list[Path]:
    """Return the files that `save_report` may replace in `output_directory`."""
    return [output_directory / name for name in _REPORT_FILES]


def require_no_foreign_files(output_directory: Path) -> None:
    """Raise `InputError` if a report in `output_directory` would replace a file that no report wrote."""
    path = next(filter(Path.exists, list_report_paths(output_directory)), None)
    provenance = output_directory / _PROVENANCE_FILE
    if path and not (provenance.is_file() and b'"Suites":' in provenance.read_bytes()):
        raise InputError(f"{path}: the report would replace it; move it, or give another --out directory")


def save_report(audit_result: AuditResult, output_directory: Path) -> None:
    """Write the HTML report, tables, figures and JSON files of `audit_result` to `output_directory`."""
    figures, failure_groups = list(draw_figures(audit_result)), collect_failures(audit_result)
    write_json(output_directory / _PROVENANCE_FILE, collect_provenance(audit_result))
    with wrap_write_errors(output_directory):
        for name in _OPTIONAL_FILES:
            (output_directory / name).unlink(missing_ok=True)
    RESULTS_SCHEMA.write(output_directory, audit_result.rows)
    CHECKS_SCHEMA.write(output_directory, audit_result.checks)
    save_exports(exports := format_exports(audit_result), output_directory)
    failure_rows = generate_failure_rows(failure_groups, audit_result.is_unlabeled)
    # The byte order mark tells Excel that the file is UTF-8.
    write_lines(output_directory / "failures.csv", ["\ufeff", format_csv(failure_rows)])
    if audit_result.attacks:
        summaries = {model: serialize_attack(summary) for model, summary in audit_result.attacks.items()}
        unlabeled_flag = {"unlabeled": True} if audit_result.is_unlabeled else {}
        write_json(output_directory / "attack.json", {"models": summaries} | unlabeled_flag)
        write_json_lines(output_directory / "attacks.jsonl", generate_attack_rows(audit_result))
    if audit_result.checks:
        write_lines(output_directory / "checks.xml", [format_junit(audit_result.checks)])
        write_lines(output_directory / "checks.md", [format_check_summary(audit_result)])
    for figure in figures:
        write_lines(output_directory / "figures" / f"{figure.name}.svg", [figure.svg])
    write_lines(
        output_directory / "report.html", [render_report(audit_result, figures, failure_groups, exports)]
    )


def save_explanations(explanations: Explanations, output_directory: Path) -> None:
    """Write `explanations` as JSON and HTML to `output_directory`."""
    EXPLANATIONS_SCHEMA.write(output_directory, explanations)
    write_lines(output_directory / "explanations.html", [render_explanations(explanations)])


def save_dvc_metrics(audit_result: AuditResult, output_directory: Path) -> None:
    """Write the F1 scores in `audit_result` as DVC metrics under `output_directory`.

    Each model has its own file, so that `dvc metrics show` prints one row per model.
    """
    for model, results in audit_result.results_by_model.items():
        f1_by_suite = {result.suite: round(result.f1.mean, 2) for result in results}
        leak_flag = {"leaked": True} if model in audit_result.leaked_models else {}
        write_json(output_directory / "metrics" / f"{model}.json", {"f1": f1_by_suite} | leak_flag)
