"""Tests for the `contrast` suite."""

import pytest

from toughqa.suites.perturbations.contrast import generate_contrast_pair

from support import create_example


def test_swaps_two_person_names():
    source = create_example(
        "Maria Okafor built the stone mill. Laura Novak ran the inn.",
        "Who built the stone mill?",
        "Maria Okafor",
    )
    (row,) = generate_contrast_pair.generate_rows(source)
    assert row.context == "Laura Novak built the stone mill. Maria Okafor ran the inn."
    assert (row.question, row.answers[0].text, row.answers[0].start) == (source.question, "Laura Novak", 0)


def test_shifts_all_years_so_that_another_year_equals_the_old_answer():
    source = create_example(
        "The stone mill opened in May 1840. A flood came in 1851.",
        "When did the stone mill open?",
        "May 1840",
    )
    (row,) = generate_contrast_pair.generate_rows(source)
    assert row.context == "The stone mill opened in May 1829. A flood came in 1840."
    assert (row.answers[0].text, row.tags) == ("May 1829", {"entity": "year"})


def test_shifts_years_in_question_too():
    source = create_example(
        "The mill of 1830 burned in 1840. A flood came in 1845.", "When did the mill of 1830 burn?", "1840"
    )
    (row,) = generate_contrast_pair.generate_rows(source)
    assert row.context == "The mill of 1825 burned in 1835. A flood came in 1840."
    assert (row.question, row.answers[0].text) == ("When did the mill of 1825 burn?", "1835")


@pytest.mark.parametrize(
    ("template", "question", "answer", "other"),
    [
        ("A team pays {} in fees. Each player owes {}.", "What fees does a team pay?", "$575", "$48"),
        ("The mill burned on {}. Police came on {}.", "When did the mill burn?", "Monday", "Friday"),
        ("The mill stands in {}. Its owner lives in {}.", "Where does the mill stand?", "Oslo", "Lisbon"),
        ("The band recorded {}. A choir recorded {}.", "What did the band record?", "Zorvane", "Quelth"),
        ("The mill was built by {}. {} said so.", "Who built the mill?", "Maria Okafor", "Zhukov"),
    ],
)
def test_exchanges_answer_with_entity_of_same_type(template, question, answer, other):
    (row,) = generate_contrast_pair.generate_rows(
        create_example(template.format(answer, other), question, answer)
    )
    assert (row.context, row.question, row.answers[0].text) == (
        template.format(other, answer),
        question,
        other,
    )


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        ("Maria Okafor and Laura Novak built the mill.", "Who built the mill?", "Maria Okafor"),
        ("Maria Okafor built the mill. Peter Novak ran his inn.", "Who built the mill?", "Maria Okafor"),
        ("Maria Okafor built a mill. Laura Novak built a mill too.", "Who built a mill?", "Maria Okafor"),
        ("The mill opened in 1840 and 1851.", "When did the mill open?", "1840"),
        ("The mill opened in 1840. It closed in 1861.", "When in the 1840s did the mill open?", "1840"),
        ("The mill opened in 1916, in World War I. It closed in 1918.", "When did the mill open?", "1916"),
        ("The Mill Act (1840) is short. A flood came in 1851.", "When was the Mill Act passed?", "1840"),
        ("A team pays $575 in fees. It has 48 players.", "What fees does a team pay?", "$575"),
        ("The big mill has 40 wheels. An inn has 30 beds.", "How many wheels has the biggest mill?", "40"),
        ("The mill has 40 wheels. An inn has 20 to 30 beds.", "How many wheels has the mill?", "40"),
        ("The old mill stands in Lisbon, a port of Portugal.", "Where does the old mill stand?", "Lisbon"),
        ("Maria Okafor (Laura Novak) built the stone mill.", "Who built the stone mill?", "Maria Okafor"),
        ("The band recorded Zorvane. Its drummer left Quelth.", "What did the band record?", "Zorvane"),
        ('A mill was built by "Maria Okafor". Laura Novak ran an inn.', "Who built a mill?", "Maria Okafor"),
    ],
)
def test_skips_edit_that_makes_answer_ambiguous_or_passage_inconsistent(context, question, answer):
    assert generate_contrast_pair.generate_rows(create_example(context, question, answer)) == []


@pytest.mark.parametrize(
    ("template", "question", "answer", "other"),
    [
        ("It has {} mills and {} farms.", "How many mills does it have?", "40", "30"),
        ("The forest has {} oaks. An inn has {} beds.", "How many oaks has the forest?", "900", "30"),
        ("The mill cost {}. An inn sold for {}.", "What did the mill cost?", "$500,000", "$4.5 million"),
        ("The mill opened in {}. An inn closed in {}.", "When did the mill open?", "1816", "1999"),
        (
            "It is {}'s theorem on primes. We doubt {}'s claim.",
            "Which theorem is on primes?",
            "Zorv",
            "Quelth",
        ),
        ('A band recorded "{}". Then a choir sang "{}".', "What did a band record?", "Zorvane", "Quelth Orm"),
        ("Later {} built a mill. Then {} met a guy.", "Who built a mill?", "Guy Okafor", "Mark Novak"),
        ("{} built the mill and {} ran the old inn.", "Who built the mill?", "Maria Okafor", "Laura Novak"),
        ("The {} sells salt. A king led the {}.", "Who sells salt?", "Lisbon Company", "Lisbon Council"),
    ],
)
def test_exchanges_answer_with_distinguishable_entity(template, question, answer, other):
    source = create_example(template.format(answer, other), question, answer)
    (row,) = generate_contrast_pair.generate_rows(source)
    assert (row.context, row.question, row.answers[0].text) == (
        template.format(other, answer),
        question,
        other,
    )


@pytest.mark.parametrize(
    ("context", "question", "answer", "expected"),
    [
        (
            "Maria Okafor taught Laura Novak.",
            "Who taught Novak?",
            "Maria Okafor",
            ("Laura Novak taught Maria Okafor.", "Who taught Okafor?", "Laura Novak"),
        ),
        (
            "Maria Okafor built the mill. Laura Novak ran the inn.",
            "Who built the mill?",
            "Okafor",
            ("Laura Novak built the mill. Maria Okafor ran the inn.", "Who built the mill?", "Novak"),
        ),
        (
            "The mill opened in May 1840. A flood came in 1851.",
            "In what year did the mill open?",
            "1840",
            ("The mill opened in May 1829. A flood came in 1840.", "In what year did the mill open?", "1829"),
        ),
        (
            "The mill opened on 6 June 1840. A flood came on 9 July.",
            "When did the mill open?",
            "6 June 1840",
            (
                "The mill opened on 9 July 1840. A flood came on 6 June.",
                "When did the mill open?",
                "9 July 1840",
            ),
        ),
        (
            "The mill is 300 km (190 mi) away. The sea is 80 km (50 mi) off.",
            "How far is the mill?",
            "300 km",
            (
                "The mill is 80 km (50 mi) away. The sea is 300 km (190 mi) off.",
                "How far is the mill?",
                "80 km",
            ),
        ),
    ],
)
def test_updates_every_form_of_exchanged_entities(context, question, answer, expected):
    (row,) = generate_contrast_pair.generate_rows(create_example(context, question, answer))
    assert (row.context, row.question, row.answers[0].text) == expected


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        ("The mill opened on 6 June 1840. A flood came on 9 July.", "What year did it open?", "6 June 1840"),
        ("The mill opened in 1816. An inn closed in 1999.", "When did the first mill open?", "1816"),
        ("He wrote four of eight songs, and she sang 24 hymns.", "How many songs did he write?", "four"),
        ("A hectare (25 acres) is small. The farm has 90 oaks.", "How many oaks has the farm?", "90"),
        ("Maria Okafor taught Queen Laura Novak.", "Who taught Queen Novak?", "Maria Okafor"),
        ("Laura Novak, a miller, and Maria Okafor built the mill.", "Who built the mill?", "Maria Okafor"),
        ("The Zorv Court heard it. A king led the Quelth Army.", "Which court heard it?", "Zorv Court"),
        ("Later Guy Okafor built a mill. Then Mark Novak met Guy, a guy.", "Who built a mill?", "Guy Okafor"),
    ],
)
def test_skips_exchange_that_contradicts_question_or_passage(context, question, answer):
    assert generate_contrast_pair.generate_rows(create_example(context, question, answer)) == []
