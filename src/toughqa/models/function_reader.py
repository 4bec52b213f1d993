"""A Python function, from questions and passages to text, as a reader."""

import asyncio
import inspect
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import batched
from typing import Any

from toughqa.example import Example
from toughqa.models.cache import ResultCache, SaveResults
from toughqa.models.reader import DEFAULT_CONCURRENCY, Prediction, create_text_reader_card
from toughqa.utils.cache import CacheStore
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint

AnswerFunction = Callable[..., Any]

_CHUNK_SIZE = 32  # questions between two writes to the cache


class FunctionReader:
    """`abstain` and `yes_no` declare its capabilities. It abstains by returning `None` or an empty string.

    A function has no fingerprint, so its answers are stored across runs only if `cached`, under `name`. One
    whose first parameter is named `questions` gets lists, and one whose second is named `passages` gets each
    context as a list. An async one gets `concurrency` calls at once.
    """

    def __init__(
        self,
        name: str,
        function: AnswerFunction,
        abstain: bool,
        yes_no: bool,
        cached: bool,
        concurrency: int = DEFAULT_CONCURRENCY,
    ) -> None:
        if concurrency < 1:
            raise InputError(f"concurrency is {concurrency}; give a number above 0")
        self.card = create_text_reader_card(name, abstain, yes_no)
        self._name, self._function, self._concurrency = name, function, concurrency
        self._cache, parameters = ResultCache(CacheStore("replies") if cached else None), []
        self._is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))
        with suppress(TypeError, ValueError):  # a built-in may have no signature
            parameters = list(inspect.signature(function).parameters)
        self._is_reversed = parameters[1:2] in (["question"], ["questions"])
        parameters = parameters[1::-1] if self._is_reversed else parameters
        self._is_batched = parameters[:1] == ["questions"]
        self._takes_passages = parameters[1:2] == ["passages"]

    def answer_questions(self, examples: Sequence[Example]) -> list[Prediction]:
        keys = [compute_fingerprint(self._name, example.question, example.context) for example in examples]
        return list(map(Prediction, self._cache.get_or_compute(keys, examples, self._compute_answers)))

    def _compute_answers(self, examples: dict[str, Example], save_results: SaveResults) -> None:
        for keys in batched(examples, max(_CHUNK_SIZE, self._concurrency), strict=False):
            answers = self._call_function([examples[key] for key in keys])
            if not isinstance(answers, Sequence) or isinstance(answers, str) or len(answers) != len(keys):
                raise InputError(
                    f"{self._name}: got {len(keys)} questions; return a list with an answer for each"
                )
            save_results(dict(zip(keys, map(self._validate_answer, answers), strict=True)))

    def _call_function(self, examples: list[Example]) -> object:
        calls: list[tuple[str, Any, Any]] = [
            (row.id, row.question, row.passages if self._takes_passages else row.context) for row in examples
        ]
        if self._is_batched:
            ids, questions, contexts = map(list, zip(*calls, strict=True))
            calls = [(f"{ids[0]} or a later one", questions, contexts)]
        if self._is_reversed:
            calls = [(question_id, context, question) for question_id, question, context in calls]
        if self._is_async:
            results = self._run_async_calls(calls)
        else:
            results = []
            for question_id, *arguments in calls:
                with self._wrap_errors(question_id):
                    results.append(self._function(*arguments))
        return results[0] if self._is_batched else results

    def _run_async_calls(self, calls: list[tuple[str, Any, Any]]) -> list[Any]:
        """In a thread of its own, since a notebook's main thread already runs an event loop."""
        task = self._event_loop.create_task(self._await_calls(calls))
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self._event_loop.run_until_complete, task).result()
            finally:  # or an interrupt would wait for every call
                self._event_loop.call_soon_threadsafe(task.cancel)

    @cached_property
    def _event_loop(self) -> asyncio.AbstractEventLoop:
        """One for all calls, since a client's connections belong to the loop that opened them."""
        loop = asyncio.new_event_loop()
        weakref.finalize(self, loop.close)
        return loop

    async def _await_calls(self, calls: list[tuple[str, Any, Any]]) -> list[Any]:
        semaphore = asyncio.Semaphore(self._concurrency)

        async def await_call(question_id: str, *arguments: object) -> object:
            async with semaphore:
                with self._wrap_errors(question_id):
                    return await self._function(*arguments)

        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(await_call(*call)) for call in calls]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from errors.exceptions[0].__cause__
        return [task.result() for task in tasks]

    @contextmanager
    def _wrap_errors(self, question_id: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise InputError(
                f"{self._name}, question {question_id}: raised {error!r}; fix the function"
            ) from error

    def _validate_answer(self, answer: object) -> str:
        if not isinstance(answer, str | None):
            raise InputError(f"{self._name}: returned a {type(answer).__name__}; return the answer's text")
        return (answer or "").strip()
