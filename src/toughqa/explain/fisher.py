"""Fisher fragility (Datta et al., 2022): the output distribution's sensitivity to the input embeddings."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import Random

import numpy as np
from scipy.stats import rankdata

from toughqa.example import Example
from toughqa.explain import gradients
from toughqa.explain.analysis import Analysis, Measure, Record, measure_mean, show_progress
from toughqa.explain.auc import measure_auc
from toughqa.explain.eigenvalue import compute_largest_eigenpair
from toughqa.explain.subject import Subject
from toughqa.explain.words import Word, is_outside_answer, replace_words, serialize_weights, split_words
from toughqa.nlp.analysis.entities import find_mentions
from toughqa.nlp.generation.renaming import has_changed_answer
from toughqa.nlp.generation.substitutes import generate_substitute
from toughqa.nlp.generation.synonyms import list_safe_synonyms
from toughqa.suites.perturbations.contrast import generate_contrast_pair
from toughqa.suites.perturbations.swaps import swap_number, swap_person_name, swap_place_name

AttributionFunction = Callable[[Subject, Example], gradients.Attribution]

_MAX_SUBSTITUTED_WORDS = 3
_GENERATORS_BY_EDIT_TYPE = {
    "contrast": [generate_contrast_pair],
    "counterfactual": [swap_person_name, swap_place_name, swap_number],
}


@lru_cache(maxsize=1024)
def compute_fragility(subject: Subject, prediction: Example) -> tuple[float, dict[Word, float]]:
    """Compute the largest eigenvalue of the Fisher information at one input.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.

    Returns:
        The eigenvalue, and each word's fraction of the eigenvector's squared norm.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    embedded = subject.embed_example(prediction)
    eigenvalue, eigenvector = compute_largest_eigenpair(embedded.compute_logits, embedded.embeddings)
    return eigenvalue, embedded.sum_by_word(eigenvector.square().sum(-1))


def explain_prediction(subject: Subject, prediction: Example, seed: int) -> Record:
    """Explain one prediction by its Fisher fragility.

    Args:
        subject: The model to explain.
        prediction: An example labeled with the model's answer.
        seed: Unused; all methods share this signature.

    Returns:
        The eigenvalue as `lambda_max`, and the word weights as `words`.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    eigenvalue, weights = compute_fragility(subject, prediction)
    return {"lambda_max": eigenvalue, "words": serialize_weights(weights)}


def analyze_dataset(
    subject: Subject, examples: Sequence[Example], dataset: Sequence[Example], seed: int
) -> Analysis:
    """Measure how well fragility predicts answer flips, and how edits change it.

    Args:
        subject: The model to explain.
        examples: The sample to explain.
        dataset: All examples, from which up to `len(examples)` edits of each type are generated.
        seed: The seed for substitutions and edits.

    Returns:
        The measures, and one record per example with its `rank` by descending eigenvalue.

    Raises:
        InputError: If `subject` provides no gradients.
    """
    predictions = subject.label_with_predictions(examples)
    measures = measure_answer_flips(subject, predictions, seed)
    for edit_type, generators in _GENERATORS_BY_EDIT_TYPE.items():
        pairs = (
            (original, edited)
            for original in dataset
            for generator in generators
            for edited in generator.generate_rows(original, seed)[:1]
            if has_changed_answer(edited, original)
        )
        measures += measure_boundary_effect(
            subject, edit_type, [pair for pair, _ in zip(pairs, examples, strict=False)]
        )
    records = [explain_prediction(subject, prediction, seed) for prediction in predictions]
    ranks = rankdata([-record["lambda_max"] for record in records], "ordinal")
    records = [record | {"rank": int(rank)} for record, rank in zip(records, ranks, strict=True)]
    return Analysis("fisher", "Fisher fragility", measures, records)


def measure_answer_flips(
    subject: Subject,
    predictions: Sequence[Example],
    seed: int,
    compute_attribution: AttributionFunction = gradients.compute_attribution,
) -> list[Measure]:
    """Measure how often a small substitution changes the answer, and what predicts the change.

    Args:
        subject: The model to explain.
        predictions: Examples labeled with the model's answers.
        seed: The seed for the substitutions.
        compute_attribution: Gives the word weights that select the words to substitute.

    Returns:
        Per substitution type: flip rates overall and by eigenvalue decile, and the AUCs of fragility and
        of low confidence.
    """
    rng, measures = Random(seed), []
    eigenvalues = np.array(
        [compute_fragility(subject, prediction)[0] for prediction in show_progress(predictions, "Fisher")]
    )
    confidences = subject.score_answers(predictions)
    substitutions_by_type = {
        "marked words": [
            _select_synonyms(subject, prediction, compute_attribution(subject, prediction).weights, rng)
            for prediction in show_progress(predictions, "Attributing")
        ],
        "a name": [_select_name_substitution(prediction, rng) for prediction in predictions],
    }
    for prefix, substitutions in substitutions_by_type.items():
        if not (indices := [index for index, substitution in enumerate(substitutions) if substitution]):
            continue
        originals = [predictions[index] for index in indices]
        edited = [replace_words(predictions[index], substitutions[index]) for index in indices]
        is_flipped = subject.compute_agreement(edited) < 0.5
        measures += measure_mean(f"{prefix} - flips", is_flipped, originals)
        measures += measure_auc(f"{prefix} - AUC of fragility", eigenvalues[indices], is_flipped, originals)
        measures += measure_auc(
            f"{prefix} - AUC of low confidence", -confidences[indices], is_flipped, originals
        )
        if len(indices) < 10:
            continue
        for decile, decile_indices in enumerate(np.array_split(eigenvalues[indices].argsort(), 10), 1):
            measures += measure_mean(
                f"{prefix} - flips in decile {decile}",
                is_flipped[decile_indices],
                [originals[index] for index in decile_indices],
            )
    return measures


def measure_boundary_effect(
    subject: Subject, edit_type: str, pairs: Sequence[tuple[Example, Example]]
) -> list[Measure]:
    """Compare the eigenvalues of edits and originals. Edits near the decision boundary have larger ones.

    Args:
        subject: The model to explain.
        edit_type: The prefix of the measures' names.
        pairs: Pairs of an original example and its edited version.

    Returns:
        The percentage of edits that increase the eigenvalue and both medians, or an empty list if `pairs`
        is empty.
    """
    if not pairs:
        return []
    eigenvalues = [
        [compute_fragility(subject, prediction)[0] for prediction in subject.label_with_predictions(pair)]
        for pair in show_progress(pairs, edit_type)
    ]
    before, after = np.transpose(eigenvalues)
    originals = [original for original, _ in pairs]
    return [
        *measure_mean(f"{edit_type} - more fragile than the original", after > before, originals),
        Measure(f"{edit_type} - median eigenvalue before", len(pairs), float(np.median(before))),
        Measure(f"{edit_type} - median eigenvalue after", len(pairs), float(np.median(after))),
    ]


def _select_synonyms(
    subject: Subject, prediction: Example, weights: Mapping[Word, float], rng: Random
) -> dict[Word, str]:
    """Map the top-weighted lowercase words outside the answer to a safe synonym or nearest neighbor."""
    words = [
        word
        for word in weights
        if word.text.isalpha() and word.text.islower() and is_outside_answer(prediction, word)
    ]
    return {
        word: replacement
        for word in sorted(words, key=weights.__getitem__, reverse=True)[:_MAX_SUBSTITUTED_WORDS]
        if (
            replacement := rng.choice(
                list_safe_synonyms(word.text, getattr(prediction, word.field))
                or [subject.find_nearest_word(word.text)]
            )
        )
    }


def _select_name_substitution(prediction: Example, rng: Random) -> dict[Word, str]:
    """Map each occurrence of one person's name to a new name. No occurrence may overlap the answer."""
    words = split_words(prediction, "question") + split_words(prediction, "context")
    for name in (mention.text for mention in find_mentions(prediction.context) if mention.type == "person"):
        if new_name := generate_substitute(name, "person", rng, [prediction.context, prediction.question]):
            replacements = {name.split()[index]: new_name.split()[index] for index in (0, -1)}
            substitution = {word: replacements[word.text] for word in words if word.text in replacements}
            if all(is_outside_answer(prediction, word) for word in substitution):
                return substitution
    return {}
