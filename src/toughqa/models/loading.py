"""Opens a reader from any of the forms in which a user names a model."""

from collections.abc import Iterable
from pathlib import Path

from toughqa.models.chat.client import ChatEndpoint
from toughqa.models.chat.journal import ReplyJournal
from toughqa.models.chat.reader import EndpointReader
from toughqa.models.checkpoint_files import is_generative
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.function_reader import AnswerFunction, FunctionReader
from toughqa.models.generative_reader import DEFAULT_MAX_NEW_TOKENS, GenerativeReader
from toughqa.models.prompt import PromptTemplate
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT, Reader
from toughqa.utils.cache import CacheStore
from toughqa.utils.errors import InputError
from toughqa.utils.imports import import_object

ModelSpec = str | Path | AnswerFunction


def get_model_name(model: ModelSpec) -> str:
    """Return the name of `model` in reports: a function's name, or the given text."""
    return getattr(model, "__name__", type(model).__name__) if callable(model) else str(model)


def open_reader(
    model: ModelSpec,
    abstain: bool | None = None,
    cache_replies: bool = False,
    label: str = "",
    *,
    yes_no: bool | None = None,
    max_tokens: int | None = None,
    prompt: str | None = None,
    concurrency: int = DEFAULT_CONCURRENCY,
    timeout: float = DEFAULT_TIMEOUT,
    journal: ReplyJournal | None = None,
) -> Reader:
    """Create the reader for a model.

    Args:
        model: A function, a hub name, a directory, `runs:/ID`, `models:/NAME/VERSION`,
            `python:module.function` or `openai:NAME`.
        abstain: Whether it may give no answer. By default a function or an endpoint may, and a checkpoint
            keeps its policy.
        cache_replies: Whether to keep a function's or an endpoint's answers across runs.
        label: A function's name in reports and in the cache, since its own may be `<lambda>`.
        yes_no: Whether it may answer yes or no. By default an endpoint or a generative model may.
        max_tokens: The limit of a generated reply, instead of the default for its kind of model.
        prompt: The template for a generative model or an endpoint.
        concurrency: The requests that an endpoint gets at once, or the calls of an async function.
        timeout: The seconds that an endpoint has for a request.
        journal: Keeps an endpoint's replies until the job has finished.

    Returns:
        The reader.

    Raises:
        InputError: The model cannot be loaded.
    """
    name = get_model_name(model)
    scheme, _, target = name.partition(":")
    if max_tokens is not None and max_tokens < 1:
        raise InputError(f"max_tokens is {max_tokens}; give a number of tokens above 0")
    if callable(model) or scheme == "python":
        function = model if callable(model) else import_object(target)
        name = f"python:{model.__module__}.{label or name}" if callable(model) else name
        return FunctionReader(name, function, abstain is not False, bool(yes_no), cache_replies, concurrency)
    capabilities = abstain is not False, yes_no is not False
    if scheme == "openai":
        store = CacheStore("chat") if cache_replies else journal.store if journal else None
        endpoint = ChatEndpoint(
            target,
            store=store,
            max_tokens=max_tokens or DEFAULT_MAX_TOKENS,
            concurrency=concurrency,
            timeout=timeout,
        )
        return EndpointReader(endpoint, PromptTemplate(prompt), *capabilities)
    if is_generative(location := resolve_checkpoint_location(name)):
        return GenerativeReader(
            location, name, PromptTemplate(prompt), *capabilities, max_tokens or DEFAULT_MAX_NEW_TOKENS
        )
    return CheckpointReader(location, abstain, name)


def require_prompted_reader(prompt: str | None, readers: Iterable[Reader]) -> None:
    """Raise `InputError` if `prompt` is given, and none of `readers` would use it."""
    if prompt is not None and not any(reader.card.prompt for reader in readers):
        raise InputError("--prompt: only a generative model or an endpoint takes one; leave it out")


def resolve_checkpoint_location(name: str) -> str:
    """Return the directory or hub name for `name`. A checkpoint in MLflow is downloaded."""
    if not name.startswith(("runs:", "models:")):
        return str(Path(name).expanduser()) if name.startswith("~") else name

    from toughqa.tracking.downloads import download_checkpoint  # loads MLflow, which takes seconds

    return str(download_checkpoint(name))
