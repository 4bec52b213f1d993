"""A model input as word embeddings, for the gradient-based methods."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from toughqa.example import Example
from toughqa.explain.words import TextField, Word, split_words
from toughqa.utils.errors import InputError

LogitsFunction = Callable[[Tensor], Tensor]

_NEIGHBOR_CANDIDATE_COUNT = 200


@dataclass(frozen=True)
class EmbeddedInput:
    """One input's word embeddings, with the model as a differentiable function of them.

    Attributes:
        compute_logits: Maps (batch, tokens, width) to (batch, heads, classes). A span model has two heads.
        embeddings: The input's embeddings, of shape (tokens, width).
        baseline: `embeddings` with the padding token's embedding at each index in `word_by_token`.
        target_classes: The predicted class of each head.
        word_by_token: The word at each token index, without special tokens.
    """

    compute_logits: LogitsFunction
    embeddings: Tensor
    baseline: Tensor
    target_classes: Sequence[int]
    word_by_token: Mapping[int, Word]

    def sum_by_word(self, token_weights: Tensor) -> dict[Word, float]:
        """Return the sum of `token_weights` over each word's tokens."""
        weights = dict.fromkeys(self.word_by_token.values(), 0.0)
        for token_index, word in self.word_by_token.items():
            weights[word] += float(token_weights[token_index])
        return weights


class FrozenTransformer:
    """A transformer and its tokenizer. Its parameters are frozen, so only the input gets gradients."""

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self.model, self.tokenizer = model.eval().requires_grad_(False), tokenizer

    def embed_inputs(
        self,
        inputs: Mapping[str, Tensor],
        head_names: Sequence[str],
        target_classes: Sequence[int],
        word_by_token: Mapping[int, Word],
    ) -> EmbeddedInput:
        """Look up the word embeddings of one tokenized input.

        Args:
            inputs: The model's keyword arguments, as a batch of size 1.
            head_names: The keys of the logits in the model's output.
            target_classes: The predicted class of each head.
            word_by_token: The word at each token index.

        Returns:
            The embeddings, with the function that maps them to logits.

        Raises:
            InputError: If the model is an encoder-decoder.
        """
        if self.model.config.is_encoder_decoder:  # the decoder embeds the text a second time
            raise self._create_unsupported_error()
        embedding_layer, token_ids = self.model.get_input_embeddings(), inputs["input_ids"][0]
        baseline_ids = token_ids.clone()
        baseline_ids[list(word_by_token)] = self.tokenizer.pad_token_id or 0

        def compute_logits(embeddings: Tensor) -> Tensor:
            call_count = 0

            # The model still gets the token ids, from which some derive positions or global attention.
            def override_embeddings(_module: object, _inputs: object, layer_output: Tensor) -> Tensor:
                nonlocal call_count
                call_count += 1
                if self.model.config.model_type == "xlnet":  # its shape is (tokens, batch, width)
                    return embeddings.transpose(0, 1)
                padding = layer_output[:, len(token_ids) :]  # Longformer pads its input
                return torch.cat([embeddings, padding], dim=1)

            batch = {name: values.repeat(len(embeddings), 1) for name, values in inputs.items()}
            # The fused attention kernels have no second derivative.
            with embedding_layer.register_forward_hook(override_embeddings), sdpa_kernel(SDPBackend.MATH):
                output = self.model(**batch)
            if call_count != 1:
                raise self._create_unsupported_error()
            return torch.stack([output[name] for name in head_names], dim=1)

        return EmbeddedInput(
            compute_logits,
            embedding_layer(token_ids),
            embedding_layer(baseline_ids),
            target_classes,
            word_by_token,
        )

    def find_nearest_word(self, word: str) -> str | None:
        """Return the single-token word nearest to `word` by cosine, except its case variants, or `None`."""
        if not (token_ids := self.tokenizer(f" {word}", add_special_tokens=False).input_ids):
            return None
        similarities = self._unit_embeddings @ self._unit_embeddings[token_ids].mean(0)
        for token_id in similarities.topk(_NEIGHBOR_CANDIDATE_COUNT).indices.tolist():
            candidate = str(self.tokenizer.decode([token_id])).strip()
            is_whole_word = self.tokenizer(f" {candidate}", add_special_tokens=False).input_ids == [token_id]
            if is_whole_word and candidate.isalnum() and candidate.lower() != word.lower():
                return candidate
        return None

    def _create_unsupported_error(self) -> InputError:
        return InputError(
            f"{type(self.model).__name__}: gradients and fisher do not support this architecture; "
            "use lime, swap, reduce or artifacts"
        )

    @cached_property
    def _unit_embeddings(self) -> Tensor:
        return torch.nn.functional.normalize(self.model.get_input_embeddings().weight, dim=1)


def map_tokens_to_words(
    example: Example, field: TextField, first_token_index: int, offsets: Iterable[Sequence[int]]
) -> dict[int, Word]:
    """Map each token to the word that contains its last character.

    Args:
        example: The tokenized example.
        field: The field of `example` that `offsets` refer to.
        first_token_index: The index in the model input of the first token in `offsets`.
        offsets: Each token's start and end character offsets.

    Returns:
        The word at each token index, without special tokens.
    """
    words = split_words(example, field)
    word_ends = [word.end for word in words]
    word_indices = {
        token_index: bisect_left(word_ends, end)
        for token_index, (_, end) in enumerate(offsets, first_token_index)
        if end
    }
    return {token_index: words[index] for token_index, index in word_indices.items() if index < len(words)}
