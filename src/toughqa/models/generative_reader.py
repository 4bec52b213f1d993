"""A local sequence-to-sequence or causal language model as a reader."""

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from toughqa.example import Example
from toughqa.models.cache import ResultCache, SaveResults
from toughqa.models.checkpoint_files import fingerprint_checkpoint_files
from toughqa.models.prompt import PromptTemplate, parse_reply
from toughqa.models.reader import Prediction, create_text_reader_card
from toughqa.models.reasoning import remove_reasoning
from toughqa.utils.cache import CacheStore
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code, fingerprint_libraries

if TYPE_CHECKING:
    from toughqa.models.text_generator import TextGenerator

log = logging.getLogger(__name__)

DEFAULT_MAX_NEW_TOKENS = 64


class GenerativeReader:
    """The model at `location` is loaded only if a reply is missing from the cache. `source` names it."""

    def __init__(
        self, location: str, source: str, prompt: PromptTemplate, abstain: bool, yes_no: bool, max_tokens: int
    ) -> None:
        self._location, self._prompt, self._max_tokens = location, prompt, max_tokens
        fingerprint = fingerprint_checkpoint_files(location)
        runtime = f"this machine in float32, with greedy decoding of up to {max_tokens} tokens"
        self.card = create_text_reader_card(
            source, abstain, yes_no, runtime, fingerprint=fingerprint, prompt=str(prompt)
        )
        self._settings = compute_fingerprint(
            fingerprint,
            max_tokens,
            fingerprint_code("models/text_generator.py", "models/greedy_decoding.py"),
            fingerprint_libraries("torch", "transformers", "tokenizers"),
        )
        self._cache = ResultCache(CacheStore("generations"))

    def answer_questions(self, examples: Sequence[Example]) -> list[Prediction]:
        prompts = list(map(self._prompt.format_prompt, examples))
        keys = [compute_fingerprint(self._settings, prompt) for prompt in prompts]
        replies = self._cache.get_or_compute(keys, prompts, self._generate)
        answers = [reply and remove_reasoning(reply) for reply in replies]
        if truncated_count := answers.count(None) - replies.count(None):
            log.warning(
                "%s: %d replies end inside their reasoning, and count as missing; raise --max-tokens",
                *(self.card.source, truncated_count),
            )
        return list(map(parse_reply, examples, answers, strict=True))

    @cached_property
    def _generator(self) -> TextGenerator:
        from toughqa.models.text_generator import TextGenerator  # loads torch, which takes seconds

        return TextGenerator(self._location, self._max_tokens)

    def _generate(self, prompts: dict[str, str], save_results: SaveResults) -> None:
        keys, reply_count = list(prompts), 0
        for replies in self._generator.generate_replies(list(prompts.values())):
            save_results({keys[index]: reply for index, reply in replies.items()})
            reply_count += len(replies)
        if missing_count := len(prompts) - reply_count:
            log.warning(
                "%s: %d prompts are too long for it, and get no reply", self.card.source, missing_count
            )
