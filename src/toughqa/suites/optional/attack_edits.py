"""The attack's edits without its search, and so without a model."""

from collections.abc import Iterator
from random import Random

from toughqa.example import Example
from toughqa.suites.attacks.edits import Choice, EditSpace
from toughqa.suites.generator import suite
from toughqa.suites.suite import DISTRACTOR_FAMILY


@suite(DISTRACTOR_FAMILY, "stays", needs_english=True, name="attack_edits")
def apply_random_attack_edit(example: Example, rng: Random) -> Iterator[Example]:
    """One of the attack's sentences, drawn without a search. Most of them deny a false answer."""
    space = EditSpace.from_example(example, rng)
    if space and len(space.distractors) > 1:
        choice = Choice(
            paraphrase=0,
            typos=0,
            distractor=rng.randrange(1, len(space.distractors)),
            second_distractor=0,
            false_answer=rng.randrange(len(space.false_answers)),
            insertion=rng.randrange(len(space.insertions)),
        )
        yield from filter(None, [space.apply_choice(choice)])
