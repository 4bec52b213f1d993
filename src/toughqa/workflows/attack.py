"""The attack: an audit whose one suite is searched for, with the model in the loop."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from toughqa.data.rows import Row
from toughqa.models.loading import ModelSpec
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT
from toughqa.report.audit_result import AuditResult
from toughqa.suites.suite import ATTACK, DEFAULT_ATTACK_LIMIT, DEFAULT_BUDGET
from toughqa.workflows.audit import audit


def attack(
    model: ModelSpec,
    data: str | Path | Iterable[Row],
    *,
    columns: Mapping[str, str] | None = None,
    out: str | Path | None = None,
    limit: int | None = DEFAULT_ATTACK_LIMIT,
    budget: int = DEFAULT_BUDGET,
    seed: int = 0,
    abstain: bool | None = None,
    cache_replies: bool = False,
    max_tokens: int | None = None,
    prompt: str | None = None,
    concurrency: int = DEFAULT_CONCURRENCY,
    timeout: float = DEFAULT_TIMEOUT,
    free_text: bool | None = None,
    resume: bool = True,
) -> AuditResult:
    """Search for a label-preserving edit that breaks each of a model's correct answers.

    Args:
        model: Any model that `audit` accepts.
        data: Any data that `audit` accepts.
        columns: The column that holds each field, where its name is not recognized.
        out: The directory for the report and attacks.jsonl. Without it, nothing is written.
        limit: The number of sampled questions, or 0 or `None` for all.
        budget: The most edits that are queried for one question.
        seed: Decides the sample, the edits and their order.
        abstain: Overrides whether the model may give no answer.
        cache_replies: Whether to keep a function's or an endpoint's answers across runs, by its name.
        max_tokens: The limit of a generated reply: by default 4,096 at an endpoint, and 64 for a local model.
        prompt: The template for a generative model or an endpoint, with `{context}` and `{question}`.
        concurrency: The requests that an endpoint gets at once, or the calls of an async function.
        timeout: The seconds that an endpoint has for a request.
        free_text: Whether a reply that contains the answer is right. By default it is, if any model is
            generative or an endpoint.
        resume: Whether to reuse the endpoint replies of an unfinished attack.

    Returns:
        The result, whose `attacks` has the summary by model name, and `successful_attacks` the edited rows.
        If `is_unlabeled`, their `answers` are the model's own before the edit, and may be wrong.

    Raises:
        InputError: The model, the data or an option is invalid.
    """
    return audit(
        model,
        data,
        columns=columns,
        out=out,
        suites=[ATTACK],
        limit=limit,
        budget=budget,
        seed=seed,
        abstain=abstain,
        cache_replies=cache_replies,
        max_tokens=max_tokens,
        prompt=prompt,
        concurrency=concurrency,
        timeout=timeout,
        free_text=free_text,
        resume=resume,
    )
