"""Recognizes an English reply that says that there is no answer."""

import re

_SOURCE = r"(?:(?!other )\w+ )?(?:passage|text|context|article|document|information)s?(?: provided| given)?"
_STATES = r"(?:say|state|mention|specif(?:y|ies)|answer|contain|provide|give|include)"
_STATED = r"(?:mentioned|stated|specified|provided|given|answered|determined)"
_PREAMBLE = (
    r"(?:i'm |i am )?sorry\W+(?:but )?|unfortunately\W+|based on the [\w ]{1,25}, |(?:the )?answer(?: is)?\W+"
)
_REFUSALS = (
    r"(?:(?:the|this) question is |(?:it|this) is )?unanswerable"
    r"(?: (?:based|from|given|in|with)\b|\s*(?:[^\w\s]|$))",
    rf"(?:unknown|no answer|n/a|i(?: am|'m) not sure|not {_STATED})(?: in the (?:{_SOURCE}|\w+))?\W*$",
    r"i(?: do not| don't| cannot| can't| could not| couldn't|(?: am|'m) (?:unable|not able) to) "
    r"(?:know|answer|find|tell|determine|say|have (?:any |enough |sufficient |that |the |this )information)",
    rf"(?:the|this|these) {_SOURCE} (?:do|does)(?: not|n't) {_STATES}",
    rf"(?:none of (?:the|these)|neither(?: of the)?|no) {_SOURCE} {_STATES}",
    r"there(?: is|'s) (?:no|not enough|insufficient) (?:\w+ )?(?:information|answer|mention)",
    r"(?:no|not enough|insufficient) information"
    rf"(?:\W*$| (?:is|was) (?:{_STATED}|available)| (?:about|on|in|to)\b)",
    r"(?:(?:it|this|that|the answer|(?:the|this) question) (?:is not|isn't|cannot be|can't be) "
    rf"(?:{_STATED}|in the))",
    r"(?:cannot|can't) be (?:answered|determined)",
    r"the (?:(?!(?:but|although|though|and|while) )[a-z']+ ){1,8}"
    rf"(?:is|are)(?: not|n't) {_STATED} in the {_SOURCE}\W*$",
)
_REFUSAL = re.compile(rf"(?i)\W*(?:{_PREAMBLE})?(?:{'|'.join(_REFUSALS)})")
_CONTRAST = re.compile(r"(?i)[,.;] (?:but|however)\b")


def is_refusal(reply: str) -> bool:
    """Return whether `reply` says that there is no answer, and does not go on to give one."""
    match = _REFUSAL.match(text := reply.replace("’", "'"))
    return bool(match and not _CONTRAST.search(text, match.end()))
