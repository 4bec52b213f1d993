"""A seven-model report in a browser, at desktop and phone widths."""

import csv
import html
import json
import re
import shlex
from collections import Counter

import pytest
from playwright.sync_api import expect

import toughqa
from toughqa.data.rows import to_row

from support import answer_bridge_question, create_example, run_toughqa

NAMES = ("baseline", "squad", "squad_adv", "squad_v2", "advqa", "control", "hardened")
WIDTHS = (390, 1280, 1920)
ROWS = [
    create_example(
        f"Ada Marsh built the N{n} Bridge in {1900 + n}. It's $wide and `long`.",
        f"Who built the N{n} Bridge?",
        "Ada Marsh",
        id=f"q{n}",
    )
    for n in range(30)
] + [create_example("Bees make honey.", "Who sang?", id="none")]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    directory = tmp_path_factory.mktemp("report")
    models = dict.fromkeys(NAMES, answer_bridge_question) | {"advqa": "python:test_layout_model.answer"}
    (directory / "test_layout_model.py").write_text("def answer(question, context):\n    return 'Bridge'\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(directory)
        suites = ["letter_case", "typos", "punctuation", "distractor_low", "checklist_negation"]
        toughqa.audit(models, list(map(to_row, ROWS)), out=directory, suites=suites, abstain=False)
    return directory / "report.html"


@pytest.fixture
def open_section(page, report):
    def open_section(name, width=1280, height=500):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(report.as_uri())
        page.locator("nav").get_by_text(name).click()
        return page.locator(f"#{name.lower()}")

    return open_section


def test_the_first_screen_has_the_decision_and_the_picture_and_the_rest_is_closed(page, report):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(report.as_uri())
        expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
        expect(page.locator(".overview")).to_be_in_viewport(ratio=1)
        assert page.locator(".section[open]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#models dt").all_inner_texts() == list(NAMES)
    assert "advqa is worse on the unchanged questions (-100 F1)" in page.locator("#decision").inner_text()


@pytest.mark.parametrize("name", ["Scores", "Drops", "Slices"])
def test_every_value_is_reachable_with_its_labels_visible(open_section, name):
    for width in WIDTHS:
        table = open_section(name, width, 260).locator(".scroll").first
        table.scroll_into_view_if_needed()
        assert table.evaluate("e => e.scrollWidth > e.clientWidth") == (width == 390)
        table.evaluate("e => e.scrollTo(e.scrollWidth, e.scrollHeight)")
        assert table.evaluate("e => e.scrollTop") > 0 or name == "Slices"
        for element in ("thead th", "th[scope=row]", "tbody td"):
            expect(table.locator(element).last).to_be_in_viewport(ratio=0.95)
        assert table.locator(".family span").last.bounding_box()["x"] >= 0
        assert table.locator("thead th").last.inner_text() == "hardened"


def test_figures_fit_the_screen_at_a_readable_scale(open_section):
    for width in WIDTHS:
        for image in open_section("Figures", width).locator("img").all():
            box = image.bounding_box()
            assert box["x"] + box["width"] <= width
            assert box["width"] > 0.8 * image.evaluate("e => e.naturalWidth") > 0


@pytest.mark.parametrize("width", WIDTHS[:2])
def test_a_cell_opens_all_its_failures_and_back_restores_the_search(open_section, page, width):
    open_section("Scores", width).locator("[data-model=advqa][data-suite=original]").click()
    expect(page.locator("#failure-count")).to_have_text(re.compile(r"^30 of \d+ failures$"))
    expect(page.locator("#failure-count")).to_be_in_viewport()
    page.fill("[name=search]", "n29 bridge")
    expect(page.locator(".failure")).to_have_count(1)
    assert "".join(page.locator(".failure .question .match").all_inner_texts()) == "N29 Bridge"
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".failure:visible")).to_have_count(1)
    assert page.input_value("[name=search]") == "n29 bridge"


def test_failures_on_templates_are_counted_and_listed_apart(open_section, page, report):
    with (report.parent / "failures.csv").open(encoding="utf-8-sig") as file:
        counts = Counter(row["suite"] == "checklist_negation" for row in csv.DictReader(file))
    open_section("Failures")
    expect(page.locator("#failure-count")).to_contain_text(
        f"{counts[False]} of {counts[False]} failures; the {counts[True]} on templates"
    )
    page.select_option("[name=suite]", "checklist_negation")
    expect(page.locator("#failure-count")).to_have_text(f"{counts[True]} of {counts[True]} failures")


def test_a_failure_has_a_command_that_explains_it_and_the_file_is_linked(open_section, page, report):
    failures = open_section("Failures")
    assert (report.parent / failures.get_by_role("link").get_attribute("href")).exists()
    page.select_option("[name=model]", "advqa")
    page.select_option("[name=suite]", "original")
    expect(page.locator("#failure-count")).to_contain_text("30 of")
    _, *arguments = shlex.split(page.locator(".failure textarea").first.input_value())
    record = json.loads(run_toughqa(*arguments, "--json", cwd=report.parent).stdout)
    assert record["answer"] == "Bridge"
    assert record["context"] in {row.context for row in ROWS}


@pytest.mark.parametrize("width", WIDTHS[:2])
def test_section_links_work_in_a_sandboxed_frame(page, report, width):
    page.set_viewport_size({"width": width, "height": 500})
    source = html.escape(report.read_text())
    page.set_content(f'<iframe sandbox="allow-scripts" width="{width - 30}" height="400" srcdoc="{source}">')
    frame = page.frame_locator("iframe")
    frame.locator("nav").get_by_text("Failures").click()
    expect(frame.locator("#failures h2")).to_be_in_viewport()
    expect(frame.locator(".failure")).to_have_count(10)


def test_impossible_slices_are_marked(open_section):
    for width in WIDTHS[:2]:
        cell = open_section("Slices", width).locator("tr:has(th:text-is('none')) td").nth(5)
        assert cell.inner_text().startswith("† 0.0")
        assert cell.locator("b").evaluate("e => getComputedStyle(e).fontWeight") == "400"


def test_the_copy_button_resets_and_the_dark_theme_applies(open_section, page):
    page.clock.install()
    button = open_section("Export").locator("button").first
    button.click()
    assert button.inner_text() != "Copy"
    page.clock.run_for(2000)
    assert button.inner_text() == "Copy"
    for scheme, expected in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(21, 24, 29)")):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == expected
