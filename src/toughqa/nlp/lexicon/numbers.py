"""Patterns, parsing and formatting for numbers, years and dates."""

import re

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# "One" and "first" are excluded: they are rarely counts, and a substitute would break number agreement.
SMALL_NUMBER_WORDS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
VALUE_BY_NUMBER_WORD = dict(
    zip(SMALL_NUMBER_WORDS + TEENS + TENS, [*range(2, 20), *range(20, 100, 10)], strict=True)
)
UNITS = frozenset(
    {
        *("seconds", "minutes", "hours", "days", "weeks", "months", "years", "decades", "centuries"),
        *("inches", "feet", "yards", "miles", "metres", "meters", "kilometres", "kilometers", "km", "acres"),
        *("ounces", "pounds", "lbs", "grams", "kilograms", "tons", "tonnes", "gallons", "litres", "liters"),
        *("degrees", "dollars", "bucks", "cents", "euros", "times", "hectares", "volts", "watts"),
    }
)

DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,15})(?:\.[0-9]{1,9})?"
YEAR = r"(?:1[0-9]{3}|20[0-9]{2})"
LATEST_YEAR = 2025
_MONTH = f"(?:{'|'.join(MONTHS)})"
_DAY = r"(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?"
_SCALE = f"(?:{'|'.join(SCALES)})"
SPELLED_NUMBER = (
    f"(?i:(?:{'|'.join(TENS)})-(?:one|{'|'.join(SMALL_NUMBER_WORDS[:8])})|{'|'.join(VALUE_BY_NUMBER_WORD)})"
)

NUMERIC_PATTERN = re.compile(
    rf"""(?<![\w$£€\#])(?<![0-9][.,:])(?:
        (?P<date>
            {_DAY}\ (?:of\ )?{_MONTH}(?:,?\ {YEAR})?
          | {_MONTH}\ {_DAY}(?:,?\ {YEAR})?
          | {_MONTH}(?:,|\ of)?\ {YEAR}
          | (?!May){_MONTH} | (?<=[a-z]\ )May
          | {"|".join(WEEKDAYS)}
          | {YEAR}['’]?s
          | [0-9]{{1,2}}(?:st|nd|rd|th)[ -][Cc]entury)
      | (?P<year>[0-9]{{1,4}}\ (?:BCE?|AD|CE) | {YEAR}(?!%|\ {_SCALE}|\ percent))
      | (?P<number>[$£€]?(?:{DIGITS}|{SPELLED_NUMBER})(?:\ {_SCALE}){{0,2}}(?:%|\ per\ ?cent)?)
    )(?!\w|[.,:][0-9])""",
    re.VERBOSE,
)


def parse_number(number: str) -> float:
    """Return the value of `number`, a `NUMERIC_PATTERN` match: 2500000 for "$2.5 million"."""
    tokens = re.findall(rf"{DIGITS}|[a-z]+", number.lower())
    value = 0.0
    for token in tokens:
        if token[0].isdigit():
            value += float(token.replace(",", ""))
        else:
            value = (value + {"one": 1, **VALUE_BY_NUMBER_WORD}.get(token, 0)) * SCALES.get(token, 1)
    return value


def format_ordinal(number: int) -> str:
    """Return `number` with its ordinal suffix: "22nd" for 22."""
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
