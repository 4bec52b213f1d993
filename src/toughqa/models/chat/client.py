"""A chat model behind any OpenAI-compatible endpoint."""

import logging
import os
import re
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

from toughqa.models.cache import ResultCache, SaveResults
from toughqa.models.chat.completion import NoReplyError, parse_completion
from toughqa.models.chat.redaction import Redactor
from toughqa.models.chat.usage import Usage
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT
from toughqa.utils.cache import CacheStore
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint
from toughqa.utils.unicode import replace_surrogates

if TYPE_CHECKING:
    from openai import OpenAI

log = logging.getLogger(__name__)

_OPENAI_URL = "https://api.openai.com/v1"
_REJECTION_STATUSES = (400, 413, 422)
_TIMEOUT_STATUSES = (408, 504)
_PROBE_PROMPT, _PROBE_MAX_TOKENS = "Say OK.", 16
_MAX_INITIAL_FAILURES = 16  # failed prompts, without one reply, after which the endpoint is at fault
_UNUSABLE_REPLY_RETRIES = 2
_CACHE_VERSION = 2  # version 1 held empty and truncated replies
_ADVICE_BY_STATUS = {
    401: "check OPENAI_API_KEY",
    403: "check OPENAI_API_KEY",
    404: "check the model's name and the base URL, which usually ends in /v1",
    429: "wait, or raise the quota",
}


class _PromptTimeoutError(NoReplyError):
    """A prompt timed out, although the server responds."""


class ChatEndpoint:
    """The key comes from OPENAI_API_KEY alone, so that no setting holds it. A local server needs none.

    Each usable reply is written to `store` as it arrives, and is never requested again.
    """

    def __init__(
        self,
        model: str,
        base_url: str | None = None,
        *,
        store: CacheStore | None = None,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        retries: int = 4,
        concurrency: int = DEFAULT_CONCURRENCY,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        for name, value in {"max_tokens": max_tokens, "concurrency": concurrency, "timeout": timeout}.items():
            if not value > 0:
                raise InputError(f"{name} is {value}; give a number above 0")
        self._key = _read_api_key()
        self._url = _validate_base_url(base_url or os.environ.get("OPENAI_BASE_URL"), bool(self._key))
        self._redactor = Redactor(self._key, self._url)
        parts = urlsplit(self._url)
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
        self.model, self.address = model, self._redactor.redact_text(address)
        self._max_tokens, self._retries, self._timeout = max_tokens, retries, timeout
        self._concurrency, self._cache = concurrency, ResultCache(store)
        self._accepted_options: tuple[str, ...] | None = None
        self._has_announced_host, self._usage = False, Usage()

    def __repr__(self) -> str:
        return f"ChatEndpoint({self.model!r}, {self.address!r})"

    def describe_requests(self) -> str:
        """Return the host, the options that the server accepted and the usage, for the provenance."""
        if self._accepted_options is None:
            return f"{self.address}, from stored replies"
        options = ", ".join(self._accepted_options) or "none"
        return f"{self.address}, with the options: {options}; {self._usage}"

    def get_replies(self, prompts: Sequence[str], seed: int = 0) -> list[str | None]:
        """Request a reply to each prompt that has no stored one.

        Args:
            prompts: User messages.
            seed: Sent to the server, and part of the cache key.

        Returns:
            The replies in order. `None` is a prompt that the server rejected, that timed out, or whose reply
            stayed empty or truncated; it is logged, and requested again by the next call.

        Raises:
            InputError: The server is unreachable or hung, most prompts time out, or none got a reply.
        """
        keys = [
            compute_fingerprint(_CACHE_VERSION, self.address, self.model, seed, prompt) for prompt in prompts
        ]
        loaded_count = self._cache.loaded_count
        replies = self._cache.get_or_compute(keys, prompts, partial(self._fetch_replies, seed=seed))
        if reused_count := self._cache.loaded_count - loaded_count:
            log.info("%s: reusing %d stored replies", self.address, reused_count)
        return replies

    def _fetch_replies(self, prompts: dict[str, str], save_results: SaveResults, seed: int) -> None:
        problems: list[str] = []
        timeouts: list[str] = []
        initial_count = len(self._cache.results)
        stopped, aborted = Event(), Event()

        def fetch_reply(key: str) -> None:
            if stopped.is_set():
                return
            try:
                reply = self._redactor.redact_text(self._request_reply(client, prompts[key], seed))
            except NoReplyError as error:
                problems.append(str(error))
                if isinstance(error, _PromptTimeoutError):
                    timeouts.append(str(error))
                # A timeout takes minutes, so a run in which most prompts time out would take days.
                mostly_times_out = len(timeouts) >= max(
                    _MAX_INITIAL_FAILURES, len(self._cache.results) - initial_count
                )
                if mostly_times_out or (len(problems) >= _MAX_INITIAL_FAILURES and not self._cache.results):
                    aborted.set()
                    stopped.set()
            except InputError:
                stopped.set()
                raise
            else:
                save_results({key: reply})

        with self._create_client() as client, ThreadPoolExecutor(self._concurrency) as pool:
            try:
                for future in as_completed([pool.submit(fetch_reply, key) for key in prompts]):
                    future.result()
            finally:
                stopped.set()  # the requests under way still finish and are stored, also after Ctrl-C
        if aborted.is_set() or not self._cache.results:
            raise self._create_error((timeouts or problems)[0])
        for problem, count in Counter(problems).most_common(3):
            log.warning(
                "%s: no usable reply to %d of %d prompts: %s", self.address, count, len(prompts), problem
            )

    def _create_client(self) -> OpenAI:
        import openai  # slow to import, and a cached run never needs it

        if not self._has_announced_host:  # as a warning, so that the Python API shows it too
            advice = " Set OPENAI_BASE_URL for another server." if self._url == _OPENAI_URL else ""
            log.warning("Sending questions and passages to %s.%s", self.address, advice)
            self._has_announced_host = True
        url, _, query = self._url.partition("?")
        client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=url,
            default_query=dict(parse_qsl(query)),
            max_retries=self._retries,  # with backoff, heeding Retry-After
            timeout=self._timeout,
        )
        self._redactor.redact_http_logs()
        return client

    def _request_reply(self, client: OpenAI, prompt: str, seed: int) -> str:
        for _ in range(_UNUSABLE_REPLY_RETRIES):
            body = self._post_completion(client, prompt, seed)
            with suppress(NoReplyError):
                return parse_completion(body)
        return parse_completion(self._post_completion(client, prompt, seed))

    def _post_completion(self, client: OpenAI, prompt: str, seed: int) -> bytes:
        """Until one request succeeds, a rejection may be of an option, so it is repeated with fewer."""
        import openai

        messages: Any = [{"role": "user", "content": replace_surrogates(prompt)}]
        candidates = _list_option_sets() if self._accepted_options is None else [self._accepted_options]
        create = client.chat.completions.with_raw_response.create
        while candidates:
            names, start_time = candidates.pop(0), time.monotonic()
            try:
                options = _build_options(names, seed, self._max_tokens)
                body: bytes = create(model=self.model, messages=messages, **options).content
            except openai.APIStatusError as error:
                status, detail = error.status_code, error.response.text
                has_timed_out = status in _TIMEOUT_STATUSES
            except openai.APIError as error:
                status, detail = None, f"{error} {error.__cause__ or ''}"
                has_timed_out = isinstance(error, openai.APITimeoutError)
            else:
                self._accepted_options = names if self._accepted_options is None else self._accepted_options
                self._usage.record_response(body, time.monotonic() - start_time)
                return body
            if status not in _REJECTION_STATUSES:
                break
            rejected = {name for name in names if re.search(rf"\b{name}\b", detail)}
            candidates = [candidate for candidate in candidates if rejected.isdisjoint(candidate)]
        # Raised out here so that the client's own exception, which may quote the key, is not attached.
        detail = " ".join(self._redactor.redact_text(detail).split())[:200]
        problem = f"HTTP {status} ({detail})" if status else f"no answer ({detail})"
        if status in _REJECTION_STATUSES:
            raise NoReplyError(f"{problem}; check the model's name, its context length and --max-tokens")
        advice = _ADVICE_BY_STATUS.get(status or 0, "check that the server is up")
        if has_timed_out:
            limit = "the server's own timeout" if status else f"--timeout, which is {self._timeout:g} seconds"
            if self._probe_server(client, _build_options(names, seed, _PROBE_MAX_TOKENS)):
                raise _PromptTimeoutError(f"{problem}; raise {limit}")
            advice += f", or raise {limit}"
        raise self._create_error(f"{problem}; {advice}")

    def _probe_server(self, client: OpenAI, options: dict[str, Any]) -> bool:
        """Return whether a trivial request gets a response, which tells a slow prompt from a hung server.

        Consecutive timeouts would not: slow prompts accumulate until they occupy every worker.
        """
        import openai

        create = client.with_options(max_retries=0).chat.completions.with_raw_response.create
        try:
            create(model=self.model, messages=[{"role": "user", "content": _PROBE_PROMPT}], **options)
        except openai.APIStatusError as error:
            return error.status_code < 500 and error.status_code not in _TIMEOUT_STATUSES
        except openai.APIError:
            return False
        return True

    def _create_error(self, problem: str) -> InputError:
        resume_advice = "; the replies so far are stored, and a rerun continues from them"
        can_resume = self._cache.store and self._cache.results
        return InputError(
            f"{self.address}, model {self.model}: {problem}{resume_advice if can_resume else ''}"
        )


def _build_options(names: Sequence[str], seed: int, max_tokens: int) -> dict[str, Any]:
    values = {"temperature": 0, "seed": seed, "max_tokens": max_tokens, "max_completion_tokens": max_tokens}
    return {name: values[name] for name in names}


def _list_option_sets() -> list[tuple[str, ...]]:
    """Return the sets of options to try, best first. Not every server names the one that it rejects."""
    return [
        (*sampling, *token_limit)
        for token_limit in (["max_tokens"], ["max_completion_tokens"], [])
        for sampling in (["temperature", "seed"], ["temperature"], ["seed"], [])
    ]


def _read_api_key() -> str:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError("OPENAI_API_KEY holds a line break or a character that no key has; copy it again")
    return key


def _validate_base_url(url: str | None, has_key: bool) -> str:
    if not url and not has_key:
        raise InputError("no endpoint is set; give a base URL, or set OPENAI_BASE_URL or OPENAI_API_KEY")
    url = (url or _OPENAI_URL).strip()
    try:
        parts = urlsplit(url)
        is_valid = (
            parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
        )
    except ValueError:
        is_valid = False
    if not is_valid:  # not quoted, since it may hold a key
        raise InputError("the endpoint's base URL is not valid; write it like http://127.0.0.1:8000/v1")
    return url
