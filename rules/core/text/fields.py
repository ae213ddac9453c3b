"""Checks on the text that a set's author writes.

The log stands in for players' names with private-use characters, so a card that held one could fake a name.
"""

import unicodedata

from pydantic import AfterValidator, StringConstraints

_UNPRINTABLE = ("Cc", "Cf", "Co", "Cs", "Zl", "Zp")
_EMOJI_JOINER = "\u200d"
LONGEST_NAME = 40


def bounded(longest: int, shortest: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


def printable(message: str, allowed: str = "") -> AfterValidator:
    """Refuses text with an unprintable character, whose code point fills the {} in `message`."""

    def check(text: str) -> str:
        for character in "" if text.isprintable() else text:
            if character not in _EMOJI_JOINER + allowed and unicodedata.category(character) in _UNPRINTABLE:
                raise ValueError(message.format(f"U+{ord(character):04X}"))
        return text

    return AfterValidator(check)
