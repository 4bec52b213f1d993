"""Caching, retries, option negotiation and key redaction of the chat client, against a mock server."""

import json
import logging
import threading
import time
import traceback

import pytest

from toughqa.models.chat import client
from toughqa.utils.cache import CacheStore, get_cache_directory
from toughqa.utils.errors import InputError

from mock_chat import RawResponse, create_completion, run_mock_chat_server

API_KEY = "sk-invented/0123456789"


def create_endpoint(model, url, **options):
    return client.ChatEndpoint(model, url, **{"store": CacheStore("chat"), **options})


@pytest.fixture
def server():
    with run_mock_chat_server(str.upper) as mock_server:
        yield mock_server


def test_replies_keep_prompt_order_and_are_cached(server):
    prompts = ["a", "b", "a", "中文"]
    assert create_endpoint("m", server.url).get_replies(prompts) == ["A", "B", "A", "中文"]
    assert create_endpoint("m", server.url + "/").get_replies(prompts) == ["A", "B", "A", "中文"]
    assert len(server.requests) == 3


def test_cache_is_keyed_by_model_and_seed_and_is_optional(server):
    create_endpoint("m", server.url).get_replies(["a"])
    create_endpoint("m", server.url).get_replies(["a"], seed=1)
    create_endpoint("other", server.url).get_replies(["a"])
    create_endpoint("m", server.url, store=None).get_replies(["a"])
    assert len(server.requests) == 4


def test_requests_run_concurrently(server):
    barrier = threading.Barrier(3, timeout=10)
    server.respond = lambda _: str(barrier.wait())
    assert sorted(create_endpoint("m", server.url, concurrency=3).get_replies(["a", "b", "c"])) == [
        "0",
        "1",
        "2",
    ]


def test_rate_limited_request_is_retried(server):
    server.respond = lambda prompt: RawResponse(429) if len(server.requests) < 3 else prompt
    assert create_endpoint("m", server.url).get_replies(["a"]) == ["a"]


@pytest.mark.parametrize(
    ("status", "expected_advice"), [(429, "quota"), (503, "server is up"), (0, "server is up")]
)
def test_replies_before_outage_stay_cached(server, status, expected_advice):
    server.respond = lambda prompt: RawResponse(status) if prompt == "c" else prompt
    with pytest.raises(InputError, match=f"{expected_advice}.*a rerun continues"):
        create_endpoint("m", server.url, retries=1, concurrency=1).get_replies(["a", "b", "c"])
    assert len(server.requests) == 4
    server.respond = str.upper
    assert create_endpoint("m", server.url).get_replies(["a", "b", "c"]) == ["a", "b", "C"]


def test_an_outage_stops_the_remaining_requests(server):
    server.respond = lambda _: RawResponse(503)
    with pytest.raises(InputError):
        create_endpoint("m", server.url, retries=0).get_replies([str(n) for n in range(2000)])
    assert len(server.requests) <= 4


def test_unresponsive_server_times_out(server):
    server.respond = lambda _: time.sleep(0.5) or RawResponse(0)
    with pytest.raises(InputError, match=r"timed out.*server is up, or raise --timeout"):
        create_endpoint("m", server.url, retries=0, timeout=0.05).get_replies(list(map(str, range(200))))
    assert len(server.requests) <= 8  # a prompt and a probe for each worker


def test_a_server_that_hangs_after_some_replies_is_an_error(server):
    endpoint = create_endpoint("m", server.url, retries=0, timeout=1)
    endpoint.get_replies(["a"])
    server.respond = lambda _: time.sleep(2) or RawResponse(0)
    with pytest.raises(InputError, match=r"server is up.*a rerun continues"):
        endpoint.get_replies(list(map(str, range(200))))
    assert len(server.requests) <= 9


@pytest.mark.parametrize(
    ("respond_slowly", "expected_advice"),
    [
        (lambda: time.sleep(2) or RawResponse(0), "raise --timeout, which is 1 seconds"),
        (lambda: RawResponse(504), "raise the server's own timeout"),
    ],
)
def test_prompts_that_time_out_on_a_responsive_server_are_missing_replies(
    server, caplog, respond_slowly, expected_advice
):
    server.respond = lambda prompt: respond_slowly() if prompt.startswith("slow") else prompt
    endpoint = create_endpoint("m", server.url, retries=0, timeout=1)
    slow_prompts = [f"slow {index}" for index in range(4)]  # one for each worker
    assert endpoint.get_replies([*slow_prompts, "a"]) == [None] * 4 + ["a"]
    assert endpoint.get_replies(slow_prompts[:1]) == [None]
    assert expected_advice in caplog.text


@pytest.mark.parametrize(
    "unusable_reply",
    [
        *(RawResponse(200, "<html>"), RawResponse(200, '{"choices": []}'), RawResponse(200, "[]"), 7),
        *(None, "", " \n", "<think>The passage says", "<think>Hm.</think>\n", [{"type": "thinking"}]),
        *(create_completion("Ana", reason) for reason in ("length", "content_filter", "MAX_TOKENS")),
    ],
)
def test_an_unusable_reply_is_retried_and_never_stored(server, caplog, unusable_reply):
    server.respond = lambda prompt: unusable_reply if prompt == "a" else prompt
    assert create_endpoint("m", server.url).get_replies(["a", "b"]) == [None, "b"]
    assert len(server.requests) == 4
    assert "no usable reply to 1 of 2 prompts" in caplog.text
    server.respond = lambda prompt: unusable_reply if len(server.requests) == 5 else prompt
    assert create_endpoint("m", server.url).get_replies(["a", "b"]) == ["a", "b"]
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    "content",
    ["<think>Hm.</think>\nAda", "Hm.</think>Ada", [{"type": "thinking"}, {"type": "text", "text": "Ada"}]],
)
def test_reasoning_is_removed(server, content):
    server.respond = lambda _: content
    assert create_endpoint("m", server.url).get_replies(["a"]) == ["Ada"]


def test_rejected_prompt_does_not_affect_other_prompts_or_options(server):
    server.respond = lambda prompt: (
        RawResponse(400, "max_tokens exceeds the context") if prompt == "a" else prompt
    )
    assert create_endpoint("m", server.url, concurrency=1).get_replies(["a", "b", "a ", "a"]) == [
        None,
        "b",
        "a",
        None,
    ]
    assert {"temperature", "seed", "max_tokens"} <= server.requests[-1].keys()


def test_a_server_that_fails_every_prompt_is_an_error(server):
    server.respond = lambda _: RawResponse(200, "<html>")
    with pytest.raises(InputError, match="not a chat completion"):
        create_endpoint("m", server.url).get_replies([str(n) for n in range(200)])
    assert len({request["messages"][0]["content"] for request in server.requests}) < 25


@pytest.mark.parametrize(
    ("rejections", "expected_options"),
    [
        (
            {"seed": RawResponse(400, json.dumps([{"error": {"message": 'Unknown name "seed"'}}]))},
            "temperature, max_tokens",
        ),
        (
            {"seed": RawResponse(422, json.dumps({"detail": [{"loc": ["body", "seed"]}]}))},
            "temperature, max_tokens",
        ),
        ({"temperature": RawResponse(400, "Bad request")}, "seed, max_tokens"),
        (
            {
                name: RawResponse(400, json.dumps({"error": {"param": name}}))
                for name in ("max_tokens", "temperature")
            },
            "seed, max_completion_tokens",
        ),
    ],
)
def test_rejected_options_are_omitted_from_later_requests(server, rejections, expected_options):
    server.respond = lambda prompt: next(
        (response for option, response in rejections.items() if option in server.requests[-1]), prompt
    )
    endpoint, prompts = create_endpoint("m", server.url, concurrency=1), list("abcdefgh")
    assert endpoint.get_replies(prompts) == prompts
    assert len(server.requests) <= len(prompts) + 2
    assert f"with the options: {expected_options}; {len(prompts)} requests" in endpoint.describe_requests()
    assert server.requests[-1][expected_options.split()[-1]] == 4096


def test_lone_surrogates_are_replaced(server):
    server.respond = lambda prompt: prompt + "\ud83d"
    assert create_endpoint("m", server.url).get_replies(["b\ud83d"]) == ["b??"]


@pytest.mark.parametrize("key_location", ["environment", "password", "query", "path"])
def test_api_key_is_never_logged_or_cached(server, monkeypatch, caplog, key_location):
    caplog.set_level(logging.DEBUG)
    encoded_key = API_KEY.replace("/", "%2F")
    url = {
        "environment": server.url,
        "password": server.url.replace("//", f"//user:{encoded_key}@"),
        "query": f"{server.url}?api-key={encoded_key}",
        "path": f"{server.url}/{API_KEY}",
    }[key_location]
    if key_location in ("environment", "path"):
        monkeypatch.setenv("OPENAI_API_KEY", API_KEY + "\n")
    statuses = {"refused": 400, "denied": 401}
    server.respond = lambda prompt: (
        RawResponse(statuses[prompt], f"bad\nkey {API_KEY}") if prompt in statuses else API_KEY
    )
    endpoint = create_endpoint("m", url)
    assert endpoint.get_replies(["echo", "refused"]) == ["[hidden]", None]
    with pytest.raises(InputError, match=r"bad key \[hidden\]\); check OPENAI_API_KEY") as error_info:
        endpoint.get_replies(["denied"])
    assert error_info.value.__context__ is None
    cached_text = "".join(path.read_text("latin-1") for path in get_cache_directory().iterdir())
    displayed_text = repr(endpoint) + caplog.text + "".join(traceback.format_exception(error_info.value))
    assert "0123456789" not in displayed_text + cached_text
    request = server.requests[0]
    assert key_location == "query" or request["authorization"] not in displayed_text
    assert key_location == "password" or "0123456789" in request["path"] + request["authorization"]


def test_placeholder_api_key_is_not_redacted_from_replies(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "X")
    assert create_endpoint("m", server.url).get_replies(["six"]) == ["SIX"]


def test_malformed_api_key_is_rejected_without_printing_it(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{API_KEY}\nmore")
    with pytest.raises(InputError, match="OPENAI_API_KEY") as error_info:
        create_endpoint("m", server.url)
    assert API_KEY not in str(error_info.value)


def test_base_url_argument_overrides_environment_variable(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/other")
    assert create_endpoint("m", server.url).address == server.url


def test_base_url_without_scheme_is_rejected(server):
    with pytest.raises(InputError, match="base URL is not valid"):
        create_endpoint("m", server.url.removeprefix("http://"))


def test_a_run_stops_if_most_prompts_time_out(server):
    server.respond = lambda prompt: RawResponse(504) if prompt.startswith("slow") else prompt
    endpoint = create_endpoint("m", server.url, retries=0)
    with pytest.raises(InputError, match=r"raise the server's own timeout.*a rerun continues"):
        endpoint.get_replies(["a", *(f"slow {index}" for index in range(200))])
    assert len(server.requests) < 60
