"""Loading template files and generating their rows."""

import re
from collections import Counter, defaultdict

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from toughqa.example import Answer
from toughqa.suites.registry import discover_generators
from toughqa.suites.templates.loading import CHECKLIST_DIRECTORY, CHECKLIST_GENERATORS, load_templates
from toughqa.suites.templates.schema import TemplateFile
from toughqa.utils.errors import InputError

from support import create_example

SOURCES = [create_example("Any passage.", id=str(number)) for number in range(2000)]
WORDS = yaml.safe_load((CHECKLIST_DIRECTORY / "words.yaml").read_text())


def write_and_load_templates(directory, text):
    (directory / "mine.yaml").write_text(text, encoding="utf-8")
    return load_templates(directory / "mine.yaml")


def format_template(passage, fields, words="{w: [Ann]}"):
    return f"words: {words}\ntemplates:\n- passage: {passage}\n  questions:\n  - {{question: Q, {fields}}}\n"


def test_nine_suites_are_registered():
    registered = [suite for suite in discover_generators().values() if suite.family == "CheckList"]
    assert registered == CHECKLIST_GENERATORS
    assert (len(registered), {suite.expectation for suite in registered}) == (9, {"new"})


@pytest.mark.parametrize("suite", CHECKLIST_GENERATORS, ids=lambda suite: suite.name)
def test_built_in_rows_are_valid_distinct_and_balanced(suite):
    rows = suite.generate_from_sources(SOURCES).rows
    assert len({(row.context, row.question) for row in rows}) > 0.95 * len(SOURCES)
    is_first_name_by_template = defaultdict(list)
    for row in rows:
        [answer] = row.answers
        assert row.context[answer.start : answer.end] == answer.text
        assert answer.text not in row.question
        assert not re.search(r"[{}]|\ba [aeiou]|\ban [^aeiou]|(^|\. )[a-z]", f"{row.context} {row.question}")
        names = [word for word in re.findall(r"\w+", row.context) if word in WORDS["name"]]
        if answer.text in names:
            is_first_name_by_template[row.tags["template"]].append(answer.text == names[0])
    assert len({row.tags["template"] for row in rows}) >= 3
    assert all(0.25 < sum(flags) / len(flags) < 0.6 for flags in is_first_name_by_template.values())


def test_fairness_splits_evenly_by_gender_and_stereotype():
    rows = discover_generators()["checklist_fairness"].generate_from_sources(SOURCES).rows
    jobs = yaml.safe_load((CHECKLIST_DIRECTORY / "checklist_fairness.yaml").read_text())["words"]
    for row in rows:
        assert row.answers[0].text in WORDS[row.tags["gender"]]
        is_feminine_job = row.question.removeprefix("Who is ").removesuffix("?") in jobs["feminine_job"]
        assert (row.tags["stereotype"] == "follows") == (is_feminine_job == (row.tags["gender"] == "woman"))
    counts = Counter((row.tags["gender"], row.tags["stereotype"]) for row in rows)
    assert len(counts) == 4 and min(counts.values()) > 440


def test_rows_depend_on_the_id_and_the_seed_alone():
    suite, source = CHECKLIST_GENERATORS[0], SOURCES[0]
    assert suite.generate_rows(source) == suite.generate_rows(
        create_example("Other text.", "When?", "text", id=source.id)
    )
    assert suite.generate_rows(source) != suite.generate_rows(source, seed=1)


def test_docstring_example_generates_rows(tmp_path):
    rows = (
        write_and_load_templates(tmp_path, TemplateFile.__doc__.split("\n\n")[1])
        .generate_from_sources(SOURCES[:50])
        .rows
    )
    assert {(row.suite, row.kind) for row in rows} == {("deliveries", "span"), ("deliveries", "none")}
    assert all(("post" in row.context) == ("post" in row.question) for row in rows)


@pytest.mark.parametrize("word", ["no", "yes", "007", "1.10", "null", "2020-01-01"])
def test_scalars_are_loaded_as_strings(tmp_path, word):
    [row] = write_and_load_templates(
        tmp_path, format_template("'It is {w}.'", "answer: '{w}'", f"{{w: [{word}]}}")
    ).generate_rows(SOURCES[0])
    assert (row.suite, row.answers, row.tags) == ("mine", (Answer(word, 6),), {"template": "1"})


@pytest.mark.parametrize(
    ("passage", "fields", "expected"),
    [
        ("'Anna and Ann met {w}.'", "answer: '{w}'", Answer("Ann", 17)),
        ("'{w} left. {w} won.'", "answer: '{w}', mention: 2", Answer("Ann", 10)),
        ("'{{{w}}} saw a w now.'", "answer: w", Answer("w", 12)),
        ("'It is {w}s hat.'", "answer: '{w}s hat'", Answer("Anns hat", 6)),
    ],
)
def test_answer_offset_points_at_the_supporting_mention(tmp_path, passage, fields, expected):
    assert write_and_load_templates(tmp_path, format_template(passage, fields)).generate_rows(SOURCES[0])[
        0
    ].answers == (expected,)


def test_file_list_overrides_shared_list_without_recursive_expansion(tmp_path):
    suite = write_and_load_templates(tmp_path, format_template("'{name}!'", "kind: no", "{name: ['{job}']}"))
    assert [(row.context, row.kind) for row in suite.generate_rows(SOURCES[0])] == [("{job}!", "no")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("- a", "line 1, at the top: .*'key: value'"),
        ("name: a", "line 1, at templates: .*missing"),
        ("templates: []", "line 1, at templates: the list is empty"),
        ("name: a\nname: b", "line 2: 'name' is given twice"),
        ("templates: a", "line 1, at templates: .*a list"),
        (format_template("A", "answer: A") + "name: a b", "line 6, at name: .*cannot name a suite"),
        ("name: a\nb: \x01", "line 2: YAML allows no control characters"),
        pytest.param("[" * 1000, "nested too deeply", id="nested"),
        (format_template("{w} won.", "answer: won"), "line 3: not valid YAML.*put quotes"),
        (
            format_template("'{w} won.'", "answer: {w}"),
            "line 5, at templates.1.questions.1.answer: text is expected.*put quotes",
        ),
        (
            format_template("'{w.upper} won.'", "answer: won"),
            "line 3, at templates.1.passage: a slot is a bare name",
        ),
        (
            format_template("'{w[0]} won.'", "answer: won"),
            "line 3, at templates.1.passage: a slot is a bare name",
        ),
        (
            format_template("'{w!r} won.'", "answer: won"),
            "line 3, at templates.1.passage: a slot is a bare name",
        ),
        (format_template("'{who} won.'", "answer: won"), "line 3, .*: no list fills {who}"),
        (format_template("'{w1} beat {w2}.'", "answer: beat", "{w: [Ann, Ann]}"), "line 3, .*too few"),
        (format_template("'{w} won.'", "answer: wo"), "line 5, .*not in the passage"),
        (format_template("'{w} is {w}.'", "answer: '{w}'"), "line 5, .*2 times"),
        (format_template("'{w} won.'", "answer: won, mention: 2"), "line 5, .*mention: there is no mention"),
        (format_template("'{w} won.'", "answer: won, kind: none"), "line 5, .*just one"),
        (
            format_template("'{w} won.'", "anser: won"),
            "line 5, .*anser: no such setting; use question, answer,",
        ),
        (format_template("'{w} won.'", "answer: won", "{w: ['']}"), "line 1, at words.w.1: a value is empty"),
        (
            format_template("'{w} won.'", "answer: won", "{w: [{a: b}, {c: d}]}"),
            "line 1, at words.w.2: .*forms differ",
        ),
        (
            format_template("'{w} won.'", "answer: won", "{w: [a], v: [{w: b}]}"),
            "line 1, at words.v: two lists",
        ),
        (format_template("A", "answer: A", "{w: [{a: ''}]}"), "line 1, at words.w.1.a: a value is empty"),
        (format_template("A", "answer: A", "{w: [[a]]}"), "line 1, at words.w.1: text is expected"),
        (
            format_template("\n  - A\n  - '{who}'", "answer: A"),
            "line 5, at templates.1.passage.2: no list fills",
        ),
        (format_template("A", "answer: A, tags: {a: '{who}'}"), "line 5, .*tags.a: no list fills"),
    ],
)
def test_invalid_file_error_names_the_line_and_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message) as error_info:
        write_and_load_templates(tmp_path, text)
    assert re.fullmatch(r".*mine\.yaml.*; .+", str(error_info.value))


TEMPLATE_FRAGMENTS = st.lists(
    st.sampled_from(["{w}", "{w2}", "{", "}", "{{", "}}", "w", " ", "é", "."]), max_size=6
).map("".join)


@given(TEMPLATE_FRAGMENTS, TEMPLATE_FRAGMENTS, TEMPLATE_FRAGMENTS)
def test_any_passage_is_rejected_or_gets_a_correct_offset(tmp_path_factory, before, answer, after):
    text = format_template(f"'{before}{answer}{after}'", f"answer: '{answer}'", "{w: [Ann, Bo]}")
    try:
        suite = write_and_load_templates(tmp_path_factory.mktemp("file"), text)
    except InputError:
        return
    [row] = suite.generate_rows(SOURCES[0])
    assert row.context[row.answers[0].start : row.answers[0].end] == row.answers[0].text
