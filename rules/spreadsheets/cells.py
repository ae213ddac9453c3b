"""A cell's text and numbers, without what a spreadsheet adds to them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.text.wording import shortened

ERROR_VALUE = re.compile(
    r"#[¡¿]?(?:DIV/0|REF|VALUE|NUM|NULL|ERROR|SPILL|CALC|BEZUG|WERT|ZAHL|VALEUR|VALOR|VALORE|RIF)!"
    r"|#[¡¿]?(?:NAME|NOM|NOME|NOMBRE)\?|#N/[AD]\b|#NV\b|Err:5\d\d|(?<![^,;\t])#{3,}(?![^,;\t])"
)
"""What a spreadsheet saves for a formula that failed, or for a number too wide for its column."""

EXPONENT = re.compile(r"\d(?:\.\d+)?[eE]\+\d\d?")
_WHOLE = re.compile(r"'?(\d+)(?:[.,]0+)?")
_THOUSANDS = re.compile(r"'?[1-9]\d{0,2}[.,]000")
_LONGEST_NUMBER = 15

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
COLOURS = re.compile("\x1b\\[[\\d;]*m")
_SPACES = re.compile("[\t\xa0\u2007\u202f]")
# Controls, marks of direction, invisible spaces, surrogates, tags and private use. Emoji need their joiner.
_UNSEEN = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\uf8ff"
    "\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f\U000f0000-\U0010ffff]"
)


class BadCell(NamedTuple):
    """A cell whose value cannot be read."""

    why: str


class Record(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: Sequence[str | BadCell]


def legible(text: str) -> str:
    """Trimmed, and without the characters that hide or reorder text. Line breaks stay."""
    seen = _UNSEEN.sub("", _SPACES.sub(" ", _BREAKS.sub("\n", COLOURS.sub("", text))))
    return unicodedata.normalize("NFC", seen).strip()


def tidy(cell: str) -> str:
    """On one line. A spreadsheet may save 3 as 3.0, 3,00 or 3E+00."""
    if EXPONENT.fullmatch(cell := " ".join(cell.split())):
        cell = str(float(cell))
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else cell


def whole_number(cell: str) -> str | BadCell:
    """In plain digits."""
    text = unicodedata.normalize("NFKC", cell).lstrip("'")
    sign = "-" if text.startswith(("-", "−", "–")) else ""
    unsigned = text[1:].lstrip() if sign or text.startswith("+") else text
    digits = tidy(unsigned)
    if _THOUSANDS.fullmatch(unsigned):
        return BadCell(f"{quoted(cell)} could be {digits} or {digits}000; write it in plain digits")
    if not digits.isdecimal():
        return BadCell(f"{quoted(cell)} is not a whole number")
    if len(digits) > _LONGEST_NUMBER:
        return BadCell(f"{quoted(cell)} is too large")
    return str(int(sign + digits))


def quoted(text: str) -> str:
    return repr(shortened(" ".join(text.split())))
