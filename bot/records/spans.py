"""Lengths of time as people type and read them."""

import re

from bot.errors import UserError
from bot.records.clock import DAY, HOUR, MINUTE
from rules.core.text.wording import counted

LONGEST = 365 * DAY

_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_PART = re.compile(
    r"(\d{1,6}(?:[.,]\d+)?) ?(w(?:ee)?k?s?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?)[ ,]*"
)


def parse_span(written: str) -> float:
    text = " ".join(written.casefold().split())
    if not text or _PART.sub("", text):
        raise UserError(f"“{written[:30]}” is not a length of time. Write one like 50m, 2h, 3d or 1w.")
    seconds = sum(float(amount.replace(",", ".")) * _UNITS[unit[0]] for amount, unit in _PART.findall(text))
    if not MINUTE <= seconds <= LONGEST:
        raise UserError("A length of time is from a minute to a year.")
    return seconds


def span_words(seconds: float) -> str:
    parts, left = [], round(seconds / MINUTE) * MINUTE
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        count, left = divmod(left, size)
        parts += [counted(count, unit)] * bool(count)
    return " ".join(parts)
