"""The strings that a set's author writes: names, prose and ids."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import Annotated

from pydantic import StringConstraints

from rules.core.effects.by_hand import PrintedText
from rules.core.text.fields import LONGEST_NAME, bounded, printable
from rules.core.text.wording import nearest

LONGEST_ID = 40

_LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,6})([^0-9]*)")


_UNPRINTABLE = "this holds a control or private-use character ({})"

Name = Annotated[str, bounded(LONGEST_NAME), printable(_UNPRINTABLE)]
Sentence = Annotated[str, bounded(200), printable(_UNPRINTABLE)]
Prose = Annotated[PrintedText, printable(_UNPRINTABLE, allowed="\n")]
Element = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=20),
    printable(_UNPRINTABLE),
]


def folded(text: str) -> str:
    """Equal for two ways to write one name or id, such as RS-001 and rs1."""
    return re.sub(r"[\W_]+|(?<![0-9])0+(?=[0-9])", "", unicodedata.normalize("NFKC", text).casefold()) or text


def near_miss(written: str, known: Iterable[str]) -> str:
    """The known word that this one is most likely a typo of, if any."""
    by_fold = {folded(word): word for word in known}
    return by_fold.get(nearest(folded(written[:80]), by_fold, 0.75), "")


def _slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_-]+", "-", plain).strip("-_") or f"X{zlib.crc32(text.encode()) % 4096:03X}"


def code_for(set_name: str, taken: str) -> str:
    """A prefix for ids: the name's initials, or else its first letters."""
    words = re.findall(r"[A-Z][A-Z0-9]*|[0-9]+", _slug(set_name).upper())
    initials = "".join(word if word.isdigit() else word[0] for word in words)
    code = initials if len(initials) > 1 and initials != taken else "".join(words)[:3]
    return (code if code[0].isalpha() and code != taken else f"S{code}")[:8]


def card_id(code: str, written: str) -> str:
    """The id as written if it is safe and has a prefix, and otherwise as near to that as can be."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", written):
        return written
    bare = _slug(re.sub(r"(?<=[0-9])\s*/\s*[0-9]+$", "", written))
    if bare[0].isalpha():
        return bare
    return f"{code}-{int(bare):03}" if bare.isdigit() else f"{code}-{bare}"


def number_in(card: str) -> tuple[str, int]:
    """An id's series and its number in it, which is 0 if it has none."""
    found = _LAST_NUMBER.fullmatch(card)
    return (found[1], int(found[2])) if found else (card, 0)


def id_after(card: str, places: int) -> str:
    """The id so many numbers on, or nothing if this one has no number."""
    found = _LAST_NUMBER.fullmatch(card)
    return f"{found[1]}{int(found[2]) + places:0{len(found[2])}}{found[3]}" if found else ""
