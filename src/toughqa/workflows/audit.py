"""The audit: the user's own models and data, evaluated on the generated suites."""

import logging
import shlex
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from toughqa.data.file_io import create_directory
from toughqa.data.rows import Row, fingerprint_examples
from toughqa.data.sources import describe_data_origin
from toughqa.data.splits import sample_examples
from toughqa.evaluation.attacks import summarize_attack
from toughqa.example import Example
from toughqa.models.chat.journal import ReplyJournal
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.loading import ModelSpec, get_model_name, open_reader, require_prompted_reader
from toughqa.models.reader import DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT
from toughqa.report.audit_result import CONSISTENCY_NOTE, AuditResult
from toughqa.report.files import PUBLISHED_FILES, list_report_paths, require_no_foreign_files, save_report
from toughqa.report.gates import Gates
from toughqa.report.hardening import HARDENING_SCHEMA
from toughqa.scoring.free_text import select_scorer
from toughqa.suites.attacks.search import search_attacks
from toughqa.suites.attacks.suite import (
    build_attack_suite,
    list_successful_attacks,
    require_editable_question,
)
from toughqa.suites.selection import build_generated_suites, describe_omissions, select_generators
from toughqa.suites.suite import (
    ATTACK,
    DEFAULT_BUDGET,
    DEFAULT_LIMIT,
    DEFAULT_ORIGINAL_LIMIT,
    ORIGINAL,
    ORIGINAL_CARD,
    Suite,
)
from toughqa.utils.errors import InputError
from toughqa.utils.output_paths import require_outside_inputs
from toughqa.workflows.consistency import label_with_answers, read_questions, select_invariant_generators
from toughqa.workflows.evaluate import evaluate_model

log = logging.getLogger(__name__)


def audit(
    models: ModelSpec | Sequence[ModelSpec] | Mapping[str, ModelSpec],
    data: str | Path | Iterable[Row],
    *,
    columns: Mapping[str, str] | None = None,
    out: str | Path | None = None,
    suites: Sequence[str] | None = None,
    limit: int | Literal["auto"] | None = "auto",
    budget: int = DEFAULT_BUDGET,
    seed: int = 0,
    abstain: bool | None = None,
    yes_no: bool | None = None,
    cache_replies: bool = False,
    max_tokens: int | None = None,
    prompt: str | None = None,
    concurrency: int = DEFAULT_CONCURRENCY,
    timeout: float = DEFAULT_TIMEOUT,
    free_text: bool | None = None,
    resume: bool = True,
    baseline: ModelSpec | None = None,
    fail_under: Mapping[str, float] | None = None,
    max_drop: float | None = None,
    max_regression: float | None = None,
    track: bool = False,
) -> AuditResult:
    """Find where models fail on your data: score each on the original questions and on challenge suites.

    Args:
        models: One model, a list, or a dictionary by name. A model is a hub name, a directory, `runs:/ID`,
            `python:module.function`, `openai:NAME`, or a function from a question and a passage to text.
        data: A path, `hf:NAME`, or rows such as a DataFrame or a `datasets.Dataset`.
        columns: The column that holds each field, where its name is not recognized.
        out: The directory for the report. Without it, no report is written.
        suites: Names, YAML files of templates or `python:module.function`. The default is every suite.
        limit: The rows in each suite, or 0 or `None` for all. `auto` is 1,000 for `original` and 120 for the
            others.
        budget: The queries for each question of the suite `attack`, which runs only if `suites` names it.
        seed: Decides the sample and every edit.
        abstain: Overrides whether a model may give no answer.
        yes_no: Whether a function or an endpoint answers yes or no.
        cache_replies: Whether to keep a function's or an endpoint's answers across runs, by its name.
        max_tokens: The limit of a generated reply: by default 4,096 at an endpoint, and 64 for a local model.
        prompt: The template for a generative model or an endpoint, with `{context}` and `{question}`.
        concurrency: The requests that an endpoint gets at once, or the calls of an async function.
        timeout: The seconds that an endpoint has for a request.
        free_text: Whether a reply that contains the answer is right. By default it is, if any model is
            generative or an endpoint.
        resume: Whether to reuse the endpoint replies of an unfinished audit.
        baseline: The model to compare with, to which no threshold applies. The default is the first model.
        fail_under: The minimum F1, by suite.
        max_drop: The most F1 points that any suite may cost a model.
        max_regression: The most F1 points that a model may be below `baseline` on any suite.
        track: Whether to log the audit to MLflow.

    Returns:
        The result, whose `rows` are those of results.json. Its `checks` and `failed` give the outcome of the
        thresholds.

    Raises:
        InputError: A model, the data or an option is invalid.
    """
    models_by_name = _name_models(models, baseline)
    reference = next(iter(models_by_name))
    gates = Gates(fail_under or {}, max_drop, max_regression, None if baseline is None else reference)
    suite_names = [suites] if isinstance(suites, str) else suites
    has_attack = ATTACK in (suite_names or ())
    if budget < 1:
        raise InputError(f"the budget is {budget}; give a number of queries above 0")
    generators = select_generators(suite_names and [name for name in suite_names if name != ATTACK])
    names = [ORIGINAL, *(generator.name for generator in generators), *[ATTACK] * has_attack]
    if unknown := gates.min_f1_by_suite.keys() - set(names):
        raise InputError(
            f"--fail-under {min(unknown)}: the audit has no such suite; choose from {', '.join(names)}"
        )
    original_limit, suite_limit = _resolve_limits(limit)
    if out is not None:
        require_outside_inputs(list_report_paths(out := Path(out).expanduser()), data)
        require_no_foreign_files(out)
        if HARDENING_SCHEMA.exists_in(out):
            raise InputError(f"{out}: holds a hardened model's report; give another --out directory")
        create_directory(out)
    origin = describe_data_origin(data)
    examples, is_unlabeled = read_questions(
        data, columns, needs_labels=bool(gates or list(models_by_name)[1:])
    )
    data_provenance = {
        "data": origin,
        "questions": len(examples),
        "fingerprint": fingerprint_examples(examples),
        "seed": seed,
    }
    journal = ReplyJournal("audit", list(models_by_name), data_provenance, resume=resume)
    readers = {
        name: open_reader(
            model,
            abstain,
            cache_replies,
            name,
            yes_no=yes_no,
            max_tokens=max_tokens,
            prompt=prompt,
            concurrency=concurrency,
            timeout=timeout,
            journal=journal,
        )
        for name, model in models_by_name.items()
    }
    require_prompted_reader(prompt, readers.values())
    question_count, sample = len(examples), sample_examples(examples, original_limit, seed)
    sample_size = len(sample)
    unanswered: list[Example] = []
    label_notes: list[str] = []
    if is_unlabeled:
        log.warning("%s", CONSISTENCY_NOTE)
        examples, unanswered, label_notes = label_with_answers(readers[reference], sample)
        invariant_generators = select_invariant_generators(generators)
        if suite_names and (
            omitted := [each.name for each in generators if each not in invariant_generators]
        ):
            label_notes.append(f"Left out, since they need answers: {', '.join(omitted)}.")
        generators = invariant_generators
        sample = sample_examples(examples, original_limit, seed)
    all_suites = [Suite(ORIGINAL_CARD, sample)]
    all_suites += build_generated_suites(generators, examples, suite_limit, seed)
    notes = _describe_sample(sample_size, question_count, all_suites[1:], suite_limit, seed)
    notes += label_notes + _describe_special_labels(examples)
    notes += describe_omissions(generators, all_suites, examples)
    for note in notes:
        log.info("%s", note)
    is_free_text = any(reader.card.prompt for reader in readers.values()) if free_text is None else free_text
    traces_by_model = {}
    if has_attack:
        attacked = sample_examples(examples, suite_limit, seed)
        require_editable_question(attacked)
        traces_by_model = {
            name: search_attacks(reader, attacked, budget, seed, scorer=select_scorer(is_free_text))
            for name, reader in readers.items()
        }
        all_suites.append(build_attack_suite(traces_by_model, budget))
    runs_by_model = {name: [evaluate_model(name, reader, all_suites)] for name, reader in readers.items()}
    # Added after the evaluation, so that they count as missing: a later reply would have no label.
    all_suites[0] = Suite(ORIGINAL_CARD, [*sample, *unanswered])
    can_harden = isinstance(list(readers.values())[-1], CheckpointReader) and not is_unlabeled
    result = AuditResult(
        title=f"Audit on {origin}",
        models=runs_by_model,
        suites=all_suites,
        reference=reference,
        seeds=[seed],
        notes=notes,
        provenance={"Data": [data_provenance | {"limit": limit or "none"}]},
        gates=gates,
        is_free_text=is_free_text,
        is_unlabeled=is_unlabeled,
        explain_arguments={
            name: [str(model), *_list_reader_options(abstain, max_tokens)]
            for name, model in models_by_name.items()
            if not (callable(model) or (prompt and readers[name].card.prompt))  # explain takes neither
        },
        attacks={name: summarize_attack(traces, budget) for name, traces in traces_by_model.items()},
        successful_attacks=list_successful_attacks(traces_by_model),
        harden_command=_format_harden_command(list(models_by_name.values())[-1], data, columns or {})
        if can_harden
        else "",
    )
    if out is not None:
        save_report(result, Path(out))
    if track:
        from toughqa.workflows.publish import publish_audit  # loads MLflow, which takes seconds

        publish_audit(result, [Path(out, name) for name in PUBLISHED_FILES] if out else [])
    if not any(check.gate == "replies" for check in result.checks):
        journal.delete()
    return result


def _name_models(
    models: ModelSpec | Sequence[ModelSpec] | Mapping[str, ModelSpec], baseline: ModelSpec | None
) -> dict[str, ModelSpec]:
    """Return the models by name, with `baseline` first. It may be one of `models`, or the name of one."""
    if isinstance(models, str | Path) or callable(models):
        models = [models]
    models_by_name = (
        dict(models) if isinstance(models, Mapping) else {get_model_name(model): model for model in models}
    )
    if not models_by_name or len(models_by_name) < len(models):
        raise InputError("give one model or more, each with a name of its own; in Python, use a dictionary")
    if baseline is None:
        return models_by_name
    if len(models_by_name) > 1 and (
        matching_names := [name for name, model in models_by_name.items() if baseline in (name, model)]
    ):
        return {matching_names[0]: models_by_name[matching_names[0]]} | models_by_name
    name = get_model_name(baseline)
    return {f"{name} (baseline)" if name in models_by_name else name: baseline} | models_by_name


def _resolve_limits(limit: int | Literal["auto"] | None) -> tuple[int | None, int | None]:
    """Return the number of rows for `original`, and for each other suite."""
    if limit == "auto":
        return DEFAULT_ORIGINAL_LIMIT, DEFAULT_LIMIT
    if limit is not None and limit < 0:
        raise InputError(f"the limit is {limit}; give a number of questions, or 0 for all")
    return limit or None, limit or None


def _list_reader_options(abstain: bool | None, max_tokens: int | None) -> list[str]:
    options = [] if abstain is None else ["--abstain" if abstain else "--no-abstain"]
    return options + ([f"--max-tokens={max_tokens}"] if max_tokens else [])


def _format_harden_command(model: ModelSpec, data: object, columns: Mapping[str, str]) -> str:
    """A file outside the working directory is not named, since a shared report must not show its path."""
    location = str(data) if isinstance(data, str | Path) else "FILE"
    if (path := Path(location).expanduser()).is_absolute():
        location = str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else "FILE"
    options = [part for item in columns.items() for part in ("--column", "=".join(item))]
    return shlex.join(["toughqa", "harden", str(model), "--data", location, *options, "--out", "hardened"])


def _describe_sample(
    sample_size: int, question_count: int, generated_suites: list[Suite], suite_limit: int | None, seed: int
) -> list[str]:
    if suite_limit and (
        sample_size < question_count or any(len(s.examples) >= suite_limit for s in generated_suites)
    ):
        return [
            f"Took {sample_size:,} of the {question_count:,} questions, and up to {suite_limit:,} rows "
            f"for each other suite, with seed {seed}. A higher --limit narrows the intervals; "
            "--limit 0 takes everything."
        ]
    return []


def _describe_special_labels(examples: list[Example]) -> list[str]:
    notes = []
    if unlocated_count := sum(example.kind == "span" and not example.located_answers for example in examples):
        notes.append(
            f"{unlocated_count:,} questions have no answer that is in the passage. "
            "They are scored, not perturbed."
        )
    if unanswerable_count := sum(example.kind == "none" for example in examples):
        notes.append(
            f"{unanswerable_count:,} questions have no answer, so the right reply to them is to abstain."
        )
    return notes
