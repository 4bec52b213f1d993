"""A decoding loop for `generate` that stops computing a row when its reply ends.

The library's own loop runs every row of a batch until the longest reply ends.
"""

from typing import Any

import torch
from torch import Tensor
from transformers import GenerationConfig, LogitsProcessorList, StoppingCriteriaList
from transformers.modeling_outputs import BaseModelOutput


def decode_greedily(
    model: Any,
    input_ids: Tensor,
    logits_processor: LogitsProcessorList,
    stopping_criteria: StoppingCriteriaList,
    generation_config: GenerationConfig,
    **inputs: Any,
) -> Tensor:
    """Extend `input_ids` with the likeliest tokens. The signature is that of a `custom_generate` function.

    Args:
        model: A causal or a sequence-to-sequence model.
        input_ids: The prompts, or the decoder's start tokens.
        logits_processor: The model's own penalties. It sees every row, since it may keep state for each.
        stopping_criteria: Says which rows have ended.
        generation_config: Has the padding token.
        inputs: The model's other inputs, with its cache.

    Returns:
        The rows, padded on the right.
    """
    rows = torch.arange(len(input_ids), device=input_ids.device)
    is_first = True
    while len(rows):
        step_inputs = model.prepare_inputs_for_generation(
            input_ids[rows],
            next_sequence_length=None if is_first or not inputs["use_cache"] else 1,
            is_first_iteration=is_first,
            **inputs,
        )
        outputs, is_first = model(**step_inputs, return_dict=True), False
        inputs = model._update_model_kwargs_for_generation(outputs, inputs, model.config.is_encoder_decoder)
        logits = outputs.logits.new_zeros(len(input_ids), outputs.logits.shape[-1])
        logits[rows] = outputs.logits[:, -1]
        tokens = torch.full_like(input_ids[:, :1], generation_config.pad_token_id)
        tokens[rows] = logits_processor(input_ids, logits)[rows].argmax(-1, keepdim=True)  # type: ignore[arg-type]
        input_ids = torch.cat([input_ids, tokens], 1)
        (remaining,) = torch.nonzero(~stopping_criteria(input_ids, None)[rows], as_tuple=True)
        if len(remaining) < len(rows):
            rows, inputs = rows[remaining], {name: _select_rows(v, remaining) for name, v in inputs.items()}
    return input_ids


def _select_rows(value: Any, indices: Tensor) -> Any:
    if isinstance(value, BaseModelOutput):
        return BaseModelOutput(_select_rows(value.last_hidden_state, indices))
    if hasattr(value, "reorder_cache"):
        value.reorder_cache(indices)
    return value[indices] if isinstance(value, Tensor) else value
