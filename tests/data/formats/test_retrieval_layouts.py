"""Lists of passages, plural column names and ragas's layouts, which every format must read alike."""

import pandas as pd
import pytest

from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import write_json_lines
from toughqa.utils.errors import InputError, UnlabeledDataError

PASSAGES = ["Bees hum.", "Ada built it."]


@pytest.fixture(params=["jsonl", "csv"])
def read_rows(request, tmp_path):
    def write_and_read_rows(*rows, **options):
        path = tmp_path / f"rows.{request.param}"
        if request.param == "csv":
            pd.DataFrame(rows).to_csv(path, index=False)
        else:
            write_json_lines(path, rows)
        return read_examples(path, **options)

    return write_and_read_rows


@pytest.mark.parametrize(
    "columns",
    [
        {"retrieved_contexts": PASSAGES, "answer": "Bees", "ground_truth": "Ada"},
        {"contexts": PASSAGES, "answers": ["Bees"], "ground_truths": ["Ada"]},
        {"contexts": PASSAGES, "answer": "Bees", "reference": "Ada"},
        {"contexts": PASSAGES, "answer": "Ada", "references": ["https://example.org"]},
        {"contexts": PASSAGES, "answer": "Ada", "answer_start": 12, "reference": "Smith 2019"},
        {"passages": PASSAGES, "answer": "Ada", "gold": 1},
        {"context": PASSAGES[1], "answer": "Bees", "ground_truth": "Ada"},
        {"Context": PASSAGES[1], "Answer": "Bees", "Expected Answer": "Ada"},
        {"context": PASSAGES[1], "answer": "Ada", "correct_answer": True},
        {"context": PASSAGES[1], "answer": "Ada", "reference": "Page 4"},
        {"context": PASSAGES[1], "answer": "Ada", "answer_start": 0, "ground_truth": "Bees"},
    ],
)
def test_the_label_is_never_the_reply_of_a_system(read_rows, columns):
    (example,) = read_rows({"question": "Who?"} | columns)
    assert [answer.text for answer in example.answers] == ["Ada"]


def test_a_column_option_selects_the_reply_as_the_label(read_rows):
    row = {"question": "Who?", "contexts": PASSAGES, "answer": "Bees", "reference": "Ada"}
    assert read_rows(row, columns={"answer": "answer"})[0].answers[0].text == "Bees"


def test_references_that_are_all_blank_are_unlabeled_data(read_rows):
    row = {"user_input": "Who?", "retrieved_contexts": PASSAGES, "answer": "Bees", "reference": None}
    with pytest.raises(UnlabeledDataError, match="'reference' is empty in every row"):
        read_rows(row)
    assert read_rows(row | {"is_impossible": True})[0].kind == "none"
    assert read_rows(row | {"reference": []})[0].kind == "none"
    examples = read_rows(row, row | {"user_input": "Who built it?", "reference": "Ada"})
    assert [example.kind for example in examples] == ["none", "span"]


@pytest.mark.parametrize(
    "names",
    [
        ("queries", "documents", "references", "query_ids"),
        ("user_inputs", "texts", "gold_answers", "qids"),
        ("questions", "stories", "ground_truths", "ids"),
    ],
)
def test_plural_column_names_are_recognized(read_rows, names):
    (example,) = read_rows(dict(zip(names, ["Who?", PASSAGES, ["Ada"], "q1"], strict=True)))
    assert (example.question, example.passages, example.answers[0].text) == ("Who?", PASSAGES, "Ada")
    assert example.id == "q1"


@pytest.mark.parametrize(
    "contexts",
    [
        *([{"text": "Ada built it."}], [*PASSAGES, None], [None, *PASSAGES], [1, 2], [1, "Ada"], [PASSAGES]),
        *({"text": PASSAGES}, str(PASSAGES)[:-4], "[Document(page_content='Ada built it.')]"),
    ],
)
def test_an_invalid_list_of_passages_is_an_error(read_rows, contexts):
    with pytest.raises(InputError, match=r"column 'contexts' is .*a complete list of strings"):
        read_rows({"question": "Who?", "contexts": contexts, "answer": "Ada"})


@pytest.mark.parametrize(("contexts", "expected"), [([], ""), ("[1] Ada built it.", "[1] Ada built it.")])
def test_an_empty_list_and_plain_text_are_one_context(read_rows, contexts, expected):
    assert read_rows({"question": "Who?", "contexts": contexts, "answer": "Ada"})[0].context == expected


def test_a_blank_expected_answer_beside_a_reply_means_no_labels(read_rows):
    with pytest.raises(UnlabeledDataError, match="empty in every row"):
        read_rows({"question": "Who?", "context": "Ada left.", "answer": "Ada", "expected answer": ""})
