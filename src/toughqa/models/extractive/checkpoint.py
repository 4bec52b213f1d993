"""Loads encoders and trained checkpoints, and saves them with their decoding policy."""

import hashlib
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate.utils import set_seed
from transformers import (
    AutoModelForQuestionAnswering,
    AutoTokenizer,
    PreTrainedModel,
    TokenizersBackend,
)
from transformers.utils.hub import cached_file

from toughqa.models.extractive.hardware import configure_allocator
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.windows import Windower
from toughqa.utils.errors import InputError, wrap_load_errors
from toughqa.utils.hashing import compute_fingerprint

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass
class Checkpoint:
    """A model and its tokenizer. `revision` is the hub commit from which they were loaded."""

    model: PreTrainedModel
    tokenizer: TokenizersBackend
    revision: str
    has_trained_head: bool = True

    @property
    def recorded_policy(self) -> Policy | None:
        """Only checkpoints that toughqa trained have one."""
        recorded = getattr(self.model.config, "toughqa_policy", None)
        return Policy.from_json(recorded) if recorded else None

    def record_policy(self, policy: Policy) -> None:
        """Store `policy` in the model's configuration, which `save` writes."""
        self.model.config.toughqa_policy = policy.to_json()

    @property
    def leaked(self) -> bool:
        """Whether it was trained on test passages. A model that is fine-tuned from it inherits this."""
        return bool(getattr(self.model.config, "toughqa_leaked", False))

    def compute_fingerprint(self) -> str:
        """Hash the weights, the configuration and the tokenizer, but not the path."""
        weight_data = hashlib.sha256()
        for tensor in self.model.state_dict().values():
            weight_data.update(tensor.cpu().contiguous().numpy())
        config = self.model.config.to_json_string()
        return compute_fingerprint(weight_data.hexdigest(), config, self.tokenizer.backend_tokenizer.to_str())

    def create_windower(self, policy: Policy) -> Windower:
        """Return a windower for `policy`, with the window limited to the model's maximum length."""
        # RoBERTa reserves its first two positions for padding.
        positions = getattr(self.model.config, "max_position_embeddings", 0) - 2
        size = min(
            policy.window, self.tokenizer.model_max_length, positions if positions > 0 else policy.window
        )
        return Windower(self.tokenizer, size, policy.overlap)

    def set_dropout(self, probability: float) -> None:
        """Set every dropout to `probability`. The model is rebuilt, since layers read it when constructed."""
        config = deepcopy(self.model.config)
        for key, value in config.to_dict().items():
            if "dropout" in key and isinstance(value, float):
                setattr(config, key, probability)
        if config != self.model.config:
            weight_data = self.model.state_dict()
            self.model = type(self.model).from_pretrained(None, config=config, state_dict=weight_data)

    def save(self, directory: Path, leaked: bool = False) -> None:
        """Write the model and the tokenizer, in the format that transformers loads.

        Args:
            directory: The destination.
            leaked: Whether to record that it was trained on test passages.

        Raises:
            InputError: The directory cannot be written.
        """
        self.model.config.toughqa_leaked = leaked or self.leaked
        try:
            self.model.save_pretrained(directory)
            self.tokenizer.save_pretrained(directory)
        except Exception as error:  # safetensors and tokenizers raise their own types for a full disk
            raise InputError(f"{directory}: cannot be written ({error}); free some space") from error


def load_checkpoint(name: str) -> Checkpoint:
    """Load the fine-tuned model `name`, a hub name or a directory.

    Raises:
        InputError: It cannot be loaded, or has no trained answer head or no fast tokenizer.
    """
    checkpoint, missing_keys = _load_pretrained(name)
    if missing_keys:
        raise InputError(
            f"{name}: has no trained answer head (it lacks {min(missing_keys)}); "
            "give a checkpoint that was fine-tuned for extractive question answering"
        )
    return checkpoint


def load_encoder(name: str, revision: str | None = None, seed: int = 0) -> Checkpoint:
    """Load the encoder `name` at `revision`. If it has no answer head, `seed` initializes a new one."""
    set_seed(seed)
    return _load_pretrained(name, revision, num_labels=2)[0]


def _load_pretrained(
    name: str, revision: str | None = None, **config_overrides: Any
) -> tuple[Checkpoint, set[str]]:
    configure_allocator()
    options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
    with wrap_load_errors(name):
        model, loading_info = AutoModelForQuestionAnswering.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, **options, **config_overrides
        )
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
        directory = Path(
            str(cached_file(name, "config.json", revision=revision, local_files_only=True))
        ).parent
    if not isinstance(tokenizer, TokenizersBackend) or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(f"{name}: has no fast tokenizer; save the model's tokenizer.json beside its weights")
    commit = "local" if Path(name).is_dir() else directory.name
    missing_keys = set(loading_info["missing_keys"])
    return Checkpoint(model, tokenizer, commit, has_trained_head=not missing_keys), missing_keys
