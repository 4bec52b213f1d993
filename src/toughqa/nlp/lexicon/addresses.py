"""Detection of modified URLs and email addresses: an edit may delete an address but not modify it."""

import re
from functools import lru_cache

ADDRESS_PATTERN = (
    r"(?<![\w.+@-])(?:"
    r"(?:[A-Za-z]{2,8}://|[Ww]{3}\.)[!-~]*[A-Za-z0-9/#=_~-]"
    r"|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|(?:[A-Za-z0-9-]{1,63}\.){1,5}(?:com|org|net|edu|gov|io|co\.uk)\b(?:/(?:[!-~]*[A-Za-z0-9/#=_~-])?)?"
    r")"
)
_ADDRESS_REGEX = re.compile(ADDRESS_PATTERN)
_AFFIX_LENGTH = 6


def has_modified_address(original: str, edited: str) -> bool:
    """Return whether `edited` contains a modified copy or a fragment of an address in `original`."""
    original_words, addresses = _extract_words_and_addresses(original)
    new_text = " ".join(set(edited.split()) - original_words) if addresses else ""
    if set(_ADDRESS_REGEX.findall(new_text)) - addresses:
        return True
    # An edit inside an address leaves its prefix or suffix among the new words.
    remainder = _ADDRESS_REGEX.sub(" ", new_text).casefold()
    affixes = (
        affix for address in addresses for affix in (address[:_AFFIX_LENGTH], address[-_AFFIX_LENGTH:])
    )
    return any(affix.casefold() in remainder for affix in affixes)


@lru_cache(maxsize=1)  # all rows of one source example are checked consecutively
def _extract_words_and_addresses(text: str) -> tuple[set[str], set[str]]:
    """Return the whitespace-separated words of `text`, and its URLs and email addresses."""
    words = set(text.split())
    return words, set(
        _ADDRESS_REGEX.findall(" ".join(word for word in words if "." in word[:-1] or "://" in word))
    )
