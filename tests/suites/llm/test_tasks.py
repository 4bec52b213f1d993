"""Generation and verification of language-model suites."""

import json
from dataclasses import replace

import pytest

from toughqa.example import NOT_IN_PASSAGE, Answer
from toughqa.models.chat.client import ChatEndpoint
from toughqa.suites.llm.tasks import TASKS, generate_with_llm
from toughqa.suites.registry import discover_generators
from toughqa.utils.cache import CacheStore
from toughqa.utils.errors import InputError

from mock_chat import RawResponse, run_mock_chat_server
from support import create_example

PASSAGE = "Ada Venn built the mill in 1820. Tom Reed built the bridge in 1835 for 20,000 crowns."
SOURCE = create_example(PASSAGE, "Who built the mill in 1820?", "Ada Venn")
TEN_SOURCES = [replace(SOURCE, id=f"q{n}", context=f"{PASSAGE} Note {n}.") for n in range(10)]
PARAPHRASE_REPLY = '{"question": "Who constructed the mill in 1820?"}'
TRUE_STATEMENT, FALSE_STATEMENT = "Ada Venn built the mill in 1820.", "Tom Reed built the mill in 1820."
BRIDGE_QUESTION = "Who built the bridge in 1835?"


def create_endpoint(server, **options):
    return ChatEndpoint("m", server.url, store=CacheStore("chat"), **options)


def generate_with_mock_reply(task, reply, sources=(SOURCE,), **options):
    with run_mock_chat_server(lambda _: json.dumps(reply) if isinstance(reply, dict) else reply) as server:
        return generate_with_llm(task, sources, create_endpoint(server), **options), server.requests


def create_reply(question, answer=None):
    return {"question": question, "answer": answer}


@pytest.mark.parametrize(
    ("task", "question", "answer", "expected"),
    [
        ("paraphrase", "Who constructed the mill in 1820?", None, [("Ada Venn", 0)]),
        ("contrast", BRIDGE_QUESTION, "tom reed", [("Tom Reed", 33)]),
        ("negation", "Who did not build the mill?", "Tom Reed", [("Tom Reed", 33)]),
        ("negation", "Who never saw the mill built?", None, []),
        ("numerical", "Which year is later, 1820 or 1835?", 1835, [("1835", 62)]),
    ],
)
def test_verified_rows_are_linked_to_their_source(task, question, answer, expected):
    result, _ = generate_with_mock_reply(task, create_reply(question, answer))
    [row] = result.rows
    assert (row.id, row.suite, row.source_id) == (f"q:lm_{task}:0", f"lm_{task}", "q")
    assert (row.question, row.context, row.kind) == (question, PASSAGE, "span" if expected else "none")
    assert [(answer.text, answer.start) for answer in row.answers] == expected
    assert (result.source_count, result.covered_count, result.rejections) == (1, 1, {})


def test_true_false_task_yields_a_yes_and_a_no_row():
    result, _ = generate_with_mock_reply(
        "true_false", {"true": TRUE_STATEMENT, "false": FALSE_STATEMENT.rstrip(".")}
    )
    assert [(row.question, row.kind) for row in result.rows] == [
        (f"True or false: {TRUE_STATEMENT}", "yes"),
        (f"True or false: {FALSE_STATEMENT}", "no"),
    ]


@pytest.mark.parametrize("wrapper", ["Sure! {so}\n```json\n%s\n```", '<think>{"question": "x"}</think>%s'])
def test_json_is_extracted_from_prose(wrapper):
    assert generate_with_mock_reply("paraphrase", wrapper % PARAPHRASE_REPLY)[0].covered_count == 1


@pytest.mark.parametrize(
    ("task", "reply", "reason"),
    [
        ("paraphrase", "I would rather not.", "malformed reply"),
        ("paraphrase", PARAPHRASE_REPLY[:-5], "malformed reply"),
        pytest.param("paraphrase", '{"a":' * 5000, "malformed reply", id="nested"),
        ("paraphrase", create_reply(["Who?"]), "malformed reply"),
        ("paraphrase", TASKS["paraphrase"].fields, "malformed reply"),
        ("paraphrase", create_reply("The mill was built."), "not a question"),
        ("paraphrase", create_reply("WHO built a mill in 1820?"), "same question"),
        ("paraphrase", create_reply("Tell me, who built the mill in 1820?"), "only adds words"),
        ("paraphrase", create_reply("Did Ada Venn build the mill in 1820?"), "gives the answer away"),
        (
            "paraphrase",
            create_reply("Who erected the mill in 1821?"),
            "changes a name, a number or a negation",
        ),
        (
            "paraphrase",
            create_reply("Who didn't build the mill in 1820?"),
            "changes a name, a number or a negation",
        ),
        ("paraphrase", create_reply("Why was the mill built in 1820?"), "asks for something else"),
        ("contrast", {"question": BRIDGE_QUESTION}, "malformed reply"),
        ("contrast", create_reply(BRIDGE_QUESTION, "Max Hill"), "answer not in the passage"),
        ("contrast", create_reply(BRIDGE_QUESTION, "Ree"), "answer not in the passage"),
        ("contrast", create_reply(BRIDGE_QUESTION, "20"), "answer not in the passage"),
        ("contrast", create_reply(BRIDGE_QUESTION, "Venn"), "same answer"),
        ("contrast", create_reply(BRIDGE_QUESTION, PASSAGE), "answer too long"),
        ("contrast", create_reply("What did the bridge cost?", "20,000 crowns"), "not minimal"),
        ("negation", create_reply(BRIDGE_QUESTION, "Tom Reed"), "adds no negation"),
        ("negation", create_reply("What is not blue?"), "strays from the question"),
        ("numerical", create_reply(BRIDGE_QUESTION, "Tom Reed"), "compares nothing"),
        (
            "numerical",
            create_reply("How many years later was the bridge built?", "15"),
            "answer not in the passage",
        ),
        ("true_false", {"true": FALSE_STATEMENT, "false": TRUE_STATEMENT}, "true statement lacks the answer"),
        (
            "true_false",
            {"true": TRUE_STATEMENT, "false": "Tom Reed built the dam in 1820."},
            "differs in more than the answer",
        ),
        (
            "true_false",
            {"true": TRUE_STATEMENT, "false": TRUE_STATEMENT.replace("built", "never built")},
            "differs in more than the answer",
        ),
        ("true_false", {"true": TRUE_STATEMENT, "false": TRUE_STATEMENT.removeprefix("Ada ")}, "same answer"),
    ],
)
def test_rejections_are_counted_by_reason(task, reply, reason):
    result, _ = generate_with_mock_reply(task, reply)
    assert (result.rows, result.source_count, result.covered_count, result.rejections) == (
        [],
        1,
        0,
        {reason: 1},
    )


def test_unsuitable_sources_send_no_request():
    sources = [create_example(PASSAGE), create_example("Ada built it in 1820.", "Who built it?", "Ada")]
    result, requests = generate_with_mock_reply("numerical", "", sources)
    assert (result.rejections, requests) == ({"unsuitable source": 2}, [])


def test_limit_bounds_the_request_count():
    assert len(generate_with_mock_reply("paraphrase", PARAPHRASE_REPLY, TEN_SOURCES, limit=3)[1]) == 3
    result, requests = generate_with_mock_reply(
        "true_false", {"true": TRUE_STATEMENT, "false": FALSE_STATEMENT}, TEN_SOURCES, limit=5
    )
    assert (len(result.rows), len(requests)) == (6, 3)


def test_rerun_after_an_outage_requests_only_uncached_replies():
    with run_mock_chat_server(
        lambda _: PARAPHRASE_REPLY if len(server.requests) <= 4 else RawResponse(503)
    ) as server:
        with pytest.raises(InputError, match="a rerun continues"):
            generate_with_llm(
                "paraphrase",
                TEN_SOURCES,
                create_endpoint(server, retries=0, concurrency=1),
            )
        server.respond, server.requests = lambda _: PARAPHRASE_REPLY, []
        result = generate_with_llm("paraphrase", TEN_SOURCES, create_endpoint(server))
        assert (
            generate_with_llm("paraphrase", TEN_SOURCES[::-1], create_endpoint(server)).rows
            == result.rows[::-1]
        )
        assert (result.covered_count, len(server.requests)) == (10, 6)


def test_http_400_is_counted_as_no_reply():
    with run_mock_chat_server(
        lambda prompt: RawResponse(400) if "Note 3" in prompt else PARAPHRASE_REPLY
    ) as server:
        assert generate_with_llm("paraphrase", TEN_SOURCES, create_endpoint(server)).rejections == {
            "no reply": 1
        }


def test_task_names_are_separate_from_the_registry():
    assert not [name for name in discover_generators() if name.startswith("lm_")]
    with pytest.raises(InputError, match="choose from paraphrase"):
        generate_with_mock_reply("poetry", "")


def test_an_alias_is_kept_and_conflicting_answers_are_counted_as_rejected():
    aliased = SOURCE.with_answers(*SOURCE.answers, Answer("the miller", NOT_IN_PASSAGE))
    conflicting = replace(SOURCE.with_answers(*SOURCE.answers, Answer("Tom Reed", 33)), id="other")
    result, _ = generate_with_mock_reply("paraphrase", PARAPHRASE_REPLY, [aliased, conflicting])
    assert [row.answers for row in result.rows] == [aliased.answers]
    assert (result.covered_count, sum(result.rejections.values())) == (1, 1)
