"""Tests for the augmenters, the WordNet loader and the `augment` command."""

import hashlib
import re
import tarfile
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from threading import Thread

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toughqa.data.json_files import read_stored_examples
from toughqa.example import Answer, Example
from toughqa.models.loading import open_reader
from toughqa.nlp.lexicon.stop_words import load_stop_words
from toughqa.suites import workers
from toughqa.suites.augmenters import wordnet
from toughqa.suites.augmenters.registry import METHODS, augment_examples, load_augmenter
from toughqa.utils.cache import get_cache_directory
from toughqa.utils.errors import InputError

from support import SAMPLE, create_example, read_sample_examples, run_toughqa

needs_wordnet = pytest.mark.skipif(
    not wordnet.SYSTEM_DIRECTORY.is_dir(), reason="needs Debian's wordnet-base"
)
ROWS = read_sample_examples()[::10]
TOKENS = [
    "big",
    "car",
    "bought",
    "the",
    "not",
    "Ada",
    "isn't",
    "well-known",
    "1,000",
    "🎉",
    "(cars)",
    "cafe\u0301",
]


def augment_example(method, row, rate=None, seed=0):
    return list(augment_examples([row], load_augmenter(method, rate), seed))


def find_protected_tokens(text):
    return re.findall(r"[^a-z\s]|\bnot\b", text)


@needs_wordnet
@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(TOKENS), st.sampled_from([" ", ". ", ", ", "\n"])), min_size=1),
    st.data(),
)
def test_preserves_answers_capitals_punctuation_and_negations(method, token_pairs, data):
    context = "".join(word + separator for word, separator in token_pairs)
    start = data.draw(st.integers(0, len(context) - 1))
    answer = Answer(context[start : data.draw(st.integers(start + 1, len(context)))], start)
    for row in augment_example(
        method, Example("q", "Who got it?", context, (answer,)), data.draw(st.floats(0.01, 1))
    ):
        (new_answer,) = row.answers
        assert new_answer.text == row.context[new_answer.start : new_answer.end] == answer.text
        assert find_protected_tokens(row.context) == find_protected_tokens(context)


@needs_wordnet
@pytest.mark.parametrize(
    ("method", "removed", "added"), [("synonym", 1, 1), ("insert", 0, 1), ("delete", 1, 0)]
)
@pytest.mark.parametrize("rate", [0.01, 0.1])
def test_rate_is_fraction_of_words_changed(method, removed, added, rate):
    counts, expected = Counter(), 0
    for source in ROWS:
        (row,) = augment_example(method, source, rate)
        before, after = (Counter(re.findall(r"\w+", item.context)) for item in (source, row))
        counts.update(removed=(before - after).total(), added=(after - before).total())
        expected += max(1, round(rate * len(source.context.split())))
        assert method == "delete" or not {*(before - after), *(after - before)} & load_stop_words()
    assert (counts["removed"], counts["added"]) == pytest.approx(
        (removed * expected, added * expected), rel=0.05
    )


def test_swap_does_not_cross_sentence_boundary():
    (row,) = augment_example("swap", create_example("Ada saw it. Bo went home.", "Who?", "Ada"), 1)
    assert row.context == "Ada it saw. Bo home went."


def test_word_dropout_preserves_wh_words_and_negations():
    (row,) = augment_example(
        "word_dropout", create_example("Ada did.", "In what year did Ada not win?", "Ada"), 1
    )
    assert (row.question, row.context) == ("In what not?", "Ada did.")


@pytest.mark.parametrize("kind", ["none", "yes"])
def test_rows_without_a_span_keep_their_label(kind):
    (row,) = augment_example("delete", create_example("Ada left.", kind=kind))
    assert (row.context, row.kind, row.source_id, row.suite) == ("Ada.", kind, "q", "delete")


@needs_wordnet
def test_synonyms_are_inflected():
    assert "purchased" in wordnet.load_wordnet().find_synonyms("bought", "VBD")
    assert "automobiles" in wordnet.load_wordnet().find_synonyms("cars", "NNS")
    assert (
        wordnet.load_wordnet().find_synonyms("zzyzx", "NN")
        == wordnet.load_wordnet().find_synonyms("in", "IN")
        == ()
    )


def test_wordnet_download_is_verified_by_checksum(tmp_path, monkeypatch):
    (tmp_path / "dict").mkdir()
    for pos in ("noun", "verb", "adj", "adv"):
        (tmp_path / f"dict/index.{pos}").write_text("car n 1 0 1 0 00000000\n")
        (tmp_path / f"dict/data.{pos}").write_text("00000000 06 n 02 car 0 wagon 0 000 | a vehicle\n")
    with tarfile.open(tmp_path / "words.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "dict", "dict")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.delenv("WNSEARCHDIR", raising=False)
        monkeypatch.setattr(wordnet, "SYSTEM_DIRECTORY", tmp_path / "absent")
        monkeypatch.setattr(wordnet, "ARCHIVE_URL", f"http://127.0.0.1:{server.server_port}/words.tar.gz")
        with pytest.raises(InputError, match="WNSEARCHDIR"):
            wordnet.load_wordnet()
        monkeypatch.setattr(
            wordnet, "ARCHIVE_SHA256", hashlib.sha256((tmp_path / "words.tar.gz").read_bytes()).hexdigest()
        )
        assert wordnet.load_wordnet().find_synonyms("cars", "NNS") == ("wagons",)
        server.shutdown()
    # Only the archive is cached: an interrupted extraction could leave truncated files.
    (cached_file,) = get_cache_directory().glob("downloads/*")
    assert cached_file.read_bytes() == (tmp_path / "words.tar.gz").read_bytes()


def test_wrong_by_keeps_only_rows_that_reader_fails():
    answer_by_question = {row.question: row.answers[0].text for row in ROWS[::2]}
    reader = open_reader(lambda question, context: answer_by_question.get(question, "zzyzx"))
    filtered = augment_examples(ROWS, load_augmenter("distractor_minimal"), 0, reader)
    expected = augment_examples(ROWS[1::2], load_augmenter("distractor_minimal"), 0)
    assert list(filtered) == list(expected) != []


@pytest.mark.parametrize(
    ("method", "rate", "message"),
    [("edda", None, "no method"), ("eda", 10, "at most 1"), ("typos", 0.1, "no rate")],
)
def test_invalid_method_or_rate_raises_input_error(method, rate, message):
    with pytest.raises(InputError, match=message):
        load_augmenter(method, rate)


@needs_wordnet
def test_augment_command_output_depends_on_seed_but_not_input_order(tmp_path):
    run_toughqa(
        "augment",
        "--data",
        SAMPLE / "hard.json",
        "--method",
        "eda",
        "--seed",
        3,
        "--out",
        tmp_path / "a.jsonl",
    )
    rows, sources = read_stored_examples(tmp_path / "a.jsonl"), read_sample_examples("hard")
    assert [row.source_id for row in rows] == [source.id for source in sources]
    assert rows[::-1] == list(augment_examples(sources[::-1], load_augmenter("eda"), 3))
    assert rows != list(augment_examples(sources, load_augmenter("eda"), 4))


def test_worker_processes_give_the_rows_of_one_process(monkeypatch):
    sources, generator = read_sample_examples(), load_augmenter("typos")
    monkeypatch.setattr(workers, "_WORKER_START_SECONDS", -1)
    rows = list(islice(augment_examples(sources, generator, 0), 220))
    assert rows == generator.generate_from_sources(sources, 0, 220).rows[:220]
    assert len(rows) == 220


@pytest.mark.parametrize("kind", ["none", "no"])
def test_word_dropout_skips_a_question_whose_label_may_rest_on_one_word(kind):
    row = create_example("Ana Lee founded the bank in Paris.", "Who founded the bank in Berlin?", kind=kind)
    assert load_augmenter("word_dropout", 0.5).generate_rows(row) == []
