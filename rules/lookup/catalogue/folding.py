"""Text with its case, accents and punctuation set aside."""

import re
import unicodedata
from collections.abc import Iterable

Words = tuple[str, ...]

_SILENT = re.compile("['’‘ʼ`´\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_WORD = re.compile(r"0*(\d+)|([^\W\d_]+)")


def fold(text: str) -> str:
    # Twice, because an accent typed as an apostrophe decomposes to a space.
    return _SILENT.sub("", unicodedata.normalize("NFKD", _SILENT.sub("", text))).casefold()


def words(text: str) -> Words:
    """Runs of letters and of digits: "Tad & Limón PL08" is tad, and, limon, pl, 8."""
    return tuple(digits or letters for digits, letters in _WORD.findall(fold(text).replace("&", " and ")))


def joined(parts: Iterable[str]) -> str:
    """Spaces do not count, except between numbers: "Look-up" is "lookup", but "1 2" is not "12"."""
    return "".join(f"{part}." if part.isdecimal() else part for part in parts)


def key(text: str) -> str:
    """What two spellings of a name have in common. A name of symbols alone stands for itself."""
    return joined(words(text)) or text.strip()
