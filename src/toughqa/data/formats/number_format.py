"""Formats a number as Excel displays it, which is what the user entered: 007, 1,000, 2.50, 15% or -$5."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(
    r"""\[\$(?P<currency>[^\]-]*)[^\]]*\] | "(?P<quoted>[^"]*)" | \\(?P<escaped>.)
      | (?P<unsupported>\[[<>=] | [Ee][+-] | /)
      | \[[^\]]*\] | [_*].                                  # a color, or padding
      | (?P<digits>(?i:general) | @ | (?:[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+),*)
      | (?P<plain>.)""",
    re.VERBOSE,
)


def format_number(value: float, number_format: str) -> str | None:
    """Apply an Excel number format.

    Args:
        value: The cell's numeric value.
        number_format: The cell's format code.

    Returns:
        The displayed text, or `None` for fractions, exponents, conditions or several digit groups.
    """
    sections: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(number_format):
        sections.append([]) if token["plain"] == ";" else sections[-1].append(token)
    index = 1 if value < 0 else 2 if value == 0 else 0
    tokens = sections[index] if index < len(sections) else sections[0]
    if any(token["unsupported"] for token in tokens) or sum(bool(token["digits"]) for token in tokens) > 1:
        return None
    number = Decimal(f"{abs(value):.15g}") * 100 ** sum(token["plain"] == "%" for token in tokens)
    rendered_tokens = (
        _format_digits(number, token["digits"]) if token["digits"] else "".join(filter(None, token.groups()))
        for token in tokens
    )
    return ("-" if value < 0 and len(sections) == 1 else "") + "".join(rendered_tokens).strip()


def _format_digits(number: Decimal, pattern: str) -> str:
    if pattern.casefold() in ("general", "@"):
        return f"{number:f}"
    unscaled = pattern.rstrip(",")  # each trailing comma divides by 1,000
    whole_pattern, point, decimal_pattern = unscaled.partition(".")
    number = number.scaleb(-3 * (len(pattern) - len(unscaled)))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimal_pattern)), ROUND_HALF_UP, Context(prec=400))
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(whole_pattern.count("0"))
    if "," in whole_pattern:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    return whole + point + decimals.rstrip("0").ljust(decimal_pattern.rfind("0") + 1, "0")
