"""One contract for many tiny architectures: depths, padding, training and gradient explanations."""

import re
from dataclasses import replace

import pytest
import sentencepiece
import torch
import transformers

from toughqa import InputError, explain_answer, open_subject
from toughqa.models.checkpoint_reader import CheckpointReader
from toughqa.models.extractive.checkpoint import load_checkpoint
from toughqa.models.extractive.inference import SpanFinder
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.tokens import tokenize_texts
from toughqa.training.optimizer import create_optimizer
from toughqa.training.recipe import Recipe

from support import MINILM, ROBERTA, create_example, read_sample_examples, train_encoder

SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
SETTINGS_BY_ARCHITECTURE = {
    "albert": {"embedding_size": 8},
    "bart": {"decoder_layers": 1, "decoder_attention_heads": 2, "init_std": 0.3},
    "bert": {},
    "big_bird": {"attention_type": "original_full"},
    "camembert": {},
    "convbert": {"embedding_size": 16},
    "deberta-v2": {"relative_attention": True, "norm_rel_ebd": "layer_norm", "pos_att_type": ["c2p", "p2c"]},
    "distilbert": {},
    "electra": {"embedding_size": 8},
    "ernie": {},
    "fnet": {},
    "longformer": {"attention_window": 8},
    "megatron-bert": {},
    "mobilebert": {"embedding_size": 8, "intra_bottleneck_size": 8},
    "modernbert": {},
    "mpnet": {},
    "roberta": {},
    "roformer": {},
    "xlm-roberta": {},
    "xlnet": {"d_head": 8, "d_inner": 16},
}
ROBERTA_TOKENIZER_ARCHITECTURES = {"bart", "camembert", "longformer", "mpnet", "roberta", "xlm-roberta"}
RECIPE = Recipe(1, 4, 1.0, 0.0, 0.0, 0.0, False, 0.0, 64, 16)
EXAMPLES = [
    create_example("Ada wrote the notes.", "Who wrote them?", "Ada", id="1"),
    create_example(
        "After many long years in the north, the engine was built by Charles.", "Who?", "Charles", id="2"
    ),
]


@pytest.fixture(scope="module", params=SETTINGS_BY_ARCHITECTURE)
def model_directory(request, tmp_path_factory):
    architecture, model_directory = request.param, tmp_path_factory.mktemp("model")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        ROBERTA if architecture in ROBERTA_TOKENIZER_ARCHITECTURES else MINILM
    )
    settings = {
        "vocab_size": len(tokenizer),
        "pad_token_id": tokenizer.pad_token_id,
        "initializer_range": 0.3,
    }
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        architecture, **SIZES | settings | SETTINGS_BY_ARCHITECTURE[architecture]
    )
    transformers.AutoModelForQuestionAnswering.from_config(config).save_pretrained(model_directory)
    tokenizer.save_pretrained(model_directory)
    return str(model_directory)


def get_learning_rates(model, **settings):
    groups = create_optimizer(model, replace(RECIPE, **settings)).param_groups
    rates = {weight: group["lr"] for group in groups for weight in group["params"]}
    assert all(weight.requires_grad == (weight in rates) for weight in model.parameters())
    return {name: rates[weight] for name, weight in model.named_parameters() if weight in rates}


def run_transformers(checkpoint, row):
    inputs = checkpoint.tokenizer(row.question, row.context, return_tensors="pt").to(checkpoint.model.device)
    output = checkpoint.model(**inputs)
    return torch.cat([output.start_logits, output.end_logits]).detach().cpu()


def test_the_learning_rate_decays_from_the_head_to_the_embeddings(model_directory):
    model = load_checkpoint(model_directory).model
    block_count = {"albert": 1, "bart": 3}.get(model.config.model_type, 2)
    rates = get_learning_rates(model, layer_decay=0.5)
    for name, rate in rates.items():
        if block := re.search(r"\.(\d)\.", name):
            assert rate == 0.5 ** (1 if "decoder" in name else block_count - int(block[1])), name
        elif name.startswith(("qa_outputs", "qa_classifier", "classifier", "head")):
            assert rate == 1, name
        elif "embed" in name and "decoder" not in name:
            assert rate == 0.5 ** (block_count + 1), name
    assert sorted(set(rates.values())) == [0.5**depth for depth in range(block_count + 1, -1, -1)]
    for trained, min_rate in (
        ("head", 1),
        ("last_block", 0.5),
        ("upper_half", 0.5 ** ((block_count + 1) // 2)),
    ):
        expected = {name for name, rate in rates.items() if rate >= min_rate}
        assert get_learning_rates(model, trained=trained).keys() == expected


def test_logits_do_not_depend_on_the_batch(model_directory):
    checkpoint = load_checkpoint(model_directory)
    windower = checkpoint.create_windower(Policy())
    windows = windower.create_windows(EXAMPLES)
    for index, logits in SpanFinder(checkpoint.model, windower).compute_logits(windows):
        expected = run_transformers(checkpoint, EXAMPLES[index])
        assert (torch.tensor(logits) - expected).norm() <= 1e-4 * expected.norm()


def test_training_lowers_the_loss(model_directory):
    losses, recipe = [], replace(RECIPE, epochs=6, learning_rate=3e-3, freeze_word_embeddings=True)
    train_encoder(model_directory, recipe, EXAMPLES, [], 0, on_step=lambda step, loss: losses.append(loss))
    assert losses[-1] < losses[0]


def test_gradient_methods_use_model_logits_or_reject_architecture(model_directory):
    checkpoint, subject, row = (
        load_checkpoint(model_directory),
        open_subject(model_directory, abstain=False),
        EXAMPLES[1],
    )
    if checkpoint.model.config.is_encoder_decoder:
        for method in ("gradients", "fisher"):
            with pytest.raises(InputError, match="BartForQuestionAnswering: gradients"):
                explain_answer(subject, row.question, row.context, method)
        return
    embedded, expected = (
        subject.embed_example(*subject.label_with_predictions([row])),
        run_transformers(checkpoint, row),
    )
    assert (
        embedded.compute_logits(embedded.embeddings[None])[0].cpu() - expected
    ).norm() <= 1e-4 * expected.norm()
    assert (
        embedded.compute_logits(embedded.baseline[None])[0].cpu() - expected
    ).norm() > 1e-2 * expected.norm()
    assert explain_answer(subject, row.question, row.context, "fisher")["lambda_max"] > 0


def test_a_checkpoint_with_only_a_sentencepiece_model_loads(tmp_path):
    rows = read_sample_examples()
    special_ids = {"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3}
    special_pieces = {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
    with (tmp_path / "spm.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(row.question for row in rows),
            model_writer=file,
            vocab_size=300,
            minloglevel=2,
            **special_ids | special_pieces,
        )
    config = transformers.DebertaV2Config(vocab_size=310, **SIZES)
    transformers.DebertaV2ForQuestionAnswering(config).save_pretrained(tmp_path)
    reader = CheckpointReader(str(tmp_path), abstain=False)
    question = tokenize_texts(reader.load_model().windower.tokenizer, [rows[0].question])
    expected = sentencepiece.SentencePieceProcessor(str(tmp_path / "spm.model")).encode(rows[0].question)
    assert question.ids.tolist() == expected
    (prediction,) = reader.answer_questions(rows[:1])
    assert prediction.text and rows[0].context[prediction.start :].startswith(prediction.text)
