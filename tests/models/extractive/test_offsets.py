"""Round trips from an answer to training targets and back through decoding, with an oracle model."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer, PreTrainedConfig

from toughqa.example import Answer, Example
from toughqa.models.extractive.decoding import MAX_ANSWER_TOKENS, SpanScorer, decode_spans, merge_window_spans
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.span import Span
from toughqa.models.extractive.tokens import tokenize_texts
from toughqa.models.extractive.window_table import WindowTable
from toughqa.models.extractive.windows import Windower

from support import MINILM, ROBERTA, create_example, list_labelled_windows

load_tokenizer = cache(AutoTokenizer.from_pretrained)
both_tokenizers = pytest.mark.parametrize("tokenizer_name", [MINILM, ROBERTA])
FILLER_TEXT = " ".join(f"item{number}" for number in range(5000))


class OracleModel(torch.nn.Module):
    device = torch.device("cpu")
    config = PreTrainedConfig()

    def __init__(self, targets):
        super().__init__()
        self.targets_by_ids = {tuple(window.ids): window for window in targets}

    def forward(self, input_ids, attention_mask, **_):
        start_logits, end_logits = torch.zeros(2, *input_ids.shape)
        for row, (ids, mask) in enumerate(zip(input_ids, attention_mask, strict=True)):
            if target := self.targets_by_ids.get(tuple(ids[mask == 1].tolist())):
                start_logits[row, target.starts] = end_logits[row, target.ends] = 10
        return SimpleNamespace(start_logits=start_logits, end_logits=end_logits)


def round_trip_answer(tokenizer_name, row, window_size=64, overlap=16):
    windower = Windower(load_tokenizer(tokenizer_name), window_size, overlap)
    targets = list_labelled_windows(windower, [row])
    assert max(len(target.ids) for target in targets) <= window_size
    (span,) = SpanFinder(OracleModel(targets), windower).find_spans([row])
    return Answer(row.context[span.start : span.end], span.start)


@both_tokenizers
@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        pytest.param("    Ada wrote the notes.", "Who?", "Ada", id="leading spaces"),
        pytest.param("Ada   wrote \n\t the   notes", "What?", "the   notes", id="last token"),
        pytest.param("Ada wrote the notes.", "Who?", "Ada", id="first token"),
        pytest.param(f"{FILLER_TEXT} and then Ada Byron", "Who?", "Ada Byron", id="after 5,000 words"),
        pytest.param("It was Ada.", "Who " + "really " * 500 + "was it?", "Ada", id="long question"),
        pytest.param("It was Ada.", " " * 600 + "Who" + " " * 600 + "was it?", "Ada", id="padded question"),
        pytest.param("👩‍💻 🎉 went to Ada 🎉 today.", "Who?", "Ada", id="after emoji"),
        pytest.param("She sent 🎉 today.", "What?", "🎉", id="emoji"),
        pytest.param(
            "Rene\u0301 met Zoe\u0308 at the cafe\u0301 today.", "Where?", "cafe\u0301", id="accents"
        ),
        pytest.param("中国的首都是北京市。", "哪里?", "北京", id="Chinese"),
        pytest.param("Type [SEP] or </s> and then Ada.", "Who?", "Ada", id="special tokens"),
    ],
)
def test_round_trip_preserves_answer_and_offset(tokenizer_name, context, question, answer):
    assert round_trip_answer(tokenizer_name, create_example(context, question, answer)) == Answer(
        answer, context.index(answer)
    )


@both_tokenizers
def test_partial_token_answer_expands_to_whole_token(tokenizer_name):
    row = Example("q", "What?", "They play football here.", (Answer("ootbal", 11),))
    assert round_trip_answer(tokenizer_name, row) == Answer("football", 10)


@both_tokenizers
def test_answer_is_decoded_at_every_window_boundary(tokenizer_name):
    for prefix_word_count in range(40, 70):
        row = create_example(
            " ".join(FILLER_TEXT.split()[:prefix_word_count]).replace("item", "")
            + " red green blue sky"
            + " so" * 50,
            "?",
            "red green blue",
        )
        assert round_trip_answer(tokenizer_name, row) == row.answers[0]


def test_answer_longer_than_overlap_has_no_partial_target():
    windower, answer = Windower(load_tokenizer(MINILM), 32, 2), "one two three four five six seven eight"
    targets = list_labelled_windows(windower, [create_example("so " * 23 + answer + " so" * 40, "?", answer)])
    spans = [
        load_tokenizer(MINILM).decode(target.ids[target.starts.start : target.ends.stop])
        for target in targets
    ]
    assert spans == ["[CLS]", answer]


@both_tokenizers
def test_window_matches_tokenizer_pair_encoding(tokenizer_name):
    row, windower = (
        create_example("Ada wrote the notes.", "Who wrote them?"),
        Windower(load_tokenizer(tokenizer_name), 64, 16),
    )
    token_ids, type_ids = windower.create_windows([row]).join_tokens()
    expected = load_tokenizer(tokenizer_name)(row.question, row.context, return_token_type_ids=True)
    assert (token_ids.tolist(), type_ids.tolist()) == (expected.input_ids, expected.token_type_ids)


@both_tokenizers
@pytest.mark.parametrize("context", ["", " \n "])
def test_a_blank_passage_gives_the_empty_answer(tokenizer_name, context):
    assert round_trip_answer(tokenizer_name, create_example(context)) == Answer("", 0)


@both_tokenizers
@given(st.lists(st.text("abcXYZ019é北🎉", min_size=1, max_size=2), min_size=1, max_size=80), st.data())
def test_round_trip_preserves_any_word(tokenizer_name, words, data):
    words = [f"{word}{number}" for number, word in enumerate(words)]  # makes every window unique
    position = data.draw(st.integers(0, len(words) - 1))
    answer = Answer(words[position], sum(len(word) + 1 for word in words[:position]))
    assert round_trip_answer(tokenizer_name, Example("q", "What?", " ".join(words), (answer,))) == answer


@given(st.integers(1, 70), st.integers(0, 10_000))
def test_decoding_matches_exhaustive_search(length, seed):
    start_logits, end_logits = np.random.default_rng(seed).normal(size=(2, length + 4)).astype(np.float32)
    windows = Windower(load_tokenizer(MINILM), 128, 16).create_windows([create_example("!" * length, "?")])
    scorer = SpanScorer(windows, WindowTable.from_windows(windows, torch.device("cpu")))
    logits = torch.tensor(np.stack([start_logits, end_logits], 1))[None]
    (span,) = decode_spans(windows, scorer.score_windows(logits, torch.tensor([0])).numpy())
    pairs = [(i, j) for i in range(length) for j in range(i, min(i + MAX_ANSWER_TOKENS, length))]
    best, *others = sorted(
        ((start_logits[3 + i] + end_logits[3 + j], i, j + 1) for i, j in pairs), reverse=True
    )
    assert (span.score, span.start, span.end) == best
    assert span.second_span_score == (others[0][0] if others else -np.inf)
    expected = [
        start_logits[0] + end_logits[0],
        start_logits[2] + end_logits[2],
        start_logits[1] + end_logits[1],
    ]
    assert [span.null_score, span.yes_score, span.no_score] == pytest.approx(expected, abs=1e-6)


@both_tokenizers
@given(st.lists(st.text(" \n\u00a0\u3000aé🎉", max_size=12), min_size=1, max_size=4))
def test_a_token_has_text_unless_it_is_whitespace(tokenizer_name, contexts):
    tokens = tokenize_texts(load_tokenizer(tokenizer_name), contexts)
    texts = [context for context, count in zip(contexts, tokens.counts, strict=True) for _ in range(count)]
    expected = [
        bool(text[start:end].strip()) for text, (start, end) in zip(texts, tokens.offsets, strict=True)
    ]
    assert tokens.mark_visible().tolist() == expected


@both_tokenizers
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 60), st.randoms()), min_size=1, max_size=5))
def test_windows_and_labels_do_not_depend_on_the_other_examples(tokenizer_name, shapes):
    windower, examples = Windower(load_tokenizer(tokenizer_name), 32, 4), []
    for question_length, passage_length, rng in shapes:
        question, words = (FILLER_TEXT.split()[:length] for length in (question_length, passage_length))
        answer = " ".join(words[rng.randint(0, passage_length) :][: rng.randint(0, 12)])
        kind = "span" if answer else rng.choice(["none", "yes", "no"])
        examples.append(
            create_example(" ".join(words), " ".join(question), *filter(None, [answer]), kind=kind)
        )
    expected = [window for example in examples for window in list_labelled_windows(windower, [example])]
    assert list_labelled_windows(windower, examples) == expected


def test_windows_without_answer_do_not_cause_abstention():
    assert merge_window_spans([Span(0, 1, -5, 20), Span(4, 6, 9, 1)]) == Span(
        4, 6, 9, 1, second_span_score=-5
    )


@pytest.mark.parametrize("start", [12, 400])
def test_an_answer_past_the_end_of_its_passage_gives_no_window(start):
    windower, other = Windower(load_tokenizer(MINILM), 64, 16), create_example(FILLER_TEXT[:2000])
    examples = [Example("q", "Who?", "Bo left.", (Answer("Bo", start),)), other]
    assert list_labelled_windows(windower, examples) == list_labelled_windows(windower, [other])
