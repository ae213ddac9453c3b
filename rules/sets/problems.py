"""Why a set is refused."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.text.wording import capitalised
from rules.spreadsheets.cells import legible

MOST_BYTES = 2 * 1024 * 1024
MOST_CARDS = 2000

TOO_LARGE = f"That file is over {MOST_BYTES // 1024**2} MB, which is the limit for a set."
_LONGEST_CARD, _LONGEST_FIELD, _LONGEST_TEXT = 40, 60, 400


class BadSetError(Exception):
    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class Problem(NamedTuple):
    number: int
    """Of the row or the line, or 0 if it is about the whole file."""
    card: str
    field: str
    text: str


def refusal(problems: Iterable[Problem], unit: str, clues: Iterable[str] = ()) -> BadSetError:
    """`unit` is "row" or "line". `clues` follow the last problem, so that they are not counted as more."""
    ordered = sorted(problems, key=lambda problem: problem.number)
    *earlier, last = dict.fromkeys(_sentence(problem, unit) for problem in ordered)
    return BadSetError(*earlier, "\n".join([last, *clues]))


def _sentence(problem: Problem, unit: str) -> str:
    place = f"{unit} {problem.number}" if problem.number else ""
    if card := _clipped(problem.card, _LONGEST_CARD):
        place = f"{place} ({card})" if place else card
    place = ", ".join(filter(None, (place, _clipped(problem.field, _LONGEST_FIELD))))
    text = _clipped(problem.text, _LONGEST_TEXT)
    return capitalised(f"{place}: {text}" if place else text) + ("" if text.endswith((".", "?")) else ".")


def _clipped(text: str, longest: int) -> str:
    line = " ".join(legible(text).split())
    return line if len(line) <= longest else f"{line[: longest // 2]}…{line[-longest // 2 + 1 :]}"
