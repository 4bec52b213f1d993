"""Greedy generation in batches of prompts of similar length."""

import logging
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import torch
from accelerate import PartialState
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.activations import NewGELUActivation
from transformers.modeling_outputs import BaseModelOutput

from toughqa.models.extractive.hardware import configure_allocator, describe_hardware
from toughqa.models.greedy_decoding import decode_greedily
from toughqa.models.reasoning import REASONING_TAG
from toughqa.utils.errors import wrap_load_errors

log = logging.getLogger(__name__)

_MAX_BATCH_TOKENS, _MAX_BATCH_SIZE = 8192, 32
_MAX_PADDING_TOKENS = 512  # in a batch. On a CPU, more cost as much as decoding another batch.
_MAX_PROMPT_TOKENS = 8192  # for a model with relative positions, whose attention is quadratic in memory


class TextGenerator:
    """Replies to prompts with the model `name`, in at most `max_tokens` tokens."""

    def __init__(self, name: str, max_tokens: int) -> None:
        configure_allocator()
        with wrap_load_errors(name):
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            self._is_causal = not config.is_encoder_decoder
            model_class = AutoModelForCausalLM if self._is_causal else AutoModelForSeq2SeqLM
            self._model: Any = model_class.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
            self._tokenizer: Any = AutoTokenizer.from_pretrained(
                name, padding_side="left" if self._is_causal else "right", trust_remote_code=False
            )
        self._model.to(PartialState().device)
        self._model.apply(_speed_up_module)
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        self._max_tokens = max_tokens
        positions = getattr(config, "max_position_embeddings", math.inf)
        self._max_prompt_tokens = min(positions - max_tokens * self._is_causal, _MAX_PROMPT_TOKENS)
        log.info("%s runs on %s", name, describe_hardware(self._model.device, "float32"))

    def generate_replies(self, prompts: Sequence[str]) -> Iterator[dict[int, str]]:
        """Yield each batch's replies by their index in `prompts`. A prompt that is too long has none."""
        token_ids = list(map(self._tokenize_prompt, prompts))
        queue = sorted(
            (index for index, ids in enumerate(token_ids) if len(ids) <= self._max_prompt_tokens),
            key=lambda index: -len(token_ids[index]),
        )
        while queue:
            size = _count_batch_rows([len(token_ids[index]) for index in queue[:_MAX_BATCH_SIZE]])
            batch, queue = queue[:size], queue[size:]
            yield dict(zip(batch, self._generate_batch([token_ids[index] for index in batch]), strict=True))

    def _tokenize_prompt(self, prompt: str) -> list[int]:
        if self._tokenizer.chat_template:
            messages = [{"role": "user", "content": prompt}]
            return list(
                self._tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
            )
        return list(self._tokenizer(prompt, verbose=False)["input_ids"])

    @torch.inference_mode()
    def _generate_batch(self, token_ids: list[list[int]]) -> list[str]:
        inputs = self._tokenizer.pad({"input_ids": token_ids}, return_tensors="pt").to(self._model.device)
        if not self._is_causal and self._model.device.type == "cpu":
            inputs["encoder_outputs"] = self._encode_separately(token_ids)
        outputs = self._model.generate(
            **inputs,
            custom_generate=decode_greedily,
            max_new_tokens=self._max_tokens,
            do_sample=False,
            num_beams=1,
            pad_token_id=self._tokenizer.pad_token_id,
        )
        new_tokens = outputs[:, inputs["input_ids"].shape[1] :] if self._is_causal else outputs
        replies = [
            text.strip() for text in self._tokenizer.batch_decode(new_tokens, skip_special_tokens=True)
        ]
        if not self._tokenizer.chat_template:  # such a model continues the text past its answer
            return [reply.partition("\n")[0] for reply in replies]
        # A template may open the reasoning block itself, and a truncated reply would then have no tag.
        is_reasoning = self._tokenizer.decode(token_ids[0][-8:]).rstrip().endswith(REASONING_TAG)
        return [REASONING_TAG * is_reasoning + reply for reply in replies]

    def _encode_separately(self, token_ids: list[list[int]]) -> BaseModelOutput:
        """One prompt saturates a CPU, and needs no padding. Only decoding gains from a batch."""
        states = [self._model.get_encoder()(torch.tensor([ids])).last_hidden_state[0] for ids in token_ids]
        return BaseModelOutput(pad_sequence(states, batch_first=True))


def _count_batch_rows(lengths: list[int]) -> int:
    """Return how many of the prompts with the descending `lengths` form the next batch."""
    paddings = accumulate(lengths[0] - length for length in lengths[: _MAX_BATCH_TOKENS // lengths[0]])
    return max(sum(padding <= _MAX_PADDING_TOKENS for padding in paddings), 1)


def _speed_up_module(module: Any) -> None:
    if isinstance(module, NewGELUActivation):  # the same formula, in one kernel instead of eight
        module.forward = torch.nn.GELU("tanh").forward  # type: ignore[method-assign]
    if compute_bias := getattr(module, "compute_bias", None):  # or each of T5's layers would copy it
        module.compute_bias = lambda *arguments, **options: compute_bias(*arguments, **options).contiguous()
