"""True/false statements in many templates, so that a model does not overfit to one prefix."""

from functools import partial

from toughqa.suites.generator import Generator
from toughqa.suites.perturbations.true_false import QUESTION_PREFIX
from toughqa.suites.perturbations.true_false_reworded import generate_pair_with_random_template

# Disjoint from `true_false_reworded.HELD_OUT_TEMPLATES`. The keys are stored in the `form` tag.
TRAINING_TEMPLATES = {
    "true_or_false": QUESTION_PREFIX + "{}.",
    "true_or_false_last": "{}. True or false?",
    "bare": "{}.",
    "bare_question": "{}?",
    "tag": "{}, yes?",
    "agree": "{}. Do you agree?",
    "check": "Check this: {}.",
    "fact": "Fact or fiction? {}.",
    "confirm": "Can the text confirm this? {}.",
    "accurate": 'Is "{}" an accurate sentence?',
    "according": 'According to the text, is it true that "{}"?',
    "hold": '"{}." Does that hold?',
    "read": "I read this somewhere: {}. Is it so?",
    "friend": 'A friend wrote "{}". Should I believe it?',
    "verify": "Verify the following. {}.",
    "follow": "Does it follow from the paragraph? {}.",
}

STATEMENT_GENERATOR = Generator(
    "statements",
    "",
    "",
    "changes",
    partial(generate_pair_with_random_template, TRAINING_TEMPLATES),
    needs_english=True,
)
