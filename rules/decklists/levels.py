"""A line that asks for several levels of one character: "3/3/2 Shylily", or "3x Shylily 8/9/10"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.engine.cards import Card
from rules.decklists.counts import USUAL_COPIES

_NUMBER = r"(?:(?:pl|lvl?|levels?) ?)?\d{1,2}"
_SERIES = re.compile(
    rf"(?<![\w/#-])[(\[]?x?{_NUMBER}(?:(?: ?[/+&] ?|[-–]|,? and |, ?){_NUMBER})+"
    r"(?:[x×](?!\w))?[)\]]?(?![\w/-])",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:(?:of )?each(?: of)?|line)\b", re.IGNORECASE)
_SMALLEST_SET = 20
"""So "22/60" is a collector's number."""


@dataclass(frozen=True, slots=True)
class Series:
    """Numbers in a row, which are counts or levels."""

    text: str
    leads: bool

    @property
    def numbers(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"\d+", self.text)]

    @property
    def is_marked(self) -> bool:
        return "l" in self.text.lower()

    def as_levels(self) -> list[int]:
        """ "8-10" takes in 9."""
        first, *rest = self.numbers
        is_range = len(rest) == 1 and first < rest[0] and re.search("[-–]", self.text)
        return list(range(first, rest[0] + 1)) if is_range else self.numbers


def take_series(text: str) -> tuple[list[Series], str]:
    """The series in a line, and the rest of it."""
    found = [Series(match[0], match.start() == 0) for match in _SERIES.finditer(text)]
    if any(max(series.numbers) >= _SMALLEST_SET for series in found):
        return [], text
    return found, _FILLER.sub("", _SERIES.sub("", text)).strip(" \t,;:|-–")


def spread(
    series: list[Series], count: str | None, cards: Mapping[int, Card]
) -> list[tuple[str, Card]] | None:
    """A count for each card, of `cards` by level. None if the numbers do not fit them, or fit in two ways."""
    *others, last = sorted(series, key=lambda each: each.is_marked)
    if len(others) + bool(count) > 1:
        return None
    levels = last.as_levels()
    are_levels = len(levels) == len(set(levels) & set(cards))
    if others:
        counts = list(map(str, others[0].numbers))
    elif count or last.is_marked or (not last.leads and max(levels) > USUAL_COPIES):
        counts = [count or "1"] * len(levels)
    elif last.leads or not are_levels or levels != sorted(levels):
        counts, levels, are_levels = list(map(str, last.numbers)), sorted(cards), True
    else:
        return None
    if not are_levels or len(counts) != len(levels):
        return None
    return [(each, cards[level]) for each, level in zip(counts, levels, strict=True) if each != "0"] or None
