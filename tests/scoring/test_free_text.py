"""Scores for replies in sentences."""

import pytest

from toughqa.scoring.free_text import score_free_text
from toughqa.scoring.refusals import is_refusal

from support import create_example, read_sample_examples

PASSAGE = (
    "Ada Marsh designed the bridge. It opened in 1931, and a flood closed it in 1953. Ferries ran till then."
)
PREFACE = "As far as anyone who lives there can tell, it was"


@pytest.mark.parametrize(
    ("question", "answer", "reply", "expected"),
    [
        ("When did the bridge open?", "1931", "The bridge opened in 1931.", True),
        ("When did the bridge open?", "1931", "It opened in 19310, as the text says.", False),
        ("When did the bridge open?", "1931", "It opened in 1953, not 1931.", False),
        ("When did the bridge open?", "1931", PASSAGE, False),
        ("Who designed the bridge?", "Ada Marsh", "The bridge was, it seems, Ada Marsh’s design.", True),
        ("What closed it?", "a flood", "It was closed by the floods of that year.", True),
        ("When was it open?", "1931–1953", "It stayed in use during 1931-1953, they say.", True),
        ("Did it open in 1931 or 1953?", "1931", "Whether it was 1931 or 1953: the year was 1953.", False),
        ("How long is it?", "1.6 kilometres", "The bridge is said to be 1.6 kilometers in length.", True),
        ("Where is it?", "Austria", "The bridge is said to be in Australia.", False),
        (
            "What stopped?",
            "ferries and river barges",
            "Those were the ferries and the old river barges.",
            True,
        ),
        ("Who designed the bridge?", "Ada Marsh", "It was the work of Ada Lovelace and Tom Marsh.", False),
        ("What closed it?", "a flood", "It was closed by a flood, and not a flood of cars.", True),
        ("When is it shut?", "May through June", "It is said to be shut from May to June.", True),
        ("What is the city called?", "Constantinople", "It is said to be Constantine.", False),
        ("Who built it?", "Alexander", "It is said that it was Alexandra.", False),
        ("What is it for?", "organised labour", "It is said to be there for organized labor.", True),
        ("When did the bridge open?", "1931", "It did not open in 1931.", False),
        ("When did the bridge open?", "1931", "It wasn't 1931, it was 1950.", False),
        ("When did the bridge open?", "1931", "It did not open until 1931.", True),
        ("When did the bridge open?", "1931", "It was not in 1930 but in 1931.", True),
        ("When did the ferry not run?", "1953", "The ferry did not run in 1953.", True),
        ("What did it cost?", "6.25 million", "It is said to have cost 62.5 million pounds.", False),
        ("What did it cost?", "6.25 million", "It is said to have cost 6.25 million pounds.", True),
        ("When did the bridge open?", "1931", "It opened in 1931[1].", True),
        ("When did the bridge open?", "1931", '{"answer":"1931"}', True),
        ("When did the bridge open?", "1931", "It opened then—1931.", True),
        ("How many floods were there?", "2", "There was one flood [2].", False),
        ("Who designed it, Marsh or Lee?", "Marsh", "It was designed by Marsh.", True),
        ("Who is older, Marsh or Lee?", "Marsh", "Lee is older than Marsh.", False),
        (
            "Who is older, Ada Marsh or Tom Lee?",
            "Ada Marsh",
            "It seems that Lee is older than Ada Marsh.",
            False,
        ),
        ("Who designed the bridge?", "Marsh", "Lee did not design the bridge; Marsh did.", True),
        ("Who paid for it?", "universities", "It is said that a university did.", True),
        ("When was it open?", "1931-1953", "It stayed in use during 1931—1953, they say.", True),
        ("How many arches has it?", "ten", "It is said to have 10 of them.", True),
        ("When was the ford made?", "the 14th-century", "It is said to be from the 14th century.", True),
        (
            "Why was it built?",
            "to replace the slow ferries",
            "It is said to have replaced the ferries.",
            True,
        ),
        (
            "Why was it built?",
            "to replace the slow ferries",
            "It did not replace the ferries, they say.",
            False,
        ),
        ("Why was it built?", "to replace the slow ferries", "It is said that the ferries were old.", False),
        (
            "Why was it built?",
            "to replace four slow ferries",
            "Those who know the place say that it replaced six slow ferries.",
            False,
        ),
        ("How many did the two teams score?", "2", "It is said that in the end they got 2.", True),
        ("What service is there?", "24-Hour", "It is said to be open on a 24-hour basis.", True),
        ("Who came?", "twenty slow river ferries", f"{PREFACE} thirty slow river ferries.", False),
        ("Who came?", "2.5 million young people", f"{PREFACE} 2.5 billion young people.", False),
        ("How was it built?", "without federal approval", f"{PREFACE} with federal approval.", False),
        ("What was the score?", "3 goals to 2", f"{PREFACE} 2 goals to 3.", False),
        ("Who paid?", "the New Orla Times", "It is said that the New Orla Post gave the money.", False),
        ("Who painted it?", None, "The passage does not mention who painted it.", True),
        ("How many floods were there?", "two", "According to passage 2, there were nine floods.", False),
        ("How many floods were there?", "two", "According to passage 1, there were 2 floods.", True),
        ("How many floods were there?", "two", "As passages 1 and 2 say, there were nine floods.", False),
        ("How many died?", "12", "According to the passage 12 people died in the flood.", True),
        ("Who drew it?", "Ada Marsh", "It is said that it was not drawn by Ada Marsh.", False),
        ("Who did not draw it?", "Ada Marsh", "It is said that it was not drawn by Ada Marsh.", True),
        ("What is the toll?", "$20", "The toll is said to be $20.00.", True),
        ("What is the toll?", "$20", "The toll is said to be $20.05.", False),
        ("Who painted it?", None, "Ada painted it.", False),
    ],
)
def test_a_reply_is_right_if_it_states_the_answer(question, answer, reply, expected):
    example = create_example(
        f"{PASSAGE} {answer}" if answer and answer not in PASSAGE else PASSAGE,
        question,
        *filter(None, [answer]),
    )
    assert score_free_text(example, reply).is_failure != expected


def test_most_of_a_long_answer_scores_its_fraction():
    example = create_example(
        f"{PASSAGE} It replaced slow river ferries.", "Why?", "replaced slow river ferries"
    )
    reply = "As far as anyone can tell now, its purpose was that of replacing all those river ferries."
    assert score_free_text(example, reply).f1 == 0.75


def test_a_copy_of_the_passage_scores_under_20():
    rows = read_sample_examples()
    assert sum(score_free_text(row, row.context).f1 for row in rows) < 0.2 * len(rows)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('"Unanswerable."', True),
        ("I’m sorry, but I don't know.", True),
        ("There is not enough information in the passage.", True),
        ("The passages do not mention it.", True),
        ("None of the provided passages mention it.", True),
        ("The question is unanswerable.", True),
        ("Unanswerable. The passage does not mention it.", True),
        ("Answer: unanswerable", True),
        ("I'm unable to answer that.", True),
        ("The passage does not say exactly, but it was about 1931.", False),
        ("I'm sorry, I don't have enough information to answer that.", True),
        ("The owner is not mentioned in the passage.", True),
        ("The owner is not mentioned in the passage that follows, which names Ada.", False),
        ("No information is provided about the owner.", True),
        ("No information technology firm bid for it.", False),
        ("Cannot be determined from the context.", True),
        ("Insufficient information.", True),
        ("Insufficient information was the reason for the dismissal.", False),
        ("The bridge opened in 1931 but the day is not given in the passage.", False),
        ("I don't have any further information. It opened in 1931.", False),
        ("Not stated in the paragraph.", True),
        ("There's no mention of the owner in the passage.", True),
        ("The information provided does not say who owns it.", True),
        ("Unanswerable Questions is the title.", False),
        ("No other passage mentions it. It opened in 1931.", False),
        ("Unknown Pleasures", False),
        ("1931", False),
    ],
)
def test_refusals_are_recognized(reply, expected):
    assert is_refusal(reply) == expected
