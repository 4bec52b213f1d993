"""Evaluates one model on every suite, after a last check that no test passage is in its training rows."""

from omegaconf import DictConfig

from toughqa.data.json_files import read_stored_examples
from toughqa.data.leaks import require_no_leaks
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.stages.config.entry import get_artifact_paths, get_selected_option, launch_stage
from toughqa.suites.storage import read_suites
from toughqa.suites.suite import TUNING, Suite, SuiteCard
from toughqa.workflows.evaluate import evaluate_model


def run_stage(config: DictConfig) -> None:
    name, seed = get_selected_option("mixture"), config.seed
    suites = read_suites(get_artifact_paths().suites)
    reader = CheckpointReader(
        str(get_artifact_paths().get_model_directory(name, seed)), source=f"models/{name}-{seed}"
    )
    test_rows = [example for suite in suites for example in suite.inputs]
    directory = get_artifact_paths().get_mixture_directory(name, seed)
    tuning = read_stored_examples(directory / "tune.jsonl")
    training = [] if reader.card.leaked else read_stored_examples(directory / "train.jsonl")
    require_no_leaks([*training, *tuning], test_rows, str(directory))

    if tuning:
        suites.append(Suite(SuiteCard(TUNING, "Tuning"), tuning))
    evaluate_model(name, reader, suites, get_artifact_paths().get_evaluation_directory(name, seed))


if __name__ == "__main__":
    launch_stage(run_stage)
