"""The distance of each weight from the answer head, in encoder blocks."""

import re
from contextlib import ExitStack

import torch
from transformers import PreTrainedModel

# The first index in a module's name. Sibling lists, such as XLM's attentions and ffns, form one stack.
_BLOCK_NAME = re.compile(r"(.*?)\w+\.(\d+)\b")


def compute_depths(model: PreTrainedModel) -> dict[torch.nn.Parameter, int]:
    """Return each weight's depth in `model`: 0 after the blocks, 1 in the last block, and so on.

    The order is that of a forward pass, since some models register their modules in another one.
    """
    block_numbers: dict[tuple[str, ...], int] = {}
    numbers: dict[torch.nn.Parameter, int] = {}  # 0 before the first block
    calls = _trace_module_calls(model.base_model, model.device)
    last_block_call = max((i for i, (name, _) in enumerate(calls) if _BLOCK_NAME.match(name)), default=0)
    for index, (name, module) in enumerate(calls):
        if block := _BLOCK_NAME.match(name):
            number = block_numbers.setdefault(block.groups(), len(block_numbers) + 1)
        else:
            number = len(block_numbers) + (index > last_block_call)
        numbers = dict.fromkeys(module.parameters(recurse=bool(block)), number) | numbers
    in_encoder = set(model.base_model.parameters())
    return {
        weight: len(block_numbers) + 1 - numbers.get(weight, 0) if weight in in_encoder else 0
        for weight in model.parameters()
    }


@torch.no_grad()
def _trace_module_calls(encoder: torch.nn.Module, device: torch.device) -> list[tuple[str, torch.nn.Module]]:
    names = {module: name for name, module in encoder.named_modules()}
    calls: list[tuple[str, torch.nn.Module]] = []
    with ExitStack() as stack:
        stack.callback(encoder.train, encoder.training)
        for module in names:
            stack.enter_context(module.register_forward_pre_hook(lambda m, _: calls.append((names[m], m))))
        encoder.eval()(input_ids=torch.full((1, 16), 5, device=device))
    return calls
