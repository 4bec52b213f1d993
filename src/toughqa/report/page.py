"""Renders the report as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Mapping
from importlib.metadata import version
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from toughqa.report import table
from toughqa.report.attacks import describe_attack
from toughqa.report.audit_result import AuditResult, ProvenanceRows
from toughqa.report.decision import describe_decision
from toughqa.report.explanations import METHOD_GUIDES, Explanations, colorize_tokens, format_measure_rows
from toughqa.report.failure_browser import encode_browser_data
from toughqa.report.failures import Failure
from toughqa.report.figures import RenderedFigure
from toughqa.report.gates import summarize_checks
from toughqa.report.overview import build_overview
from toughqa.report.verdict import build_verdicts
from toughqa.suites.suite import TEMPLATE_FAMILY

_JINJA_ENVIRONMENT = Environment(
    loader=PackageLoader("toughqa.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_JINJA_ENVIRONMENT.globals |= {
    "table": table,
    "method_guides": METHOD_GUIDES,
    "describe_attack": describe_attack,
    "colorize_tokens": colorize_tokens,
    "format_measure_rows": format_measure_rows,
}
_JINJA_ENVIRONMENT.filters |= {
    "base64": lambda text: b64encode(text.encode(errors="replace")).decode(),
    "add_break_points": lambda name: Markup("_<wbr>").join(name.split("_")),
    "values": lambda record: list(record.values()),
}


def render_template(template_name: str, **variables: object) -> str:
    """Return the template `template_name`, rendered with `variables`."""
    return _JINJA_ENVIRONMENT.get_template(template_name).render(variables)


def render_report(
    audit_result: AuditResult,
    figures: list[RenderedFigure],
    failure_groups: list[list[Failure]],
    exports: Mapping[str, str],
) -> str:
    """Render report.html.

    Args:
        audit_result: The scores and their provenance.
        figures: The figures to embed.
        failure_groups: The failures per model and suite.
        exports: The score table, by format.

    Returns:
        The HTML text.
    """
    overview = build_overview(audit_result)
    arguments = {
        audit_result.format_label(model): each for model, each in audit_result.explain_arguments.items()
    }
    return render_template(
        "report.html",
        overview=overview,
        decision=describe_decision(audit_result, overview),
        title=audit_result.title,
        audit_result=audit_result,
        explanations=audit_result.explanations,
        families=[
            (family, list(cards))
            for family, cards in groupby(
                (suite.card for suite in audit_result.suites), lambda card: card.family
            )
        ],
        template_family=TEMPLATE_FAMILY,
        verdicts=build_verdicts(audit_result),
        check_summary=summarize_checks(audit_result.checks),
        figures=figures,
        browser_data=encode_browser_data(failure_groups, audit_result.explanations, arguments),
        provenance=collect_provenance(audit_result),
        exports=exports,
    )


def render_explanations(explanations: Explanations) -> str:
    """Return `explanations` as a standalone HTML page."""
    return render_template("base.html", title="Explanations", explanations=explanations)


def collect_provenance(audit_result: AuditResult) -> dict[str, ProvenanceRows]:
    """Return the provenance tables of `audit_result`, keyed by title."""
    has_prompt = any(runs[0].card.prompt for runs in audit_result.models.values())
    return {
        "Models": [
            {
                "model": model,
                **{
                    key: getattr(run.card, key)
                    for key in ("source", "revision", "fingerprint", "policy", "runtime")
                },
                **({"prompt": run.card.prompt} if has_prompt else {}),
            }
            for model, runs in audit_result.models.items()
            for run in runs
        ],
        **audit_result.provenance,
        "Suites": [
            {
                "suite": suite.card.name,
                "rows": len(suite.examples),
                "coverage": "" if suite.card.coverage is None else f"{suite.card.coverage:.0%}",
                "fingerprint": audit_result.suite_fingerprints[suite.card.name],
                "description": suite.card.description,
            }
            for suite in audit_result.suites
        ],
        "Software": [{name: version(name) for name in ("toughqa", "torch", "transformers", "tokenizers")}],
    }
