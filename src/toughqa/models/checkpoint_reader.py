"""A Hugging Face checkpoint as a reader. The model is loaded only if an answer is missing from the cache."""

import logging
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from toughqa.example import Example
from toughqa.models.cache import ResultCache, SaveResults
from toughqa.models.checkpoint_files import fingerprint_checkpoint_files
from toughqa.models.extractive.policy import Policy
from toughqa.models.extractive.span import Span
from toughqa.models.reader import Prediction, ReaderCard
from toughqa.utils.cache import CacheStore
from toughqa.utils.hashing import compute_fingerprint, fingerprint_code, fingerprint_libraries

if TYPE_CHECKING:
    from toughqa.models.extractive.inference import SpanFinder

log = logging.getLogger(__name__)

_CPU_CHUNK_LENGTH, _GPU_CHUNK_LENGTH = 400_000, 6_400_000  # characters between two writes to the cache


@dataclass(frozen=True)
class _Metadata:
    """What only loading the checkpoint reveals. It is cached under a hash of the checkpoint's files."""

    fingerprint: str
    revision: str
    leaked: bool
    policy: dict[str, int | float | bool | None]
    window_size: int
    backend: str
    precision: str
    runtime: str


class CheckpointReader:
    """`abstain` overrides the recorded or detected policy. `source` is its name in reports."""

    def __init__(self, name: str, abstain: bool | None = None, source: str | None = None) -> None:
        self._name, self._abstain, self._source = name, abstain, source or name
        self._span_finder: SpanFinder | None = None
        self._code_fingerprint = compute_fingerprint(
            fingerprint_code("models"), fingerprint_libraries("torch", "transformers", "tokenizers")
        )
        self._span_cache, self._metadata_store = (
            ResultCache(CacheStore("predictions")),
            CacheStore("checkpoints"),
        )
        if stored := self._metadata_store.get_values([key := self._compute_metadata_key()]):
            self._metadata = _Metadata(*stored[key])
        else:
            self.load_model()
        if self._metadata.leaked:
            log.warning("%s was trained on test passages, so its scores are no measure of it", self._source)

    @property
    def policy(self) -> Policy:
        policy = Policy.from_json(self._metadata.policy)
        if self._abstain is None:
            return policy
        return replace(policy, abstain_threshold=(policy.abstain_threshold or 0.0) if self._abstain else None)

    @property
    def card(self) -> ReaderCard:
        metadata, kinds = self._metadata, tuple(sorted(self.policy.kinds))
        return ReaderCard(
            self._source,
            metadata.fingerprint,
            str(self.policy),
            kinds,
            metadata.revision,
            metadata.leaked,
            metadata.runtime,
        )

    def answer_questions(self, examples: Sequence[Example]) -> list[Prediction]:
        keys = self._compute_cache_keys(examples)
        if self._span_finder is None and not self._span_cache.has_results(keys):
            self.load_model()
            keys = self._compute_cache_keys(examples)  # the device may differ from the cached one
        policy, predictions = self.policy, []
        for example, row in zip(
            examples, self._span_cache.get_or_compute(keys, examples, self._compute_spans), strict=True
        ):
            text, start = policy.select_answer(example.context, span := Span(*row))
            predictions.append(Prediction(text, start, None if start is None else span.probability))
        return predictions

    def load_model(self) -> SpanFinder:
        """Load the checkpoint onto the device, once, and return what runs it.

        Raises:
            InputError: It cannot be loaded, or has no trained answer head.
        """
        if self._span_finder is not None:
            return self._span_finder

        from toughqa.models.extractive.checkpoint import load_checkpoint
        from toughqa.models.extractive.hardware import describe_hardware
        from toughqa.models.extractive.inference import SpanFinder
        from toughqa.models.extractive.probe import detect_policy

        checkpoint = load_checkpoint(self._name)
        fingerprint = checkpoint.compute_fingerprint()
        self._span_finder = finder = SpanFinder.from_checkpoint(checkpoint)
        precision = finder.backend_class.inference_precision
        self._metadata = _Metadata(
            fingerprint=fingerprint,
            revision=checkpoint.revision,
            leaked=checkpoint.leaked,
            policy=detect_policy(checkpoint, finder.find_spans).to_json(),
            window_size=finder.windower.size,
            backend=finder.backend_class.name,
            precision=precision,
            runtime=describe_hardware(finder.model.device, precision),
        )
        # The files may have changed since this reader was created.
        self._metadata_store.put_values({self._compute_metadata_key(): astuple(self._metadata)})
        log.info("%s runs on %s", self._source, self._metadata.runtime)
        return finder

    def _compute_metadata_key(self) -> str:
        return compute_fingerprint(fingerprint_checkpoint_files(self._name), self._code_fingerprint)

    def _compute_cache_keys(self, examples: Sequence[Example]) -> list[str]:
        metadata = self._metadata
        # 16-bit scores are exact only where this policy's answer depends on them.
        policy = None if metadata.precision == "float32" else self.policy.to_json()
        backend, window = (metadata.backend, metadata.precision), (metadata.window_size, self.policy.overlap)
        settings = compute_fingerprint(metadata.fingerprint, self._code_fingerprint, backend, window, policy)
        contexts = {example.context for example in examples}
        passage_keys = {context: compute_fingerprint(settings, context) for context in contexts}
        return [compute_fingerprint(passage_keys[example.context], example.question) for example in examples]

    def _compute_spans(self, examples: dict[str, Example], save_results: SaveResults) -> None:
        finder = self.load_model()
        queue = sorted(examples, key=lambda key: (len(examples[key].context), examples[key].context))
        chunk_length = _CPU_CHUNK_LENGTH if finder.model.device.type == "cpu" else _GPU_CHUNK_LENGTH
        ends = accumulate(len(examples[key].question) + len(examples[key].context) for key in queue)
        for _, chunk in groupby(zip(queue, ends, strict=True), lambda pair: pair[1] // chunk_length):
            keys = [key for key, _ in chunk]
            spans = finder.find_spans([examples[key] for key in keys], self.policy)
            save_results(dict(zip(keys, spans, strict=True)))
