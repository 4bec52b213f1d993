"""The reasoning block that some generative models write before their answer."""

import re

REASONING_TAG = "<think>"
_START, _END = re.compile(r"<think(?:ing)?>"), re.compile(r"</think(?:ing)?>")


def remove_reasoning(reply: str) -> str | None:
    """Return `reply` after any reasoning block, or `None` if it ends inside one."""
    text = _END.split(reply)[-1].strip()
    return None if _START.search(text) else text
