"""Reads the reply's text from a chat completion, and refuses one that is empty or unfinished."""

import json

from toughqa.models.reasoning import remove_reasoning
from toughqa.utils.unicode import replace_surrogates

_TRUNCATION_REASONS = {"length", "max_tokens", "model_length"}
_FAILURE_REASONS = {"abort", "content_filter", "error", "tool_calls"}
_TRUNCATED = "the reply is truncated; raise --max-tokens"


class NoReplyError(Exception):
    """One request gave no usable reply. Others may still succeed."""


def parse_completion(body: bytes) -> str:
    """Return the text in the response `body` after any reasoning block, or raise `NoReplyError`."""
    try:
        choice = json.loads(body)["choices"][0]
        content, reason = choice["message"].get("content") or "", str(choice.get("finish_reason")).lower()
        if isinstance(content, list):  # typed parts, with the reasoning as one of them
            content = "".join(part["text"] for part in content if part["type"] == "text")
        text = remove_reasoning(content)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise NoReplyError("the response is not a chat completion; check the base URL") from error
    if reason in _TRUNCATION_REASONS or text is None:
        raise NoReplyError(_TRUNCATED)
    if reason in _FAILURE_REASONS:
        raise NoReplyError(f"the reply ended with finish_reason {reason}; check the model")
    if not text:
        raise NoReplyError("the reply is empty; check the model")
    return replace_surrogates(text)
