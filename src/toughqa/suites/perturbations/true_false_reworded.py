"""The `true_false` statements in held-out question templates, which no study mixture trains on."""

from collections.abc import Iterator, Mapping
from random import Random

from toughqa.example import Example
from toughqa.suites.generator import suite
from toughqa.suites.perturbations.true_false import QUESTION_PREFIX, generate_true_false_pair

HELD_OUT_TEMPLATES = {
    "afterthought": "{}. Is that right?",
    "correct": "Is this statement correct? {}.",
    "claim": 'Does the passage support the claim "{}"?',
    "yes_or_no": "Yes or no? {}.",
    "hearsay": 'Someone says: "{}." Are they right?',
}


@suite("True/false", "changes", needs_english=True, name="true_false_reworded")
def generate_reworded_pair(example: Example, rng: Random) -> Iterator[Example]:
    """A true statement and its false twin, asked in other words than "True or false"."""
    return generate_pair_with_random_template(HELD_OUT_TEMPLATES, example, rng)


def generate_pair_with_random_template(
    templates: Mapping[str, str], example: Example, rng: Random
) -> Iterator[Example]:
    """Generate a true and a false statement in one template, so that it does not predict the label.

    Args:
        templates: Format strings with one `{}` for the statement, keyed by the value of the `form` tag.
        example: The source example.
        rng: Selects the template and the false value.

    Yields:
        The true row and then the false row, or nothing if `true_false` skips `example`.
    """
    template_name = rng.choice(list(templates))
    for row in generate_true_false_pair.rewrite(example, rng):
        statement = row.question.removeprefix(QUESTION_PREFIX).removesuffix(".")
        yield row.with_question(templates[template_name].format(statement)).with_tags(form=template_name)
