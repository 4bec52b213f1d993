"""Collects a study's evaluations into one result, with their provenance."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from tokenizers import Tokenizer

from toughqa.data.sources import PROVENANCE_SCHEMA
from toughqa.evaluation.runs import RUN_SCHEMA, Run
from toughqa.evaluation.shift.gaps import measure_shift
from toughqa.report.audit_result import AuditResult
from toughqa.report.explanations import EXPLANATIONS_SCHEMA
from toughqa.suites.storage import read_notes, read_suites
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.params import require_known_reference
from toughqa.workflows.study.records import PART_COUNTS_SCHEMA, PARTS_SCHEMA, TrainingRecord

_ONE_SEED_NOTE = (
    "Each mixture was trained with one seed, so this report compares checkpoints, not mixtures: "
    "its intervals leave out the luck of training. List more seeds in params.yaml to include it."
)


def compare_models(
    artifacts: ArtifactPaths,
    trainings: Sequence[TrainingRecord],
    reference: str,
    demonstration: bool,
    descriptions: Mapping[str, str],
) -> AuditResult:
    """Read the evaluations of a study's models.

    Args:
        artifacts: The study's files.
        trainings: The models to compare.
        reference: The mixture that the others are compared with.
        demonstration: Whether the scores are on the sample corpus.
        descriptions: One line on each mixture, which may be empty.

    Returns:
        What the report is rendered from.

    Raises:
        InputError: `reference` is not among the mixtures, or a file is missing or invalid.
    """
    require_known_reference(reference, [training.mixture for training in trainings])
    models: dict[str, list[Run]] = {}
    for training in trainings:
        directory = artifacts.get_evaluation_directory(training.mixture, training.seed)
        models.setdefault(training.mixture, []).append(RUN_SCHEMA.read(directory))
    seeds = list(dict.fromkeys(training.seed for training in trainings))
    explanation_directory = artifacts.get_explanation_directory(reference, seeds[0])
    sources = PROVENANCE_SCHEMA.read(artifacts.sources)
    suites = read_suites(artifacts.suites)
    untrained = frozenset(training.mixture for training in trainings if not training.examples)
    trained = {name: runs for name, runs in models.items() if name not in untrained}
    return AuditResult(
        title=f"The {trainings[0].study} study",
        models=models,
        suites=suites,
        reference=reference,
        untrained_models=untrained,
        demonstration=demonstration,
        seeds=seeds,
        explain_arguments={
            name: [os.path.relpath(artifacts.get_model_directory(name, seeds[0]))] for name in models
        },
        descriptions={t.mixture: _describe_model(artifacts, t, descriptions[t.mixture]) for t in trainings},
        explanations=EXPLANATIONS_SCHEMA.read(explanation_directory)
        if explanation_directory.exists()
        else None,
        shift=measure_shift(
            trained, suites, _create_token_counter(artifacts.get_model_directory(reference, seeds[0]))
        ),
        notes=[
            *([_ONE_SEED_NOTE] if len(seeds) == 1 and len(models) > 1 else []),
            *read_notes(artifacts.suites),
        ],
        provenance={
            "Sources": [{"source": name, **asdict(provenance)} for name, provenance in sources.items()],
            "Training": [_describe_training(artifacts, training) for training in trainings],
        },
    )


def _describe_model(artifacts: ArtifactPaths, training: TrainingRecord, description: str) -> str:
    if not training.examples:
        return description or "Not trained."
    parts = PARTS_SCHEMA.read(artifacts.get_mixture_directory(training.mixture, training.seed))
    names = dict.fromkeys(part.augment or part.source for part in parts)
    description = description or f"Trained on {', '.join(names)}."
    return f"{description} {training.examples:,} rows."


def _create_token_counter(model: Path) -> Callable[[str], int]:
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False))


def _describe_training(artifacts: ArtifactPaths, training: TrainingRecord) -> Mapping[str, object]:
    counts = PART_COUNTS_SCHEMA.read(artifacts.get_mixture_directory(training.mixture, training.seed))
    return {
        "model": training.mixture,
        "seed": training.seed,
        "encoder": f"{training.settings['encoder']['name']} at {training.encoder_revision}",
        "hardware": training.hardware,
        "examples": training.examples,
        "fingerprint": training.data_fingerprint,
        "parts": ". ".join(map(str, counts)),
        "recipe": "; then ".join(
            ", ".join(f"{name} {value}" for name, value in training.settings[phase].items())
            for phase in ("training", "continuation")
            if phase in training.settings
        ),
    }
