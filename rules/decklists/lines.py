"""Splits a list's text into numbered lines, and strips bullets, Markdown and comments."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rules.spreadsheets.cells import COLOURS, ERROR_VALUE

_BREAK = re.compile("\r{0,2}\n|[\r\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_SPACE = re.compile(r"[^\S\t]")
_FENCE = re.compile(
    r"^ *```(?:(?:te?xt|plain(?:text)?|[ct]sv|md|markdown|ya?ml|ini|css|fix|ansi|diff) *$)?|``` *$"
)
_RULE = re.compile(r"[-=_*~+|:,;.#\"\s—–─━═]*|\"?sep=.\"?")
# A minus sign that touches a number is no bullet, and "~~" strikes a line out.
_BULLETS = re.compile(r"(?:\[[ x]\]|(?![-−]\d)[^\w#/\"“(\[~]|_)*")
_ORDINAL = re.compile(r" *(\d{1,3})[.)] +")
_HASH = rf"(?<!#)(?!{ERROR_VALUE.pattern})#"
_COMMENT = re.compile(rf"(?<!:)//|{_HASH}(?!\d)")
_ANY_COMMENT = re.compile(rf"(?<!:)//|{_HASH}")
_CARD_NUMBER = re.compile(r"#(?:\d{3}\b|\d+(?: *[x×] *\d+)?$|\d+[,;\t])")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    count: str | None = None
    """What its count column holds, if it is a row of a table that has one."""


def split(text: str) -> list[Line]:
    text = COLOURS.sub("", text)
    texts = [_FENCE.sub("", _SPACE.sub(" ", line)) for line in _BREAK.split(_INVISIBLE.sub("", text))]
    return [Line(number, line) for number, line in enumerate(_unnumbered(_undashed(texts)), 1)]


def _undashed(texts: list[str]) -> list[str]:
    """One "-1 Pup" takes a card away, but a list of them has bullets."""
    counted = [text for text in texts if re.match(r" *-?\d", text)]
    if len(counted) > 1 and all(text.lstrip().startswith("-") for text in counted):
        return [text.lstrip().removeprefix("-") for text in texts]
    return texts


def _unnumbered(texts: list[str]) -> list[str]:
    """ "3. Pup" is the third line if the numbers run in order, and otherwise three copies."""
    matches = [_ORDINAL.match(text) for text in texts]
    ordinals = [0, *(int(match[1]) for match in matches if match)]
    if all(this in (1, last + 1) for last, this in pairwise(ordinals)):
        return [text[match.end() :] if match else text for text, match in zip(texts, matches, strict=True)]
    return texts


def without_markup(text: str) -> str:
    """Without bullets and Markdown's emphasis."""
    text = text.replace("**", "").replace("`", "")
    bullets = _BULLETS.match(text)
    return (text[bullets.end() if bullets else 0 :] or text).strip(" \t|_")


def uncommented(text: str, *, keep_numbers: bool = False) -> str:
    """Without its comment. "#22" may be a card's number, and is one if the line starts with it."""
    start = 1 if _CARD_NUMBER.match(text) else 0
    marker = _COMMENT if keep_numbers and (start or not text.startswith("#")) else _ANY_COMMENT
    comment = marker.search(text, start)
    return text[: comment.start() if comment else None].strip()


def is_blank(text: str) -> bool:
    """Whether it says nothing: it is empty, a comment, a rule across the page or an empty row."""
    return bool(_RULE.fullmatch(uncommented(without_markup(text))))
