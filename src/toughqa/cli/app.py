"""The `toughqa` command. Each subcommand imports the core when it runs, so that --help is instant."""

from collections.abc import Callable

import typer

from toughqa.cli.attack import attack_model
from toughqa.cli.audit import audit_models
from toughqa.cli.augment import augment_data
from toughqa.cli.explain import explain_model
from toughqa.cli.harden import harden_model
from toughqa.cli.scores import predict_answers, report_leaks, score_predictions
from toughqa.cli.study import init_study, open_ui, report_sweep, use_study
from toughqa.cli.suites import list_suites, perturb_data
from toughqa.utils.console import configure_console

app = typer.Typer(
    help="Shows where a question-answering model breaks. Exit codes: 0 done, 1 a check failed, 2 bad input.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "audit": audit_models,
    "attack": attack_model,
    "harden": harden_model,
    "explain": explain_model,
    "predict": predict_answers,
    "score": score_predictions,
    "leaks": report_leaks,
    "suites": list_suites,
    "perturb": perturb_data,
    "augment": augment_data,
    "init": init_study,
    "use": use_study,
    "sweep-report": report_sweep,
    "ui": open_ui,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)


def main() -> None:
    with configure_console():
        app()
