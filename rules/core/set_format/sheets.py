"""How a game's cards are laid out in a spreadsheet, a row a card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.core.engine.cards import Card
from rules.core.set_format.problems import Where

TEXT_HEADINGS = (
    *("ability", "abilities", "ability text", "ability / effect", "effect / ability", "description"),
    *("effect", "effects", "effect text", "card effect", "card text", "rules text", "printed text"),
)
"""What people call the column of a card's text."""
YES = ("yes", "y", "true", "x", "1", "✓")
NO = ("", "no", "n", "false", "0", "-", "–", "—", "none", "n/a")
KEEP = "keep by hand"
KEEP_MEANING = "Yes if its text is not to be read, so that its player carries it out."
KEEP_HEADINGS = ("by hand", "played by hand", "play by hand")
TYPE_MEANING = (
    "A row whose type is Keyword, Status, Counter or Card type defines that word, with its text. "
    "A card of any other type is for look-up only."
)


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
    often_a_number: bool = False
    """A spreadsheet may have saved its 3 as 3E+00."""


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
    advice: dict[Cell, str] = field(default_factory=dict)
    """A sentence to add, should a cell be refused."""

    def is_yes(self, row: Row, column: str) -> bool:
        written = row.cells.get(column, "").lower()
        if written not in (*YES, *NO):
            self.problems.append((Cell(row.number, column), "write yes or no"))
        return written in YES


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: tuple[Column, ...]
    examples: tuple[Mapping[str, str], ...]
    """The template's rows, which make a valid set."""
    translate: Callable[[str, Sequence[Row]], Translation]
    """Takes the set's name and its rows."""
    types: Mapping[str, tuple[str, ...]]
    """The game's types of card, each with the columns that hold its stats."""
    own_type_stats: tuple[str, ...]
    """The same for a type of the set's own."""
    is_own_type: Callable[[str], bool]
    """Whether a Type cell names one of this game's types, and could be no other game's."""

    def heading(self, name: str) -> str:
        """Each game has id, name, type, timing, text and keep by hand, in its own letter case."""
        return next(column.name for column in self.columns if column.name.lower() == name)


class CardText(NamedTuple):
    cells: Mapping[str, str]
    exact: bool = True
    """False if the card's rules were written as steps, and this is their generated text."""


@dataclass(frozen=True, slots=True)
class SheetRows:
    """The way back from a set's data to rows. A `kind` is a key of the data, such as "mascot"."""

    rule_keys: tuple[str, ...]
    """The keys of a card's table that its text gives."""
    added_to: Mapping[str, str]
    """The stats that its text can also give: each one's key, and its column."""
    rule_columns: tuple[str, ...]
    """The columns that make abilities, besides the timing and the text."""
    references: tuple[str, ...]
    """The columns that name another card."""
    places: Callable[[Mapping[str, Any]], dict[str, Where]]
    """Each card's table, by its id. A table that would be empty may be missing."""
    stats: Callable[[Mapping[str, Any], Where, Card], dict[str, str]]
    """A card's cells, without those that make abilities."""
    text: Callable[[Where, Mapping[str, Any], Card], CardText]
    """The other cells, for a table whose rules were not read from printed text."""
    by_hand: Callable[[str, Mapping[str, Any]], dict[str, Any]]
    """The keys that a row would give a table of this kind with this printed text. Raises `ValueError`."""
    make_playable: Callable[[dict[str, Any]], None] = lambda data: None
    """Gives by-hand abilities to any card that was left as text, though its type has rules."""
    counted_keys: tuple[str, ...] = ()
    """The keys of an entry that depend on how many rows it has."""
