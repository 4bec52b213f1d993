"""The result of an audit or a study, from which every report is built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from toughqa.data.rows import fingerprint_examples
from toughqa.evaluation.attacks import AttackSummary
from toughqa.evaluation.results import compute_results
from toughqa.evaluation.runs import Run
from toughqa.evaluation.shift.gaps import Shift
from toughqa.evaluation.suite_result import SuiteResult, flatten_estimate
from toughqa.example import Example
from toughqa.models.reader import format_model_label
from toughqa.report.explanations import Explanations
from toughqa.report.gates import Check, Gates, check_gates
from toughqa.report.hardening import HardeningRecord, describe_hardening
from toughqa.suites.suite import Suite
from toughqa.utils.hashing import compute_fingerprint

DEMONSTRATION_NOTE = (
    "These scores are a demonstration: they come from a small, model-written corpus, and say nothing "
    "about real data."
)
CONSISTENCY_NOTE = (
    "The data has no answers, so these scores are consistency, not accuracy: each edited question is scored "
    "against the model's own answer before the edit. If it has answers, name them with --column answer=NAME."
)

ProvenanceRows = Sequence[Mapping[str, object]]


@dataclass(frozen=True, repr=False)
class AuditResult:
    """The runs of several models on several suites, and the scores derived from them.

    Each model has one run per training seed, and is compared with the `reference` model.
    """

    title: str
    models: Mapping[str, Sequence[Run]]
    suites: Sequence[Suite]
    reference: str
    seeds: Sequence[int]
    notes: Sequence[str] = ()
    provenance: Mapping[str, ProvenanceRows] = field(default_factory=dict)
    untrained_models: frozenset[str] = frozenset()
    demonstration: bool = False
    explanations: Explanations | None = None
    shift: Shift | None = None
    gates: Gates = field(default_factory=Gates)
    attacks: Mapping[str, AttackSummary] = field(default_factory=dict)
    successful_attacks: Sequence[Example] = ()
    is_free_text: bool = False
    is_unlabeled: bool = False  # then the labels are the model's own answers
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by model
    explain_arguments: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by model, what loads it
    hardening: HardeningRecord | None = None
    trained_suites: frozenset[str] = frozenset()  # those that a hardening's rows resemble
    harden_command: str = ""  # ends the verdict

    @cached_property
    def results(self) -> list[SuiteResult]:
        """The scores of each model on each suite."""
        return compute_results(self.models, self.suites, self.reference, is_free_text=self.is_free_text)

    @cached_property
    def results_by_model(self) -> dict[str, list[SuiteResult]]:
        """`results`, grouped by model name."""
        return {model: [result for result in self.results if result.model == model] for model in self.models}

    @cached_property
    def checks(self) -> list[Check]:
        """The outcomes of the checks that `gates` define."""
        return check_gates(self.gates, self.results_by_model)

    @property
    def failed(self) -> bool:
        """Whether any check failed."""
        return any(check.status == "failed" for check in self.checks)

    def get_result(self, model: str, suite: str) -> SuiteResult:
        """Return the scores of the model named `model` on the suite named `suite`."""
        return self._result_by_model_and_suite[model, suite]

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The rows of results.json, each with its provenance."""
        return [
            result.to_row()
            | (self.shift.get_result_columns(result.model, result.suite) if self.shift else {})
            | ({"trained_on": result.suite in self.trained_suites} if self.hardening else {})
            | ({"unlabeled": True} | flatten_estimate("changed", result.changed) if self.is_unlabeled else {})
            | {
                "reference": self.reference,
                "reference_leaked": self.reference in self.leaked_models,
                "seeds": list(self.seeds),
                "model_fingerprints": [run.card.fingerprint for run in self.models[result.model]],
                "suite_fingerprint": self.suite_fingerprints[result.suite],
                "demonstration": self.demonstration,
            }
            for result in self.results
        ]

    @cached_property
    def suite_fingerprints(self) -> dict[str, str]:
        """The fingerprint of each suite's examples, by suite name."""
        return {suite.card.name: fingerprint_examples(suite.examples) for suite in self.suites}

    @property
    def suites_fingerprint(self) -> str:
        """One fingerprint over all suites."""
        return compute_fingerprint(self.suite_fingerprints)

    @property
    def caveats(self) -> list[str]:
        """The warnings and remarks to display with the scores."""
        return self.warnings + self.remarks

    @property
    def remarks(self) -> list[str]:
        """How the scores were obtained."""
        return [*self.notes, *(describe_hardening(self.hardening) if self.hardening else [])]

    @property
    def warnings(self) -> list[str]:
        """What makes a score misleading."""
        leak_warnings = [
            f"{model} was trained on test passages, so its scores are too high."
            for model in self.leaked_models
        ]
        missing_reply_warnings = [
            f"{model} gave no usable reply to {count:,} questions, which are left out of its scores."
            for model, results in self.results_by_model.items()
            if (count := sum(result.summary.missing for result in results))
        ]
        return [
            *([DEMONSTRATION_NOTE] if self.demonstration else []),
            *([CONSISTENCY_NOTE] if self.is_unlabeled else []),
            *leak_warnings,
            *missing_reply_warnings,
        ]

    @property
    def leaked_models(self) -> list[str]:
        """The names of the models that were trained on test passages."""
        return [model for model, runs in self.models.items() if any(run.card.leaked for run in runs)]

    def describe_model(self, model: str) -> str:
        """Return one line on `model`: its description, or else its source, policy and runtime."""
        card = self.models[model][0].card
        source = "" if card.source == model else f"{card.source}. "
        runtime = f" It ran on {card.runtime}." if card.runtime else ""
        return self.descriptions.get(model) or f"{source}It {card.policy}.{runtime}"

    def format_label(self, model: str) -> str:
        """Return the display name of `model`, marked if it was trained on test passages."""
        return format_model_label(model, model in self.leaked_models)

    @cached_property
    def _result_by_model_and_suite(self) -> dict[tuple[str, str], SuiteResult]:
        return {(result.model, result.suite): result for result in self.results}
