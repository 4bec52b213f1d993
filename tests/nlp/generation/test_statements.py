"""Tests for question-to-statement conversion."""

import pytest

from toughqa.nlp.generation.statements import Statement, generate_statements

from support import create_example

PASSAGE = (
    "Mary Smith moved to Lisbon in 1840. She built an old barge for the Harbour Guild. "
    "Her house has 14 rooms, and its pond is 30 metres deep. She paid $200 to the mason."
)


def generate_statement_texts(passage, question, answer):
    return [statement.text for statement in generate_statements(create_example(passage, question, answer))]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Who moved to Lisbon?", "Mary Smith", "Mary Smith moved to Lisbon."),
        ("Where did Mary move?", "Lisbon", "Mary moved to Lisbon."),
        ("When did Mary move to Lisbon?", "1840", "Mary moved to Lisbon in 1840."),
        ("In what year did Mary move?", "in 1840", "Mary moved in 1840."),
        ("What did Mary build?", "barge", "Mary built a barge."),
        ("Who did Mary build it for?", "Harbour Guild", "Mary built it for the Harbour Guild."),
        ("Which city did Mary move to?", "Lisbon", "The city that Mary moved to was Lisbon."),
        ("Mary moved to which city?", "Lisbon", "Mary moved to Lisbon."),
        ("What's the builder's name?", "Mary Smith", "The builder's name is Mary Smith."),
        ("How many rooms does it have?", "14 rooms", "The number of rooms that it has is 14."),
        ("About how many rooms are there?", "14", "There are 14 rooms."),
        ("How deep is the pond?", "30 metres", "The pond is 30 metres deep."),
        ("How much did she pay to him?", "$200", "The amount that she paid to him was $200."),
        ("How much did she pay?", "200", "She paid $200."),
    ],
)
def test_converts_question_and_answer_to_statement(question, answer, expected):
    assert generate_statement_texts(PASSAGE, question, answer) == [expected]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Did Mary move?", "Mary Smith"),
        ("What did Mary do?", "moved to Lisbon"),
        ("In what year did Mary move in?", "1840"),
        ("What city did Mary build the barge?", "Lisbon"),
        ("Who movd to Lisbon?", "Mary Smith"),
        ("Where did Mary move?", "Lisb"),
        ("Who moved and when?", "Mary Smith"),
        ("", "Lisbon"),
    ],
)
def test_skips_unsupported_question_or_answer_span(question, answer):
    assert generate_statement_texts(PASSAGE, question, answer) == []


def test_text_has_initial_capital_and_single_final_period():
    assert Statement("", "x", " won").with_answer("the weaver").text == "The weaver won."
    assert Statement("It is in ", "x", "").with_answer("the U.S.").text == "It is in the U.S."


def test_skips_answer_that_overlaps_no_other_answer():
    source = create_example(PASSAGE, "Who moved?", "the mason", "Mary Smith", "Smith")
    assert [statement.answer for statement in generate_statements(source)] == ["Mary Smith", "Smith"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What brand kettle is being sold?", "The brand of kettle that is being sold is Acme."),
        ("What brand are the kettles?", "The brand of the kettles is Acme."),
        ("What other firm was the supplier?", "The other firm that was the supplier was Acme."),
        ("Which firm is part of the guild?", "The firm that is part of the guild is Acme."),
        ("Which firm paid us, mostly in cash?", "The firm that paid us, mostly in cash, was Acme."),
        ("Where did they buy the kettle?", "The place where they bought the kettle was Acme."),
    ],
)
def test_preserves_wh_noun_and_inserts_function_words(question, expected):
    assert generate_statement_texts("They like the Acme Kettle.", question, "Acme") == [expected]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Where did Mary grow up?", "Lisbon", "Mary grew up in Lisbon."),
        ("When did Mary leave?", "two years ago", "Mary left two years ago."),
        ("What share of the town is Greek?", "12%", "The share of the town that is Greek is 12%."),
        ("Who did she leave with?", "Her husband", "She left with her husband."),
    ],
)
def test_adapts_answer_to_its_syntactic_position(question, answer, expected):
    passage = "Mary lived in Lisbon until two years ago. Her husband says 12% are Greek."
    assert generate_statement_texts(passage, question, answer) == [expected]


@pytest.mark.parametrize(
    "question",
    [
        "What town had its old bridge washed away?",
        "Which country's customs are you following?",
        "What other firm besides Acme and Bolt Works support increases to pay?",
        "Which threatened members of the guild live there?",
        "What noted religious building was destroyed?",
        "Where does Mary depart from at the end?",
        "In what city was Mary Smith a judge?",
    ],
)
def test_skips_ambiguous_parse(question):
    assert generate_statement_texts(PASSAGE, question, "Lisbon") == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [("How much did it cost?", "$5.25"), ("What country is it from?", "Chinese")],
)
def test_skips_incomplete_answer_phrase(question, answer):
    assert generate_statement_texts("The Chinese barge cost $5.25 million.", question, answer) == []


def test_material_has_no_article_and_room_has_definite_article():
    passage = "It has a thick plastic, sturdy lid and suits kitchen use."
    assert generate_statement_texts(passage, "What is it made of?", "plastic") == ["It is made of plastic."]
    assert generate_statement_texts("Use: kitchen.", "What is it used in?", "kitchen") == [
        "It is used in the kitchen."
    ]


@pytest.mark.parametrize(
    ("passage", "question", "answer", "expected"),
    [
        (
            "It was an eight-week siege.",
            "How long was the siege?",
            "eight-week",
            ["The siege was eight weeks."],
        ),
        (
            "It grew in the 18th century.",
            "In what century did it grow?",
            "18th",
            ["It grew in the 18th century."],
        ),
        ("Ada taught in Lisbon.", "Where was Ada a teacher at?", "Lisbon", ["Ada was a teacher at Lisbon."]),
        ("It is five years old.", "How old is the pan?", "five years", ["The pan is five years old."]),
        ("I like the Acme.", "What brand is the pan?", "Acme", ["The brand of the pan is Acme."]),
        ("Ada Lee wants out.", "Who is filing for divorce?", "Ada Lee", ["Ada Lee is filing for divorce."]),
        ('I read "Low Tide," he said.', "What did he read?", '"Low Tide,"', ['He read "Low Tide".']),
        ("Police held six members.", "How many were held?", "six members", ["Six were held."]),
        ("Nighttown closed.", "What venues went out of business?", "Nighttown", []),
        (
            "Lard is bad.",
            "What type of fat may increase cardiovascular risk?",
            "Lard",
            ["The type of fat that may increase cardiovascular risk is lard."],
        ),
        (
            "It favours the Senate.",
            "Which body is more likely to win during a joint sitting?",
            "the Senate",
            ["The body that is more likely to win during a joint sitting is the Senate."],
        ),
    ],
)
def test_corrects_or_skips_ungrammatical_statement(passage, question, answer, expected):
    assert generate_statement_texts(passage, question, answer) == expected


def test_with_answer_normalizes_article():
    assert Statement("Ada left ", "the Netherlands", "").with_answer("the Peru").text == "Ada left Peru."
