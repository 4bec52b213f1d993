"""Language identification, because most generators require English input."""

from functools import lru_cache

from toughqa.example import Example

_MAX_SAMPLE_LENGTH = 500  # characters


def is_english(example: Example) -> bool:
    """Return whether both the question and the context of `example` are in English."""
    question_margin, context_margin = (
        _compute_non_english_margin(text[:_MAX_SAMPLE_LENGTH]) for text in (example.question, example.context)
    )
    # Names and quotations cause false positives in short texts, so one text alone needs a large margin.
    return not (question_margin > 40 or context_margin > 100 or (question_margin > 5 and context_margin > 10))


@lru_cache(maxsize=4096)
def _compute_non_english_margin(text: str) -> float:
    """Return the log-likelihood of the most probable language of `text`, minus that of English."""
    import py3langid  # cached suites do not need it

    log_likelihoods = dict(py3langid.rank(text))
    return float(max(log_likelihoods.values()) - log_likelihoods["en"])
