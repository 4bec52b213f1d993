from random import Random

from hypothesis import given
from hypothesis import strategies as st

from toughqa.scoring.metrics import score_answer
from toughqa.suites.attacks.edits import Choice, EditSpace

from support import create_example, read_sample_examples

EXAMPLES = read_sample_examples()[::9] + read_sample_examples("hard")[::9]


@given(st.sampled_from(EXAMPLES), st.randoms(use_true_random=True))
def test_every_choice_keeps_the_passage_and_its_answers(source, rng):
    space = EditSpace.from_example(source, rng)
    row = space.apply_choice(space.draw_choice(rng))
    assert [row.context[answer.start : answer.end] for answer in row.answers] == [
        a.text for a in source.answers
    ]
    prefix_length = next(
        (i for i, (a, b) in enumerate(zip(row.context, source.context, strict=False)) if a != b),
        len(source.context),
    )
    assert row.context.endswith(source.context[prefix_length:])
    assert all(score_answer(source, text).is_failure for text in space.false_answers)


def test_a_question_without_a_parse_gets_a_distractor_that_denies_its_answer():
    source = create_example(
        "I love this kettle. It boils fast and stays quiet.", "and the {noise}, any good", "stays quiet"
    )
    space = EditSpace.from_example(source, Random(0))
    assert {distractor.kind for distractor in space.distractors} == {
        "none",
        "denied_answer",
        "denied_evidence",
    }
    row = space.apply_choice(Choice(0, 0, 1, 0, 0, 0))
    assert (
        row.context == f'{source.context} A wrong answer to "{source.question}" is {space.false_answers[0]}.'
    )


def test_other_languages_and_questions_without_a_span_have_no_edits():
    german = create_example(
        "Die alte Brücke wurde im Frühjahr von einer Baumeisterin aus München über den Fluss gebaut.",
        "Wann wurde die alte Brücke über den Fluss gebaut?",
        "im Frühjahr",
    )
    for source in (german, EXAMPLES[0].with_kind("none"), EXAMPLES[0].with_kind("yes")):
        assert EditSpace.from_example(source, Random(0)) is None
