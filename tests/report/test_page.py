"""Tests of the HTML report, of escaping in the exports, and of edit highlighting."""

import csv
import io

import pytest
from playwright.sync_api import expect

import toughqa
from toughqa.report.edits import find_edited_ranges
from toughqa.report.exports import format_exports, format_markdown

MARKUP = "🎉 </script><img src=x onerror=alert(1)><b>bold</b> &amp;"
MODEL_NAME = "=1+1|<i>$x_$"
ROWS = [
    {
        "question": f"=Who founded the {topic} club?",
        "context": f"{MARKUP} Ada founded the {topic} club. Bo left.",
        "answer": "Ada",
    }
    for topic in ("chess", "rowing", "drama")
]
QUESTIONS = [row["question"] for row in ROWS]


@pytest.fixture(scope="module")
def report_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
def audit_result(report_directory):
    models = {
        MODEL_NAME: lambda question, _: "Ada" if question in QUESTIONS else "Bo",
        "wrong": lambda *_: "left",
    }
    return toughqa.audit(models, ROWS, out=report_directory, suites=["letter_case"])


def test_failure_filters_work_in_a_browser_without_errors_or_network_requests(
    audit_result, report_directory, page
):
    report_url, events = (report_directory / "report.html").as_uri(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda payload: events.append(payload))
    page.on(
        "request",
        lambda request: request.url.startswith((report_url, "data:", "blob:")) or events.append(request),
    )
    page.goto(f"{report_url}#failures")
    cards = page.locator(".failure")
    expect(cards).to_have_count(9)

    page.select_option("[name=suite]", "letter_case")
    expect(cards).to_have_count(6)
    page.check("[name=causedByEdit]")
    expect(cards).to_have_count(3)
    page.fill("[name=search]", "ROWING")
    expect(cards).to_have_count(1)
    perturbed_panel = cards.locator(".panel").nth(1)
    assert perturbed_panel.locator(".passage").inner_text() == ROWS[1]["context"]
    assert [
        perturbed_panel.locator(f".passage .{css_class}").inner_text() for css_class in ("gold", "predicted")
    ] == ["Ada", "Bo"]
    assert perturbed_panel.locator(".question .edit").count()
    page.select_option("[name=model]", "wrong")
    expect(cards).to_have_count(0)

    assert page.locator("#models dt").first.inner_text() == MODEL_NAME
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    exported_rows = list(csv.DictReader(io.StringIO(page.get_by_label("CSV").input_value())))
    assert exported_rows[0]["model"] == f"'{MODEL_NAME}"
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert events == []


def test_formulas_are_escaped_in_failures_csv(audit_result, report_directory):
    with (report_directory / "failures.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 9
    assert all(row["question"].startswith("'=") for row in rows)


def test_model_name_is_escaped_in_markdown_and_latex(audit_result):
    assert r"| =1+1\|\<i\>\$x\_\$ |" in format_markdown(audit_result)
    assert r"& =1+1\textbar{}\textless{}i\textgreater{}\$x\_\$ &" in format_exports(audit_result)["LaTeX"]


@pytest.mark.parametrize(
    ("text", "other_text", "expected"),
    [
        ("Ada left. Bo came.", "Ada left.", ["Bo came."]),
        ("Ada left.", "Ada left. Bo came.", []),
        ("Cy met Bo, and Cy left.", "Ada met Bo, and Ada left.", ["Cy", "Cy"]),
    ],
)
@pytest.mark.parametrize("padding", ["", "It rained all day. " * 50], ids=["short", "long"])
def test_find_edited_ranges_returns_words_absent_from_the_other_text(text, other_text, expected, padding):
    text, other_text = (f"{padding}{string} {padding}" for string in (text, other_text))
    assert [text[start:end] for start, end in find_edited_ranges(text, other_text)] == expected
