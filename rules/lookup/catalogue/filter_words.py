"""The words and signs of a card filter, such as "weapon cost under 2 not melee"."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.core.text.wording import shortened
from rules.lookup.catalogue.folding import fold

T = TypeVar("T")

_TOKEN = re.compile(
    r"""
    "[^"]*"? | ~[^\s()|]+             # words to find as they are
    | [<>!]= | =[<>] | [<>=()|]
    | \d+[-.]\d+ | \d+[+-](?![^\s)])     # 1-3, and 2+
    | (?<![^\s(=<>])[+-]\d+ | \d+
    | (?<![^\s(])[-!](?=\S)           # not
    | [^\W\d_]+(?:-[^\W\d_]+)*
    | [^\x00-\x7f\s]+
    """,
    re.VERBOSE,
)
_SIGNS = str.maketrans({"“": '"', "”": '"', "„": '"', "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_LONGEST_NAME = 6
"""In tokens."""


def _meanings(table: Mapping[T, str]) -> dict[str, T]:
    return {saying.replace(" ", ""): meaning for meaning, each in table.items() for saying in each.split(",")}


COMPARISONS = _meanings(
    {
        "<": "<, under, below, less than, fewer than, lower than",
        "<=": "<=, =<, at most, up to, max",
        ">": ">, over, above, more than, greater than, higher than",
        ">=": ">=, =>, at least, min",
        "=": "=, = =, is, exactly",
        "!=": "!=, not, is not",
    }
)
BOUNDS = _meanings(
    {">=": "or more, or higher, or above, and up, plus", "<=": "or less, or fewer, or lower, or below"}
)
NOT = _meanings({"not": "not, -, !"})
LOOSELY_NOT = NOT | _meanings({"not": "no, non, without, except"})
"""Cards use these words too, so they are left alone in a search of the text."""
OR = _meanings({"or": "or, |"})
AND = _meanings({"and": "and, with, but"})
SORT = _meanings({"sort": "sort, sort by, sorted by, order by, sort ="})
DESCENDING = _meanings(
    {
        True: "-, desc, descending, high, highest, highest first, most",
        False: "asc, ascending, low, lowest, lowest first, least",
    }
)
OTHER_NAMES = {
    "level": ("lv", "lvl"),
    "pl": ("level", "lv", "lvl", "power"),
    "pwr": ("power",),
    "hp": ("health",),
    "extracost": ("extra",),
    "totalcost": ("total", "fullcost"),
    "plbonus": ("bonus",),
    "strongagainst": ("strong", "beats"),
    "element": ("character",),
    "keyword": ("tag",),
    "mastery": ("icon",),
}
"""What else a stat or a facet may be called, if a game has it."""


class FilterError(ValueError):
    def __init__(self, message: str, understood: int) -> None:
        super().__init__(message)
        self.understood = understood
        """How many tokens made sense, so that the game that got furthest can explain."""


class Tokens:
    def __init__(self, text: str) -> None:
        signs = re.sub(r":(?=\s*[<>=!])", " ", fold(text.translate(_SIGNS)))
        self._tokens = _TOKEN.findall(re.sub(r"\bnon-", "not ", signs).replace(":", "="))
        self.at = 0

    @property
    def next(self) -> str:
        """Empty at the end."""
        return "".join(self._tokens[self.at : self.at + 1])

    def take(self) -> str:
        token = self.next
        self.at += 1
        return token

    def take_from(self, table: Mapping[str, T], spelt: Callable[[str], str] = str) -> T | None:
        """The meaning of the longest run of tokens that the table has, without its spaces."""
        for end in range(min(self.at + _LONGEST_NAME, len(self._tokens)), self.at, -1):
            if (saying := spelt("".join(self._tokens[self.at : end]))) in table:
                self.at = end
                return table[saying]
        return None

    def since(self, start: int) -> str:
        return f"“{shortened(' '.join(self._tokens[start : self.at]))}”"

    def error(self, message: str) -> FilterError:
        return FilterError(message, self.at)
