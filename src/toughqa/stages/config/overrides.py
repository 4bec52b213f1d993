"""Converts params.yaml, which `dvc exp run --set-param` edits, to Hydra's command-line overrides."""

from collections.abc import Sequence

from hydra.core.override_parser.types import Quote, QuotedString
from omegaconf import OmegaConf

from toughqa.utils.dotted_keys import flatten_config
from toughqa.utils.errors import InputError
from toughqa.workflows.study.params import PARAMS_FILE, PIPELINE_KEYS

# Their schemas refuse an unknown key, so a key may be added. Hydra refuses one anywhere else.
_TYPED_SECTIONS = {
    "articles",
    "continuation",
    "encoder",
    "explain",
    "mixture",
    "suites",
    "training",
    "tuning",
}
_IGNORED_KEYS = {
    "seed": "set seeds",
    "mixture": "set mixtures",
    "search": "give it on the search's command line",
    "params": "remove it",
    "hydra": "remove it",
}


def list_overrides(arguments: Sequence[str]) -> list[str]:
    """Return an override for `study` and for each setting in params.yaml that `arguments` do not set."""
    params = OmegaConf.to_container(OmegaConf.load(PARAMS_FILE))
    assert isinstance(params, dict)
    given_keys = {argument.partition("=")[0].lstrip("+~") for argument in arguments}
    overrides = []
    for section, content in params.items():
        is_typed = section in _TYPED_SECTIONS and isinstance(content, dict)
        if section in _IGNORED_KEYS and not is_typed:
            raise InputError(
                f"{PARAMS_FILE}, {section!s}: the pipeline does not read it; {_IGNORED_KEYS[str(section)]}"
            )
        if section == "study" or section not in PIPELINE_KEYS:
            overrides += [
                f"{'++' if is_typed else ''}{key}={_format_value(value)}"
                for key, value in flatten_config({str(section): content}).items()
                if key not in given_keys
            ]
    return overrides


def _format_value(value: object) -> str:
    match value:
        case str():
            return QuotedString(value, Quote.single).with_quotes()
        case list():
            return f"[{','.join(map(_format_value, value))}]"
        case dict():
            return f"{{{','.join(f'{name}:{_format_value(item)}' for name, item in value.items())}}}"
        case _:
            return "null" if value is None else str(value)
