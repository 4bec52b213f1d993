"""Tests for the `person_swap`, `place_swap` and `number_swap` suites."""

import pytest

from toughqa.suites.perturbations.swaps import swap_number, swap_person_name, swap_place_name

from support import create_example


def test_person_swap_replaces_every_name_form_in_passage_and_question():
    source = create_example(
        "Maria Okafor built the mill. Later Okafor sold her share.",
        "Whose mill did Okafor sell?",
        "Maria Okafor",
    )
    (row,) = swap_person_name.generate_rows(source)
    given_name, surname = row.answers[0].text.split()
    assert row.context == f"{given_name} {surname} built the mill. Later {surname} sold her share."
    assert row.question == f"Whose mill did {surname} sell?"


@pytest.mark.parametrize(
    ("context", "question"),
    [
        ("Maria Okafor built the mill.", "Who, like Okafro, built the mill?"),
        ("Maria Okafor built the mill.", "Who built the Okaforian mill?"),
        ("Maria Okafor built the mill.", "Whose initials are M.O.?"),
        ("Maria Okafor, known as MTO, built the mill.", "Who built the mill?"),
        ("The mill stands in Maria Okafor.", "What has a mill?"),
        ("Maria Okafor has a mill.", "Which town has a mill?"),
    ],
)
def test_person_swap_skips_name_that_cannot_be_replaced_consistently(context, question):
    assert swap_person_name.generate_rows(create_example(context, question, "Maria Okafor")) == []


@pytest.mark.parametrize(
    ("context", "name"),
    [("The mill is in Lisbon.", "real"), ("The mill is in Lisbon, Portugal.", "invented")],
)
def test_place_swap_uses_real_name_only_if_location_is_unconstrained(context, name):
    (row,) = swap_place_name.generate_rows(create_example(context, "Where is the mill?", "Lisbon"))
    assert row.context == context.replace("Lisbon", row.answers[0].text) != context
    assert row.tags == {"name": name, "answer": "changed"}


def test_place_swap_replaces_demonyms():
    source = create_example(
        "The French mill in France fed the French.", "Where is the French mill?", "France"
    )
    (row,) = swap_place_name.generate_rows(source)
    assert (row.context, row.question) == (
        "The Halvernese mill in Halvern fed the Halvernese.",
        "Where is the Halvernese mill?",
    )


def test_place_swap_replaces_demonym_without_its_place():
    source = create_example("Some Chinese monks built a mill.", "What did Chinese monks build?", "a mill")
    (row,) = swap_place_name.generate_rows(source)
    assert row.context == "Some Halvernese monks built a mill."
    assert row.question == "What did Halvernese monks build?"


@pytest.mark.parametrize(
    ("question", "row_count"), [("Where is the mill?", 1), ("Where is the Soviet mill?", 0)]
)
def test_place_swap_skips_alias_only_in_question_or_evidence(question, row_count):
    source = create_example("The mill is in Russia. It is in Soviet style.", question, "Russia")
    assert len(swap_place_name.generate_rows(source)) == row_count


def test_place_swap_in_question_keeps_answer():
    source = create_example(
        "OSLO, Norway -- A storm sank a ferry near Oslo.", "what sank near oslo", "a ferry"
    )
    (row,) = swap_place_name.generate_rows(source)
    assert (row.context, row.question) == (
        "EASTWICK, Norway -- A storm sank a ferry near Eastwick.",
        "what sank near eastwick",
    )
    assert (row.answers[0].text, row.tags["answer"]) == ("a ferry", "same")


def test_place_swap_skips_place_linked_to_evidence_by_world_knowledge():
    source = create_example("Peru is dry. A storm sank a ferry near Lima.", "What sank in Peru?", "a ferry")
    assert swap_place_name.generate_rows(source) == []


@pytest.mark.parametrize(
    ("context", "question", "answer", "expected"),
    [
        (
            "Maria Okafor built it with Peter Okafor.",
            "Who built it?",
            "Maria Okafor",
            ("Melinda Gould built it with Peter Gould.", "Who built it?"),
        ),
        (
            "Maria Okafor built it, and he ran it.",
            "Who built it?",
            "Maria Okafor",
            ("Maria Gould built it, and he ran it.", "Who built it?"),
        ),
        (
            "Zhukov said that the mill burned.",
            "what did zhukov say",
            "the mill burned",
            ("Gould said that the mill burned.", "what did gould say"),
        ),
        (
            "Laura Bush built a mill.",
            "what did bush build",
            "a mill",
            ("Melinda Gould built a mill.", "what did gould build"),
        ),
        (
            "Maria Jones built it. Jones' mill burned.",
            "Who built it?",
            "Maria Jones",
            ("Melinda Gould built it. Gould's mill burned.", "Who built it?"),
        ),
    ],
)
def test_person_swap_replaces_surname_in_any_letter_case(context, question, answer, expected):
    (row,) = swap_person_name.generate_rows(create_example(context, question, answer))
    assert (row.context, row.question) == expected


def test_person_swap_skips_surname_that_is_also_used_as_common_word():
    source = create_example("Laura Brown built a brown mill.", "Who built a mill?", "Laura Brown")
    assert swap_person_name.generate_rows(source) == []


@pytest.mark.parametrize(
    ("context", "question", "answer", "expected"),
    [
        (
            "In 1840 a mill burned.",
            "What burned in 1840?",
            "a mill",
            ("In 1850 a mill burned.", "What burned in 1850?"),
        ),
        (
            "The mill burned on Tuesday.",
            "When did the mill burn?",
            "Tuesday",
            ("The mill burned on Sunday.", "When did the mill burn?"),
        ),
        (
            "A fire killed four people. Four died at once.",
            "How many were killed?",
            "four",
            ("A fire killed eleven people. Eleven died at once.", "How many were killed?"),
        ),
    ],
)
def test_number_swap_replaces_every_occurrence(context, question, answer, expected):
    (row,) = swap_number.generate_rows(create_example(context, question, answer))
    assert (row.context, row.question) == expected


def test_number_swap_skips_count_of_items_in_answer():
    source = create_example("Oats and rye are two crops.", "Which two crops grow?", "Oats and rye")
    assert swap_number.generate_rows(source) == []


@pytest.mark.parametrize(
    ("context", "answer"),
    [
        ("The mill is in England, and its twin in New England.", "England"),
        ("The mill is in Buenos Aires, the pride of BA.", "Buenos Aires"),
    ],
)
def test_place_swap_skips_passage_with_longer_name_or_initials(context, answer):
    assert swap_place_name.generate_rows(create_example(context, "Where is the mill?", answer)) == []


def test_number_swap_preserves_year_rank():
    source = create_example(
        "It opened in 1835, burned in 1840 and closed in 1843.", "When did it burn?", "1840"
    )
    years = {row.answers[0].text for seed in range(60) for row in swap_number.generate_rows(source, seed)}
    assert years == {"1836", "1837", "1838", "1839", "1841", "1842"}


def test_number_swap_updates_indefinite_article():
    source = create_example("It is a $9 pan.", "What does it cost?", "$9")
    assert "It is an $8 pan." in {
        row.context for seed in range(30) for row in swap_number.generate_rows(source, seed)
    }


@pytest.mark.parametrize(
    ("context", "answer"),
    [
        ("She had three sons: Al, Bo and Cy.", "three"),
        ("It has 131 000 members.", "131 000"),
        ("It is seven-eighths full.", "seven-eighths"),
        ("It was built in the 1840s.", "1840s"),
        ("It is 40 miles (64 km) long.", "40 miles"),
        ("Of the 40 boats, all forty sank.", "40"),
    ],
)
def test_number_swap_skips_number_constrained_elsewhere_in_passage(context, answer):
    assert swap_number.generate_rows(create_example(context, "How many?", answer)) == []


@pytest.mark.parametrize(
    ("context", "question", "old_name"),
    [
        ("The Ohio Company built a mill.", "What did the Ohio Company build?", "Ohio"),
        ("The Chinese Academy built a mill.", "What did the Chinese Academy build?", "Chinese"),
    ],
)
def test_place_swap_gives_invented_name_to_place_inside_longer_name(context, question, old_name):
    (row,) = swap_place_name.generate_rows(create_example(context, question, "a mill"))
    new_name = row.context.split()[1]
    assert new_name != old_name
    assert (row.context, row.question) == (
        context.replace(old_name, new_name),
        question.replace(old_name, new_name),
    )
    assert row.tags == {"name": "invented", "answer": "same"}


@pytest.mark.parametrize("question", ["Who made EU law?", "who made eu law"])
def test_place_swap_skips_longer_name_whose_acronym_is_in_question(question):
    source = create_example("The European Union made the law.", question, "The European Union")
    assert swap_place_name.generate_rows(source) == []


def test_place_swap_ignores_prefixed_name_outside_question_and_evidence():
    source = create_example(
        "The mill is in England. Its twin is in New England.", "Where is the mill?", "England"
    )
    (row,) = swap_place_name.generate_rows(source)
    assert row.context == source.context.replace("England", row.answers[0].text) != source.context


@pytest.mark.parametrize(
    ("context", "question"),
    [
        ("Swimwear was all that she packed for a trip.", "What was swimwear packed for?"),
        ("I took Laura Swimwear on a trip.", "What did I take Laura Swimwear on?"),
        ("Tankini was all that she packed for a trip. A tankini dries fast.", "why pack tankini"),
        ("Tankini was all that she packed for a trip.", "Why did Laura pack a tankini?"),
        ("My Zorvo is old. Zorvo died on a trip.", "When did Zorvo die?"),
    ],
)
def test_person_swap_skips_capitalized_common_noun_or_product(context, question):
    assert swap_person_name.generate_rows(create_example(context, question, "a trip")) == []
