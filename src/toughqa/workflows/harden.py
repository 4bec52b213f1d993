"""Hardening: continues training a user's checkpoint against its weaknesses, and gates the result."""

import logging
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from toughqa.data.file_io import create_directory
from toughqa.data.json_files import write_examples
from toughqa.data.passage_split import PassageSplit, split_by_passage
from toughqa.data.rows import Row, fingerprint_examples
from toughqa.data.sources import describe_data_origin, read_data
from toughqa.example import count_passages
from toughqa.models.checkpoint_files import is_generative
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.loading import resolve_checkpoint_location
from toughqa.report.audit_result import AuditResult
from toughqa.report.files import PUBLISHED_FILES, require_no_foreign_files, save_report
from toughqa.report.gates import Gates
from toughqa.report.hardening import AFTER, BEFORE, HARDENING_SCHEMA, HardeningRecord
from toughqa.suites.cache import fingerprint_generator_code
from toughqa.suites.suite import DEFAULT_MAX_REGRESSION
from toughqa.utils.errors import InputError
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code
from toughqa.utils.output_paths import require_outside_inputs
from toughqa.workflows.evaluate import evaluate_model
from toughqa.workflows.hardening.output import OutputDirectory
from toughqa.workflows.hardening.remedies import list_related_suites
from toughqa.workflows.hardening.repair import RepairSettings, build_test_suites, repair_model
from toughqa.workflows.hardening.time_budget import TimeBudget

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HardeningResult:
    """The outcome of `harden`.

    Attributes:
        comparison: The audit of the models `before` and `after` on the test split, with the gate's `checks`.
        model_directory: OUT/model, or OUT/refused_model if the gate failed.
        model_uri: `models:/NAME/VERSION`, if the model was registered.
    """

    comparison: AuditResult
    model_directory: Path
    model_uri: str | None = None

    @property
    def failed(self) -> bool:
        """Whether the gate refused the model."""
        return self.comparison.failed


def harden(
    model: str | Path,
    data: str | Path | Iterable[Row],
    *,
    out: str | Path,
    test: str | Path | Iterable[Row] | None = None,
    columns: Mapping[str, str] | None = None,
    register: str | None = None,
    max_regression: float = DEFAULT_MAX_REGRESSION,
    time_limit: float | None = None,
    remedies: Sequence[str] | None = None,
    rows: int | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
) -> HardeningResult:
    """Train a checkpoint against its weaknesses on your data, and compare it with the original.

    The same call resumes after a kill, and repeats no training after a success.

    Args:
        model: An extractive checkpoint: a hub name, a directory, `runs:/ID` or `models:/NAME/VERSION`.
        data: Any data that `audit` accepts. It is split by passage into train, tune and test.
        out: The directory for the model and the report.
        test: The test split, instead of a part of `data`.
        columns: The column that holds each field, where its name is not recognized.
        register: The name under which MLflow registers the model, if it passes the gate.
        max_regression: The most F1 points that any suite may lose.
        time_limit: Minutes. Training stops early enough for the evaluations to end within them.
        remedies: The suites to train against, instead of the weaknesses that the audit finds.
        rows: The number of training rows. By default it depends on the size of `data`.
        learning_rate: The peak rate, instead of the tested one.
        seed: Decides the split, every edit and the training.

    Returns:
        The comparison, and where the model is.

    Raises:
        InputError: The model, the data or an option is invalid, or there is no weakness to repair.
    """
    budget = TimeBudget(time_limit)
    gates = Gates(max_regression=max_regression, baseline=BEFORE, refuses_unclear_loss=True)
    settings = RepairSettings.from_options(remedies, rows, learning_rate, max_regression, seed)
    location, output = resolve_checkpoint_location(str(model)), OutputDirectory(Path(out))
    if callable(model) or location.startswith(("python:", "openai:")) or is_generative(location):
        raise InputError(
            "a function, an endpoint or a generative model cannot be hardened; give an extractive checkpoint"
        )
    require_outside_inputs(output.list_paths(), location, data, test)
    require_no_foreign_files(output.path)
    if register is not None:
        from toughqa.tracking.registry import check_registration  # loads MLflow, which takes seconds

        check_registration(register)
    examples = read_data(data, columns=columns)
    split = split_by_passage(examples, seed, None if test is None else read_data(test, columns=columns))
    reader = CheckpointReader(location, source=str(model))
    suites = build_test_suites(split, settings, reader.policy)
    training_key = compute_fingerprint(
        reader.card.fingerprint,
        list(map(fingerprint_examples, split)),
        [fingerprint_examples(suite.examples) for suite in suites],  # they change with a user's own remedy
        asdict(replace(settings, max_regression=0)),
        fingerprint_generator_code(),
        fingerprint_code("training", "workflows/hardening"),
    )
    key = compute_fingerprint(training_key, settings.max_regression)
    create_directory(output.path)
    with output.lock():
        finished = output.find_finished_model(key, time_limit)
        if finished:
            record, directory = finished
        else:
            directory = output.open_work_directory(training_key) / "selected"
            for name, split_rows in split._asdict().items():
                write_examples(output.splits / f"{name}.jsonl", split_rows)
            training = repair_model(reader, location, split, settings, suites, budget, directory)
            record = HardeningRecord(key, time_limit, **training._asdict())
        log.info("Scoring the test split, before and after")
        readers = {BEFORE: reader, AFTER: CheckpointReader(str(directory), source=f"hardened {model}")}
        explain_arguments = {BEFORE: [str(model)]}
        comparison = AuditResult(
            title=f"Hardening on {describe_data_origin(data)}",
            models={name: [evaluate_model(name, each, suites)] for name, each in readers.items()},
            suites=suites,
            reference=BEFORE,
            seeds=[seed],
            notes=_describe_split(split, len(examples) + (0 if test is None else len(split.test))),
            provenance={"Data": _list_split_provenance(split, seed)},
            gates=gates,
            descriptions={BEFORE: str(model), AFTER: "The same model, hardened."},
            explain_arguments=explain_arguments,
            hardening=record,
            trained_suites=list_related_suites(record.drop_by_remedy, suites),
        )
        HARDENING_SCHEMA.write(output.path, record)
        directory = output.keep_model(directory, is_refused=comparison.failed)
        explain_arguments[AFTER] = [str(directory)]  # known only after the gate
        save_report(comparison, output.path)
        result = HardeningResult(comparison, directory)
        if not result.failed:  # or the last round stays, since another margin needs no new training
            shutil.rmtree(output.work, ignore_errors=True)
    if register is None or result.failed:
        return result
    return replace(result, model_uri=_register_model(register, result, output, asdict(settings)))


def _describe_split(split: PassageSplit, row_count: int) -> list[str]:
    sizes = ", ".join(f"{len(rows):,} {name}" for name, rows in split._asdict().items())
    notes = [f"The questions were split by passage: {sizes}. The scores are from the test split."]
    if dropped_count := row_count - sum(map(len, split)):
        notes.append(f"Questions dropped, since their passages overlap held-out ones: {dropped_count:,}.")
    return notes


def _list_split_provenance(split: PassageSplit, seed: int) -> list[dict[str, object]]:
    return [
        {
            "split": name,
            "questions": len(rows),
            "passages": count_passages(rows),
            "fingerprint": fingerprint_examples(rows),
            "seed": seed,
        }
        for name, rows in split._asdict().items()
    ]


def _register_model(
    name: str, result: HardeningResult, output: OutputDirectory, settings: Mapping[str, object]
) -> str:
    from toughqa.tracking.registry import register_checkpoint
    from toughqa.tracking.tracker import CHECKPOINT_ARTIFACT, Publication
    from toughqa.workflows.publish import publish_results

    comparison = result.comparison
    before, after = (comparison.models[model][0].card for model in (BEFORE, AFTER))
    publication = Publication(
        key=compute_fingerprint(after.fingerprint, comparison.suites_fingerprint, settings),
        name=name,
        params={"model": before.source, "model_fingerprint": before.fingerprint, **settings},
        tags={"leaked": after.leaked, "suites_fingerprint": comparison.suites_fingerprint},
        artifacts={
            CHECKPOINT_ARTIFACT: sorted(result.model_directory.iterdir()),
            "report": [output.path / file for file in (*PUBLISHED_FILES, HARDENING_SCHEMA.file_name)],
        },
    )
    rows = [row for row in comparison.rows if row["model"] == AFTER]
    return register_checkpoint(name, publish_results("hardening", publication, rows))
