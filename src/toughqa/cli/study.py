"""Commands that start a study, and show its runs and sweeps."""

import logging
import os
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from toughqa.utils.console import escape_controls
from toughqa.utils.errors import InputError

log = logging.getLogger(__name__)


def init_study(
    directory: Annotated[Path, Argument(help="Where the study goes. Nothing in it is overwritten.")],
) -> None:
    """Make a ready study, with DVC, settings and sample data, in a directory of your own."""
    from toughqa.workflows.study.scaffold import create_study

    create_study(directory)
    print(f"The study is ready. Next: cd {shlex.quote(str(directory))} && dvc repro")


def use_study(study: Annotated[str, Argument(help="A file's name in conf/study, such as laptop.")]) -> None:
    """Set the study in params.yaml, with its own mixtures if it needs others."""
    from toughqa.workflows.study.selection import select_study

    select_study(study)


def report_sweep(
    directory: Annotated[Path, Argument(help="A sweep's or a search's directory in artifacts/experiments.")],
    suite: Annotated[list[str] | None, Option("--suite", help="A suite to show; it may be repeated.")] = None,
) -> None:
    """Report on a sweep: means and spread over seeds, and score against training size."""
    from toughqa.report.sweep import save_sweep
    from toughqa.workflows.study.sweeps import read_sweep

    save_sweep(read_sweep(directory), suite or [], directory)
    print(f"The report is {directory / 'sweep.html'}")


def open_ui(
    port: Annotated[int, Option("--port", min=1, max=65535, help="The port on 127.0.0.1.")] = 5000,
) -> None:
    """Open the MLflow UI on this directory's runs."""
    from toughqa.tracking.tracker import Tracker
    from toughqa.workflows.study.artifacts import ArtifactPaths
    from toughqa.workflows.study.publication import publish_study

    tracker = Tracker()
    if not (tracker.server or Path("mlruns").is_dir() or Path("dvc.yaml").is_file()):
        raise InputError(
            "there are no runs in this directory; run `toughqa ui` where the study or the audit ran"
        )
    publish_study(
        ArtifactPaths(Path("artifacts"))
    )  # a stage that DVC restored from its cache has logged nothing
    if tracker.server:
        log.info("The runs are on the server that MLFLOW_TRACKING_URI names; open that address.")
        return
    command = tracker.build_ui_command(port)
    for name, path in (tracker.list_run_pages() or {"MLflow": ""}).items():
        print(f"{escape_controls(name)}: http://127.0.0.1:{port}{path}", flush=True)
    log.info("The runs will be there in a moment. Ctrl-C stops the server.")
    os.execv(command[0], command)
