"""The bounds on what a set file may write, and plain words for what breaks them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, StringConstraints

from rules.core.flaws import Flaw
from rules.core.wording import did_you_mean

LONGEST_NAME = 40


def _visible(text: str) -> str:
    """Events stand in for the players with private-use characters, so a card must not hold any."""
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp"):
            raise ValueError(f"remove the control or private-use character U+{ord(character):04X}")
    return text


def visible_lines(text: str) -> str:
    _visible(text.replace("\n", ""))
    return text


def _bounded(longest: int, shortest: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


_WORD = r"^[a-z0-9][a-z0-9-]{0,15}$"
_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$"

Id = Annotated[str, StringConstraints(pattern=_ID)]
Word = Annotated[str, StringConstraints(pattern=_WORD)]
Name = Annotated[str, _bounded(LONGEST_NAME), AfterValidator(_visible)]
OptionalName = Annotated[str, _bounded(LONGEST_NAME, 0), AfterValidator(_visible)]
Notice = Annotated[str, _bounded(200), AfterValidator(_visible)]
Paragraphs = Annotated[str, _bounded(1200, 0), AfterValidator(visible_lines)]

_PLAINLY = {
    "Field required": "this is missing",
    f"String should match pattern '{_ID}'": "an id is up to 40 letters, digits, - and _, such as P001-Sword",
    f"String should match pattern '{_WORD}'": "write one word of up to 16 small letters, digits and hyphens",
    "String should have at least 1 character": "this cannot be empty",
    "Input should be a valid tuple": "this must be a list",
    "Input should be a valid string": "this must be text",
}
_REWORDINGS = (
    (r"Input should be a valid integer.*", "this must be a whole number"),
    (r"Input should be a valid boolean.*", "this must be true or false"),
    (r"Input should be a valid dictionary.*", "this must be a table"),
    (r"Input should be greater than or equal to", "this must be at least"),
    (r"Input should be less than or equal to", "this must be at most"),
    (r"\w+ should have (at \w+ \d+ \w+).*", r"this must have \1"),
    (r"Input should", "this must"),
)


def plainly(flaw: Flaw, data: Mapping[str, Any]) -> Flaw:
    """One of pydantic's complaints in our words, with a guess at a misspelt value."""
    text = _PLAINLY.get(flaw.text, flaw.text)
    if text.startswith("Input should be '"):
        text += did_you_mean(_written_at(flaw, data).lower(), re.findall(r"'(\w+)'", text))
    for pattern, words in _REWORDINGS:
        text = re.sub(f"^{pattern}", words, text)
    return flaw._replace(text=text)


def _written_at(flaw: Flaw, data: Any) -> str:
    """The value, or the key if that is what was misspelt."""
    for part in flaw.where:
        data = data[part]
    return data if isinstance(data, str) else str(flaw.where[-1])
