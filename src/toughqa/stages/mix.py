"""Builds one mixture and its tuning part."""

import logging
from collections.abc import Iterable

from omegaconf import DictConfig

from toughqa.data.json_files import read_stored_examples, write_examples
from toughqa.data.splits import ArticleSplit
from toughqa.example import Example
from toughqa.stages.config.continuation import get_continuation_recipe
from toughqa.stages.config.entry import (
    get_artifact_paths,
    get_selected_option,
    get_setting,
    launch_stage,
    to_container,
)
from toughqa.suites.storage import read_suites
from toughqa.utils.errors import InputError
from toughqa.workflows.mix import HARDENING, Mixture, MixturePart, build_mixture
from toughqa.workflows.study.plan import SuitePlan, require_watched_suite
from toughqa.workflows.study.records import PART_COUNTS_SCHEMA, PARTS_SCHEMA, SETTINGS_SCHEMA, MixtureSettings

log = logging.getLogger("toughqa.stages")


def run_stage(config: DictConfig) -> None:
    mixture, tuning = get_setting(Mixture, config, "mixture"), get_setting(Mixture, config, "tuning")
    articles, test_sources = (
        get_setting(ArticleSplit, config, "articles"),
        get_setting(SuitePlan, config, "suites").sources,
    )
    names = {*test_sources, *(part.source for part in mixture.parts + tuning.parts)}
    sources = {name: read_stored_examples(get_artifact_paths().get_source_file(name)) for name in names}

    held_out = [
        example for name in test_sources for example in articles.filter_examples("test", sources[name])
    ]
    # What the evaluate stage checks. An edited passage can overlap a row that its source does not.
    held_out += [example for suite in read_suites(get_artifact_paths().suites) for example in suite.inputs]
    tune = build_mixture(tuning, sources, articles, held_out, "tune", _augment_part)
    train = build_mixture(mixture, sources, articles, held_out, "train", _augment_part, tune.examples)
    for count in train.counts:
        log.info("%s", count)

    directory = get_artifact_paths().get_mixture_directory(get_selected_option("mixture"), config.seed)
    write_examples(directory / "train.jsonl", train.examples)
    write_examples(directory / "tune.jsonl", tune.examples)
    PART_COUNTS_SCHEMA.write(directory, train.counts)
    PARTS_SCHEMA.write(directory, list(mixture.parts))
    encoder, recipe = (to_container(config, key) for key in ("encoder", "training"))
    continuation = get_continuation_recipe(config)
    SETTINGS_SCHEMA.write(directory, MixtureSettings(encoder, recipe, mixture.allows_leaks, continuation))


def _augment_part(part: MixturePart, rows: list[Example], seed: int) -> Iterable[Example]:
    # These load the language tools.
    from toughqa.models.loading import open_reader
    from toughqa.suites.augmenters.registry import augment_examples, load_augmenter
    from toughqa.workflows.hardening.rows import generate_hardening_rows

    method = str(part.augment)
    if method == HARDENING:
        if part.rate is not None or part.wrong_by:
            raise InputError(f"augment: {HARDENING} takes no rate and no wrong_by; remove them")
        return generate_hardening_rows(rows, seed, has_teacher=part.continuation)
    try:
        require_watched_suite(method)
    except ValueError as error:
        raise InputError(str(error)) from error
    # Any edit in conf/ reruns this stage, which must not pay for an endpoint's replies again.
    model = part.wrong_by
    reader = open_reader(model, cache_replies=model.startswith("openai:")) if model else None
    return augment_examples(rows, load_augmenter(method, part.rate), seed, reader)


if __name__ == "__main__":
    launch_stage(run_stage)
