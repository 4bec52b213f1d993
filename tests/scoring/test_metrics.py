import pytest

from toughqa.scoring.evaluate_metric import QuestionAnswering
from toughqa.scoring.metrics import parse_yes_no, score_answer, score_text
from toughqa.scoring.summary import Scores

from support import create_example


@pytest.mark.parametrize(
    ("gold_answers", "prediction", "expected"),
    [
        (["the Denver Broncos"], "denver  broncos!", (1, 1)),
        (["Carolina", "Denver Broncos"], "Broncos", (0, 2 / 3)),
        (["Denver"], "", (0, 0)),
        ([], "", (1, 1)),
        ([], "Denver", (0, 0)),
        ([], None, (0, 0)),
        (["A"], "A", (1, 1)),
        (["A"], "", (0, 0)),
        (["A"], "the", (0, 0)),
        (["the", "Denver"], "", (0, 0)),
    ],
)
def test_score_text_returns_exact_match_and_f1(gold_answers, prediction, expected):
    assert score_text(gold_answers, prediction) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("prediction", "expected"), [("Yes.", 1), ("TRUE", 1), ("no", 0), ("yes and no", 0), ("", 0)]
)
def test_yes_no_example_has_binary_score(prediction, expected):
    assert score_answer(create_example("It is.", kind="yes"), prediction) == (expected, expected)


def test_missing_predictions_score_0_and_are_counted():
    rows = [
        create_example("Ada", "Who?", "Ada", id="1"),
        create_example("Bo", id="2"),
        create_example("Cy", "Who?", "Cy", id="3"),
    ]
    summary = Scores.from_answers(rows, [{"1": "Ada", "unknown": "x"}]).summarize()
    assert (summary.n, summary.missing, summary.f1) == (3, 2, pytest.approx(100 / 3))
    assert summary.resampled == "questions"


def test_evaluate_metric_accepts_squad_metric_inputs(tmp_path):
    predictions = [{"id": "2", "prediction_text": ""}, {"id": "1", "prediction_text": "Broncos"}]
    references = [
        {"id": "1", "answers": {"text": ["Denver Broncos"], "answer_start": [0]}},
        {"id": "2", "answers": {"text": [], "answer_start": []}},
    ]
    scores = QuestionAnswering(cache_dir=str(tmp_path)).compute(
        predictions=predictions, references=references
    )
    assert scores == pytest.approx({"exact_match": 50, "f1": 250 / 3})


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "yes",
            [
                "Yes, that is true.",
                "**Yes**",
                "Answer: yes",
                "yes it is",
                "That's correct.",
                "True - it says so",
            ],
        ),
        ("yes", ["The answer is yes.", "Yes\nAna built it.", "Based on the passage, the statement is true."]),
        (
            "no",
            [
                "No, Tom built it.",
                "No. It opened in 1902.",
                "That is not true.",
                "False; Ana did",
                "No, 1902 is wrong",
            ],
        ),
        (
            None,
            [
                "No Child Left Behind",
                "No. 5",
                "no answer",
                "No-fly zones",
                "yes or no",
                "Yes, that is false.",
            ],
        ),
        (
            None,
            [
                "true north",
                "Noah",
                "yes/no",
                "Yes, no",
                "It is true north",
                "I cannot say if it is true.",
                "",
            ],
        ),
    ],
)
def test_parse_yes_no_extracts_label_from_sentence(expected, texts):
    assert {text: parse_yes_no(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("context", "gold", "prediction", "expected_f1"),
    [
        ("橋は田中さんが1998年に建てました。", "田中さん", "「田中」", 2 / 3),
        ("สะพานสร้างโดยอานา", "อานา", "โดยอานา", 8 / 11),
        ("The dynasty's name, 大元, means Great Yuan in the language of its court.", "大元", "元", 0),
    ],
)
def test_only_an_unspaced_passage_is_scored_by_characters(context, gold, prediction, expected_f1):
    assert score_answer(create_example(context, "?", gold), prediction).f1 == pytest.approx(expected_f1)
