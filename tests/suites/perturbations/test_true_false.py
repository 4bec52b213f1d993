"""Tests for the `true_false` and `true_false_reworded` suites, and the `statements` augmenter."""

import pytest

from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.suites.augmenters import statements
from toughqa.suites.augmenters.registry import load_augmenter
from toughqa.suites.perturbations import true_false_reworded
from toughqa.suites.perturbations.true_false import generate_true_false_pair

from support import create_example, read_sample_examples


def generate_labeled_pair(passage, question, answer, seed=0):
    return [
        (row.question, row.kind)
        for row in generate_true_false_pair.generate_rows(create_example(passage, question, answer), seed)
    ]


def test_false_statement_uses_value_from_unrelated_sentence():
    passage = "Mary Smith built the barge in 1840. A storm closed the port in 1862."
    assert generate_labeled_pair(passage, "When did Mary Smith build the barge?", "1840") == [
        ("True or false: Mary Smith built the barge in 1840.", "yes"),
        ("True or false: Mary Smith built the barge in 1862.", "no"),
    ]


def test_false_statement_excludes_possible_second_answer():
    passage = "Mary Smith visited Lisbon in 1840. Mary Smith visited Lisbon again in 1842."
    pairs = [
        generate_labeled_pair(passage, "When did Mary Smith visit Lisbon?", "1840", seed)
        for seed in range(20)
    ]
    assert not any("1842" in false_question for _, (false_question, _) in pairs)


def test_word_is_replaced_by_mutually_exclusive_word():
    assert generate_labeled_pair(
        "The kettle removes hard water.", "What does the kettle remove?", "hard water"
    ) == [
        ("True or false: The kettle removes hard water.", "yes"),
        ("True or false: The kettle removes soft water.", "no"),
    ]


def test_invented_name_gets_both_labels_and_passage_matches_label():
    source = create_example("The barge was built by Mary Smith.", "Who built the barge?", "Mary Smith")
    rows = [row for seed in range(20) for row in generate_true_false_pair.generate_rows(source, seed)]
    assert {row.kind for row in rows if "Mary Smith" in row.question} == {"yes", "no"}
    for row in rows:
        builder = row.question.removeprefix("True or false: ").removesuffix(" built the barge.")
        assert (builder in row.context) == (row.kind == "yes")
        assert row.answers == ()


def test_false_number_violates_bound_in_passage():
    pairs = [
        generate_labeled_pair("The port has over 40 cranes.", "How many cranes are there?", "40", seed)
        for seed in range(9)
    ]
    assert {false_question.split()[-2] for _, (false_question, _) in pairs} == {"20", "30"}


@pytest.mark.parametrize(
    ("passage", "question", "answer"),
    [
        ("The port has over 40 cranes.", "How many cranes are there?", "over 40"),
        ("The bowl holds 5 or 6 apples.", "How many apples does it hold?", "5 or 6"),
        ("Ports such as Lisbon grew.", "What is an example of a port?", "Lisbon"),
        ("港口很大。", "什么很大", "港口"),
    ],
)
def test_skips_non_exclusive_answer(passage, question, answer):
    assert generate_labeled_pair(passage, question, answer) == []


def test_falls_back_to_single_noun_from_unrelated_sentence():
    passage = "The old mill grinds acorns. Children play with marbles."
    assert generate_labeled_pair(passage, "What does the old mill grind?", "acorns") == [
        ("True or false: The old mill grinds acorns.", "yes"),
        ("True or false: The old mill grinds marbles.", "no"),
    ]


def test_skips_conflicting_numeric_answers():
    passage, question = "I can afford one of two games.", "How many games can be afforded?"
    assert (
        generate_true_false_pair.generate_rows(
            create_example(passage, question, "two games", "one of two games", "one")
        )
        == []
    )


def test_predicate_is_not_parsed_as_part_of_subject():
    assert (
        generate_labeled_pair("None of it is canon since 1999.", "Since when is none of it canon?", "1999")
        == []
    )


def test_false_value_does_not_overlap_true_value():
    source = ("The British fleet won the battle.", "Who won the battle?", "The British fleet")
    false_questions = " ".join(generate_labeled_pair(*source, seed)[1][0] for seed in range(60))
    assert not {"European", "English", "Scottish", "Welsh"} & set(false_questions.split())


def test_no_name_is_invented_for_underspecified_question():
    assert (
        generate_labeled_pair("They say Acme was founded in 1903.", "What was founded in 1903?", "Acme") == []
    )


def test_occupation_is_replaced_by_another_occupation():
    passage = "Ada took a job as a surveyor. The town looked for a solution."
    _, (false_question, _) = generate_labeled_pair(passage, "What was Ada's job?", "a surveyor")
    assert false_question.removesuffix(".").split()[-1] in load_distractor_lexicon().occupations


def test_nominalized_adjective_is_not_replaced_by_antonym():
    assert generate_labeled_pair("The crew feared the cold.", "What did the crew fear?", "the cold") == []


def test_held_out_and_training_templates_are_disjoint():
    def collect_form_tags(rows):
        return {row.tags["form"] for row in rows}

    held_out_rows, training_rows = (
        load_augmenter(name).generate_from_sources(read_sample_examples()).rows
        for name in ("true_false_reworded", "statements")
    )
    assert (len(collect_form_tags(held_out_rows)), len(collect_form_tags(training_rows))) == (5, 16)
    assert not set(true_false_reworded.HELD_OUT_TEMPLATES.values()) & set(
        statements.TRAINING_TEMPLATES.values()
    )
    for true_row, false_row in zip(held_out_rows[::2], held_out_rows[1::2], strict=True):
        assert (true_row.kind, false_row.kind, true_row.tags["form"]) == ("yes", "no", false_row.tags["form"])
    assert not any(".." in row.question or "True or false" in row.question for row in held_out_rows)
