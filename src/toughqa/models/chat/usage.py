"""Counts an endpoint's answered requests, their tokens and their latency."""

import json
from contextlib import suppress
from statistics import median


class Usage:
    """Threads may share it, since each only appends."""

    def __init__(self) -> None:
        self._latencies: list[float] = []
        self._token_counts: list[tuple[int, int]] = []

    def record_response(self, body: bytes, seconds: float) -> None:
        """Count the completion `body`, which took `seconds`. Not every server reports tokens."""
        self._latencies.append(seconds)
        with suppress(LookupError, TypeError, ValueError):
            usage = json.loads(body)["usage"]
            self._token_counts.append((int(usage["prompt_tokens"]), int(usage["completion_tokens"])))

    def __str__(self) -> str:
        parts = [f"{len(self._latencies):,} requests"]
        if self._token_counts:
            prompt_count, reply_count = map(sum, zip(*self._token_counts, strict=True))
            parts.append(f"{prompt_count:,} prompt and {reply_count:,} reply tokens")
        if self._latencies:
            parts.append(f"a median latency of {median(self._latencies):.2f} s")
        return ", ".join(parts)
