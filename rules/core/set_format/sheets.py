"""How a game's cards are laid out in a spreadsheet, a row a card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.core.set_format.problems import Where

TEXT_HEADINGS = (
    *("ability", "abilities", "ability text", "ability / effect", "effect / ability", "description"),
    *("effect", "effects", "effect text", "card effect", "card text", "rules text", "printed text"),
)
"""What people call the column of a card's text."""
YES = ("yes", "y", "true", "x", "1", "✓")


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    meaning: str
    """For the template's notes and the guide."""
    aliases: tuple[str, ...] = ()
    """Other headings that people give it. Case, spaces and punctuation never matter."""
    required: bool = False
    """The heading must be there, whether or not every type of card fills it."""
    whole_number: bool = False


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: Mapping[str, str]
    """By column name, trimmed, and without the empty ones. A whole number is in plain digits."""


class Cell(NamedTuple):
    row: int
    column: str = ""


@dataclass(slots=True)
class Translation:
    """A sheet as the data of a set file."""

    data: dict[str, Any]
    sources: dict[Where, Cell] = field(default_factory=dict)
    """The cell of each part. A problem is reported at the longest path here that begins its own."""
    problems: list[tuple[Cell, str]] = field(default_factory=list)
    """What could not be translated at all."""


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: tuple[Column, ...]
    examples: tuple[Mapping[str, str], ...]
    """The template's rows, which make a valid set."""
    translate: Callable[[str, Sequence[Row]], Translation]
    """Takes the set's name and its rows."""
