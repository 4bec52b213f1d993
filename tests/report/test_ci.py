from xml.etree import ElementTree

import toughqa

from support import BRIDGES, answer_bridge_question

HOSTILE_NAME = "<b>&\x07 | [x](y)"


def test_checks_are_written_as_junit_and_markdown_until_an_audit_has_none(tmp_path):
    models = {"good": answer_bridge_question, HOSTILE_NAME: lambda question, context: "Nobody Else"}
    options = {"out": tmp_path, "suites": ["letter_case"]}
    result = toughqa.audit(models, BRIDGES, fail_under={"original": 60, "letter_case": 50}, **options)

    suite = ElementTree.parse(tmp_path / "checks.xml").find("testsuite")
    statuses = {None: "passed", "failure": "failed", "skipped": "undecided"}
    actual = [statuses[next((child.tag for child in case), None)] for case in suite]
    assert actual == [check.status for check in result.checks]
    assert {"passed", "failed"} <= set(actual)
    assert suite.get("failures") == str(actual.count("failed"))
    summary = (tmp_path / "checks.md").read_text()
    assert summary.count("\n- failed: ") == actual.count("failed")
    assert "<b>" not in summary

    toughqa.audit(models, BRIDGES, **options)
    assert not (tmp_path / "checks.xml").exists()
