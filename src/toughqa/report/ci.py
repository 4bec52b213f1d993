"""The gates' checks in the formats that CI systems display."""

from collections.abc import Sequence
from xml.etree import ElementTree

from toughqa.report.audit_result import AuditResult
from toughqa.report.exports import escape_markdown, format_markdown
from toughqa.report.gates import Check, summarize_checks
from toughqa.utils.console import escape_controls

_ELEMENT_BY_STATUS = {"failed": "failure", "undecided": "skipped"}


def format_junit(checks: Sequence[Check]) -> str:
    """Return `checks` as JUnit XML. An undecided check is a skipped test case."""
    statuses = [check.status for check in checks]
    counts = {
        "tests": len(checks),
        "failures": statuses.count("failed"),
        "skipped": statuses.count("undecided"),
    }
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {key: str(count) for key, count in counts.items()}, name="toughqa"
    )
    for check in checks:
        # XML cannot hold control characters, even escaped.
        model, name, message = map(
            escape_controls, (check.model, f"{check.gate} {check.suite}".strip(), check.message)
        )
        case = ElementTree.SubElement(suite, "testcase", classname=model, name=name)
        if element := _ELEMENT_BY_STATUS.get(check.status):
            ElementTree.SubElement(case, element, message=message)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"


def format_check_summary(audit_result: AuditResult) -> str:
    """Return Markdown with the checks of `audit_result` that did not pass, and its score table."""
    items = [
        f"- {escape_markdown(str(check))}\n"
        for status in _ELEMENT_BY_STATUS
        for check in audit_result.checks
        if check.status == status
    ]
    heading = f"## toughqa\n\n{summarize_checks(audit_result.checks)}\n"
    return "\n".join([heading, "".join(items), format_markdown(audit_result)])
