"""Text helpers that the report's sentences share."""

_MAX_LISTED_ITEMS = 4


def format_truncated_list(items: list[str]) -> str:
    """Join the first few of `items` with commas, and count the rest."""
    omitted_count = len(items) - _MAX_LISTED_ITEMS
    return ", ".join(items[:_MAX_LISTED_ITEMS]) + (f" and {omitted_count} more" if omitted_count > 0 else "")
