"""Makes any Python string encodable."""


def replace_surrogates(text: str) -> str:
    """Return `text` with `?` for each lone surrogate, which JSON can hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
