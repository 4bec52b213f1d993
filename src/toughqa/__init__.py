"""Finds where a question-answering model fails, and which training data repairs it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from toughqa.utils.errors import InputError

if TYPE_CHECKING:
    from toughqa.workflows.attack import attack
    from toughqa.workflows.audit import audit
    from toughqa.workflows.explain import explain_answer, explain_dataset, open_subject
    from toughqa.workflows.harden import harden

__all__ = ["InputError", "attack", "audit", "explain_answer", "explain_dataset", "harden", "open_subject"]


def __getattr__(name: str) -> Any:
    """Import the public functions on first use, so that light commands start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'toughqa' has no attribute {name!r}")
    workflow = name if name in ("attack", "audit", "harden") else "explain"
    return getattr(import_module(f"toughqa.workflows.{workflow}"), name)
