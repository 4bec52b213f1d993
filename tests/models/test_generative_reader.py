"""Local generative models, against a plain `generate` loop."""

import pytest
import torch
import transformers

import toughqa
from toughqa.models import text_generator
from toughqa.models.greedy_decoding import decode_greedily
from toughqa.models.loading import open_reader
from toughqa.models.prompt import PromptTemplate, parse_reply
from toughqa.models.text_generator import TextGenerator
from toughqa.utils.errors import InputError

from support import BRIDGES, MINILM, create_example, read_sample_examples

PROMPT = 'Reply as {"a": 1}. {question} {context}'
EXAMPLES = read_sample_examples()[::90]


@pytest.fixture(scope="module", params=["T5ForConditionalGeneration", "GPT2LMHeadModel"])
def directory(request, tmp_path_factory):
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        MINILM, model_input_names=["input_ids", "attention_mask"]
    )
    ids = {"vocab_size": len(tokenizer), "pad_token_id": 0, "eos_token_id": 102, "bos_token_id": 101}
    config = (
        transformers.GPT2Config(n_embd=16, n_layer=1, n_head=2, n_positions=400, initializer_range=0.5, **ids)
        if request.param.startswith("GPT2")
        else transformers.T5Config(
            d_model=16,
            d_ff=16,
            d_kv=8,
            num_layers=1,
            num_heads=2,
            decoder_start_token_id=0,
            initializer_factor=4.0,
            **ids,
        )
    )
    torch.manual_seed(0)
    getattr(transformers, request.param)(config).save_pretrained(
        directory := tmp_path_factory.mktemp("model")
    )
    tokenizer.save_pretrained(directory)
    return directory


def test_batched_replies_equal_those_of_a_plain_loop_and_are_cached_by_prompt(directory, monkeypatch):
    config, tokenizer = (
        kind.from_pretrained(directory) for kind in (transformers.AutoConfig, transformers.AutoTokenizer)
    )
    model, expected = getattr(transformers, config.architectures[0]).from_pretrained(directory), []
    for example in EXAMPLES:
        ids = tokenizer(
            f'Reply as {{"a": 1}}. {example.question} {example.context}', return_tensors="pt"
        ).input_ids
        output = model.generate(ids, max_new_tokens=4)[0, 0 if config.is_encoder_decoder else ids.shape[1] :]
        expected.append(tokenizer.decode(output, skip_special_tokens=True))
    assert len(set(expected)) > 1

    def get_replies(prompt):
        return [
            p.text for p in open_reader(directory, prompt=prompt, max_tokens=4).answer_questions(EXAMPLES)
        ]

    assert get_replies(PROMPT) == expected
    monkeypatch.delattr(TextGenerator, "generate_replies")
    assert get_replies(PROMPT) == expected
    with pytest.raises(AttributeError):
        get_replies("{context} {question}")


def test_an_audit_scores_free_text_and_records_the_prompt(directory, tmp_path):
    result = toughqa.audit(directory, BRIDGES, suites=[], prompt=PROMPT, max_tokens=2, out=tmp_path)
    assert {"containment", "plain_f1", "exact_match"} <= result.rows[0].keys()
    assert "{question} {context}" in (tmp_path / "provenance.json").read_text()
    assert not result.harden_command


def test_a_prompt_that_is_too_long_gets_no_reply(directory):
    (prediction,) = open_reader(directory).answer_questions([create_example("word " * 9000)])
    assert prediction.text is None


def test_a_template_needs_both_placeholders_and_leaves_those_of_the_passage():
    with pytest.raises(InputError, match=r"lacks \{context\}"):
        PromptTemplate("{question}")
    assert (
        PromptTemplate("{context}|{question}").format_prompt(create_example("{question}"))
        == "{question}|Who?"
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("is the bridge open", True),
        ("True or false: Ana built it.", True),
        ('Someone says: "Ana built it." Are they right?', True),
        ("Who built it?", False),
        ("Is it old or new?", False),
        ("Can you say when it opened?", False),
    ],
)
def test_the_default_prompt_offers_yes_or_no_only_for_such_a_question(question, expected):
    example = create_example("Ana built it.").with_question(question)
    assert ("with yes or no" in PromptTemplate().format_prompt(example)) == expected
    assert PromptTemplate("{question}{context}").format_prompt(example) == f"{question}Ana built it."


@pytest.mark.parametrize(
    ("reply", "expected"), [("Unanswerable.", ""), ("unanswerable", ""), ("unknown", "unknown")]
)
def test_a_refusal_that_quotes_the_passage_is_an_answer_except_the_prompts_own_word(reply, expected):
    assert parse_reply(create_example("The cause is unknown, and unanswerable."), reply).text == expected


def test_rows_that_end_at_different_steps_equal_those_of_the_library(directory):
    config = transformers.AutoConfig.from_pretrained(directory)
    model = getattr(transformers, config.architectures[0]).from_pretrained(directory)
    ids = torch.randint(1000, 2000, (6, 9), generator=torch.Generator().manual_seed(0))
    options = {"attention_mask": torch.ones_like(ids), "max_new_tokens": 8, "repetition_penalty": 50.0}
    unbounded = model.generate(ids, **options)[:, -8:]
    options["eos_token_id"] = [int(unbounded[0, 2]), int(unbounded[3, 5])]
    expected = model.generate(ids, **options)
    assert len({int((row == 0).sum()) for row in expected}) > 1
    assert torch.equal(model.generate(ids, custom_generate=decode_greedily, **options), expected)


def test_the_provenance_has_every_prompt_that_is_used():
    assert "few words" in str(PromptTemplate())
    assert "with yes or no" in str(PromptTemplate())
    assert str(PromptTemplate("{context} {question}")) == "{context} {question}"


def test_a_reasoning_block_is_no_part_of_the_reply(directory, monkeypatch):
    replies = {0: "<think>Perhaps Bo.</think> Ada", 1: "<think>Perhaps Bo"}
    monkeypatch.setattr(text_generator.TextGenerator, "generate_replies", lambda *_: [replies])
    predictions = open_reader(directory).answer_questions(EXAMPLES[:2])
    assert [prediction.text for prediction in predictions] == ["Ada", None]


@pytest.mark.parametrize(("ending", "expected"), [(" ponder", True), ("", False)])
def test_a_reasoning_block_that_the_template_opens_is_marked(directory, monkeypatch, ending, expected):
    monkeypatch.setattr(text_generator, "REASONING_TAG", "ponder")  # the tokenizer would split the real one
    generator = text_generator.TextGenerator(str(directory), 2)
    generator._tokenizer.chat_template = "{{ messages[0].content }}" + ending
    (replies,) = generator.generate_replies(["Who?"])
    assert replies[0].startswith("ponder") == expected
