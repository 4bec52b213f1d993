"""Tests of the methods that need no gradients, and of the explain command."""

import json
from dataclasses import replace
from random import Random

import pytest

import toughqa
from toughqa.data.formats.reading import read_examples
from toughqa.data.json_files import read_json
from toughqa.data.rows import to_row
from toughqa.explain.artifacts import find_label_cues
from toughqa.explain.subject import Subject
from toughqa.models.loading import open_reader
from toughqa.suites.registry import discover_generators

import support
from support import DATASETS, DISTILBERT, SAMPLE, create_example, needs_shared, read_sample_examples

QUESTION, CONTEXT = "So who bought the big mill, back then?", "Ada took the mill from Bo."


def answer_by_cue_word(question, context):
    return "Ada" if "bought" in question else "Bo"


def explain_question(method, model=answer_by_cue_word):
    return toughqa.explain_answer(model, QUESTION, CONTEXT, method)


def test_lime_assigns_all_weight_to_the_cue_word():
    weights = {word["word"]: word["weight"] for word in explain_question("lime")["words"]}
    assert weights.pop("bought") > 0.9
    assert max(map(abs, weights.values())) < 0.05


def test_input_reduction_retains_only_the_cue_word():
    explanation = explain_question("reduce")
    assert (explanation["answer"], explanation["reduced_question"], explanation["share_removed"]) == (
        "Ada",
        "bought , ?",
        7 / 8,
    )


def test_only_swapping_the_cue_changes_the_answer():
    swaps = {(swap["importance"], swap["kind"]): swap for swap in explain_question("swap")["swaps"]}
    assert swaps["important", "synonym"]["question"] == QUESTION.replace("bought", "purchased")
    assert {key for key, swap in swaps.items() if swap["answer"] == "Bo"} == {
        ("important", "synonym"),
        ("important", "random"),
    }


@pytest.mark.parametrize(
    ("method", "message"), [("fisher", "no gradients"), ("artifacts", "a dataset"), ("x", "choose from")]
)
def test_unsupported_or_unknown_method_raises_input_error(method, message):
    with pytest.raises(toughqa.InputError, match=message):
        explain_question(method)


def test_dataset_measures_match_expected_values_for_a_cue_word_model():
    rows = [
        to_row(create_example(f"{CONTEXT} Day {day}.", QUESTION, "Ada", id=str(day))) for day in range(30)
    ]
    analyses = toughqa.explain_dataset(
        answer_by_cue_word, rows, ["lime", "swap", "reduce", "artifacts"], limit=20
    )
    measures = {measure.name: measure for analysis in analyses for measure in analysis.measures}
    expected = {
        "without the top words": 0,
        "F1 drop when an important word becomes random": 100,
        "F1 drop when an unimportant word becomes random": 0,
        "questions that lose 80 to 99 percent": 100,
        "F1 with the question shuffled": 100,
        "F1 with its first word": 0,
    }
    assert {name: measures[name].value for name in expected} == expected
    assert measures["extra fall from the top words"].p_value < 0.001


@pytest.mark.parametrize("labels", [("span", "none"), ("yes", "no")])
def test_find_label_cues_detects_an_injected_cue_and_none_after_shuffling_labels(labels):
    rng, rows = Random(0), read_sample_examples()
    kinds = rng.choices(labels, (4, 1), k=len(rows))
    questions = [
        row.question + " Allegedly" * (kind == labels[1] and rng.random() < 0.2)
        for row, kind in zip(rows, kinds, strict=True)
    ]

    def find_cues():
        return find_label_cues(
            [create_example("", question, kind=kind) for question, kind in zip(questions, kinds, strict=True)]
        )

    assert [(cue["ngram"], cue["label"], cue["rate"]) for cue in find_cues()] == [("allegedly", labels[1], 1)]
    rng.shuffle(kinds)
    assert find_cues() == []


@needs_shared
@pytest.mark.parametrize("suite_name", ["true_false", "negation", "entity_swap", "evidence_removed"])
@pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_builtin_suites_have_no_label_correlated_ngrams(suite_name, step):
    sources = {row.id: row for row in read_examples(DATASETS / "squad" / "validation.json.gz")[::step]}
    rows = discover_generators()[suite_name].generate_from_sources(sources.values()).rows
    counterparts = [
        sources[row.source_id]
        for row in rows
        if discover_generators()[suite_name].expectation == "disappears"
    ]
    assert find_label_cues(rows + counterparts) == []


def test_pretrained_model_is_explained_in_the_window_that_contains_its_answer():
    subject, context = toughqa.open_subject(DISTILBERT), "Rain fell. " * 200 + "Ada Byron built the mill."
    explanation = toughqa.explain_answer(subject, "  Who built  the mill?", context, "fisher")
    assert explanation["answer"] == "Ada Byron"
    assert all(
        explanation[word["part"]].startswith(word["word"], word["start"]) for word in explanation["words"]
    )
    assert {"Who", "Byron"} <= {word["word"] for word in explanation["words"]}
    assert subject.find_nearest_word("built") == "constructed"


def test_explain_command_accepts_one_question_or_a_dataset(checkpoint, tmp_path):
    arguments = ["explain", checkpoint, "--question", QUESTION, "--context", CONTEXT, "--method", "gradients"]
    assert {"answer", "words", "completeness_error"} <= json.loads(
        support.run_toughqa(*arguments, "--json").stdout
    ).keys()
    assert CONTEXT in support.run_toughqa(*arguments).stdout
    support.run_toughqa(
        "explain",
        checkpoint,
        "--data",
        SAMPLE / "ordinary.json",
        "--out",
        tmp_path,
        "--limit",
        4,
        "--method",
        "fisher",
    )
    eigenvalues = [
        record["lambda_max"] for record in read_json(tmp_path / "explanations.json")["analyses"][0]["records"]
    ]
    assert (len(eigenvalues), eigenvalues) == (4, sorted(eigenvalues, reverse=True))
    assert "Fisher fragility" in (tmp_path / "explanations.html").read_text()


def measure_whole_question_f1(model, answer):
    rows = [{"question": "What is it called?", "context": f"It is called {answer} today.", "answer": answer}]
    (analysis,) = toughqa.explain_dataset(model, rows, ["artifacts"])
    return analysis.measures[0].value


@pytest.mark.parametrize("answer", ["No. 10 Downing Street", "Yes, Minister", "True"])
def test_a_span_that_starts_like_yes_or_no_stays_a_span(answer):
    assert measure_whole_question_f1(lambda question, context: answer, answer) == 100


def test_a_reply_to_a_prompt_is_scored_as_free_text():
    reader = open_reader(lambda question, context: "People say that the name is Orla.")
    assert measure_whole_question_f1(Subject(reader), "Orla") < 50
    reader.card = replace(reader.card, prompt="{context} {question}")
    assert measure_whole_question_f1(Subject(reader), "Orla") == 100


def test_gradient_methods_are_no_default_for_a_function_and_fail_before_any_call():
    rows, calls = [{"question": QUESTION, "context": CONTEXT, "answer": "Ada"}], []
    with pytest.raises(toughqa.InputError, match="has no gradients"):
        toughqa.explain_dataset(lambda question, context: calls.append(question), rows, ["reduce", "fisher"])
    assert not calls
    analyses = toughqa.explain_dataset(answer_by_cue_word, rows)
    assert [analysis.method for analysis in analyses] == ["lime", "swap", "reduce", "artifacts"]


def test_words_are_counted_and_split_in_any_script():
    record = toughqa.explain_answer(answer_by_cue_word, "नोट्स किसने लिखे?", [CONTEXT, "Bees hum."], "lime")
    assert [word["word"] for word in record["words"]] == ["नोट्स", "किसने", "लिखे"]
    with pytest.raises(toughqa.InputError, match="1 to 100 words"):
        toughqa.explain_answer(answer_by_cue_word, "谁" * 101, CONTEXT, "reduce")
