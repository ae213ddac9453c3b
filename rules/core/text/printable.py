"""The characters that a card may hold.

Events stand in for the players with private-use characters, so a card could otherwise speak in their names.
"""

import unicodedata

_UNPRINTABLE = ("Cc", "Cf", "Co", "Cs", "Zl", "Zp")
_EMOJI_JOINER = "\u200d"


def first_unprintable(text: str) -> str:
    """Its code point, as in U+0007, or nothing if there is none."""
    for character in "" if text.isprintable() else text:
        if character != _EMOJI_JOINER and unicodedata.category(character) in _UNPRINTABLE:
            return f"U+{ord(character):04X}"
    return ""
