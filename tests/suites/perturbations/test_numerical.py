"""Tests for the `numerical` suite."""

from toughqa.suites.perturbations.numerical import generate_numeric_comparison

from support import create_example


def generate_answers_by_question(context, answer):
    rows = [
        row
        for seed in range(40)
        for row in generate_numeric_comparison.generate_rows(create_example(context, "What?", answer), seed)
    ]
    assert all(row.context == context for row in rows)
    return {row.question: row.answers[0].text for row in rows}


def test_events_are_compared_by_year_regardless_of_question_order():
    late, early = "Maria opened a school", "The king visited the town"
    assert generate_answers_by_question(f"In 1840, {late}. {early} in 1835.", "school") == {
        f'Which happened earlier: "{late}" or "{early}"?': early,
        f'Which happened earlier: "{early}" or "{late}"?': early,
        f'Which happened later: "{late}" or "{early}"?': late,
        f'Which happened later: "{early}" or "{late}"?': late,
    }


def test_counts_are_compared_by_value():
    answer_by_question = generate_answers_by_question("The farm has 300 horses, twelve goats.", "farm")
    assert (
        answer_by_question["For which does the passage give the smaller number: horses or goats?"] == "goats"
    )
    assert (
        answer_by_question["For which does the passage give the larger number: horses or goats?"] == "horses"
    )


def test_asks_for_minimum_and_maximum_percentage():
    assert generate_answers_by_question(
        "Oats are 20%, rye is 9.5%, wheat is 41%, barley is 12%.", "Oats"
    ) == {
        "What is the lowest percentage in the passage?": "9.5%",
        "What is the highest percentage in the passage?": "41%",
    }


def test_four_digit_non_year_is_never_the_answer():
    assert generate_answers_by_question("It had a score of 1240, in 1990, and closed in 1995.", "score") == {
        "What is the latest year that the passage mentions?": "1995"
    }
