"""Writes what DVC cannot watch to files that it can. It runs every time, so it avoids slow imports."""

from pathlib import Path
from typing import TYPE_CHECKING

from toughqa.data.file_io import read_bytes
from toughqa.data.json_files import write_json
from toughqa.utils.console import configure_console
from toughqa.workflows.study.artifacts import ArtifactPaths
from toughqa.workflows.study.external_inputs import (
    fingerprint_linked_data,
    fingerprint_local_encoders,
    fingerprint_mirror,
    fingerprint_model,
    fingerprint_package,
)
from toughqa.workflows.study.params import (
    PARAMS_FILE,
    PIPELINE_KEYS,
    read_list_param,
    read_params,
    require_known_reference,
)

if TYPE_CHECKING:
    from omegaconf import DictConfig

_INPUTS_DIRECTORY = ArtifactPaths(Path("artifacts")).inputs


def run_stage() -> None:
    require_known_reference(read_params().get("reference"), read_list_param("mixtures"))
    overrides = {key: value for key, value in read_params().items() if key not in PIPELINE_KEYS}
    write_json(_INPUTS_DIRECTORY / "overrides.json", overrides)
    write_json(_INPUTS_DIRECTORY / "package.json", fingerprint_package())
    write_json(_INPUTS_DIRECTORY / "mirror.json", fingerprint_mirror())
    write_json(_INPUTS_DIRECTORY / "linked_data.json", fingerprint_linked_data())
    files = [PARAMS_FILE, *Path("conf").rglob("*.yaml")]
    settings_text = b"\n".join(map(read_bytes, files)).decode(errors="replace")
    write_json(_INPUTS_DIRECTORY / "encoders.json", fingerprint_local_encoders(settings_text))
    for name in read_list_param("mixtures"):
        write_json(_INPUTS_DIRECTORY / "wrong_by" / f"{name}.json", [])
    if "wrong_by" in settings_text:
        from toughqa.stages.config.entry import launch_stage

        launch_stage(_write_model_fingerprints)


def _write_model_fingerprints(config: DictConfig) -> None:
    from toughqa.stages.config.entry import compose_with_mixture, get_setting
    from toughqa.workflows.mix import Mixture

    for name in read_list_param("mixtures"):
        composed = compose_with_mixture(name)
        parts = [part for key in ("mixture", "tuning") for part in get_setting(Mixture, composed, key).parts]
        fingerprints = [fingerprint_model(part.wrong_by) for part in parts if part.wrong_by]
        write_json(_INPUTS_DIRECTORY / "wrong_by" / f"{name}.json", fingerprints)


if __name__ == "__main__":
    with configure_console():
        run_stage()
