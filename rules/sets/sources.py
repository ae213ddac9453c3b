"""Reads a file into a set's data, and maps each part of that back to its row or line."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol

from rules.core.effects.language import DEEPEST
from rules.core.game import AnyGame
from rules.core.set_format.problems import SetProblem, Where
from rules.core.set_format.sheets import Cell, Row, Sheet
from rules.sets.printed_text import entries, printed_tables, with_no_rules
from rules.sets.problems import MOST_CARDS, BadSetError, Problem
from rules.sets.toml_lines import Lines, line_deeper_than
from rules.spreadsheets import SpreadsheetError, read
from rules.spreadsheets.cells import legible
from rules.spreadsheets.files import text_of

_DEEPEST_DATA = 5 * DEEPEST
"""A step takes up to three levels of tables and lists."""
_NO_TEXT = "No card has any text, so they have only their stats. Abilities go in a column called Text."
_LARGEST = 10**9
_FENCE = re.compile(r"```(?:toml)? *")
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class Source(Protocol):
    unit: str
    data: dict[str, Any]
    to_read: set[Where]
    """The tables whose printed text is to be read."""
    untouched: Collection[Where]
    """The entries that are as they were stored. They pass if the release that stored them took them."""
    notes: Sequence[str]
    clues: Sequence[str]
    """The notes that may explain a refusal."""

    def problems(self, problems: Iterable[SetProblem]) -> list[Problem]:
        """These problems with their rows or lines, and those that were found while reading."""

    def names(self) -> set[str]:
        """The names of the file's cards, valid or not."""


class Spreadsheet:
    unit = "row"
    untouched: Collection[Where] = ()

    def __init__(self, sheet: Sheet, content: bytes, name: str) -> None:
        try:
            self._table = read(content, sheet.columns, MOST_CARDS)
        except SpreadsheetError as error:
            raise BadSetError(str(error)) from None
        self._rows = {row.number: _with_short_cells_on_one_line(row) for row in self._table.rows}
        if not self._rows:
            raise BadSetError("That sheet has no cards under its header.")
        self._translation = sheet.translate(name, list(self._rows.values()))
        self.data = self._translation.data
        self.to_read = set(printed_tables(self.data))
        has_text = any(_cell_named(row, "text") for row in self._rows.values())
        self.notes: Sequence[str] = [*self._table.notes, *([] if has_text else [_NO_TEXT])]
        self.clues: Sequence[str] = [*filter(None, [self._table.ignored_columns])]

    def problems(self, problems: Iterable[SetProblem]) -> list[Problem]:
        placed = [*self._table.problems, *self._translation.problems]
        placed += [(self._cell(problem.where), problem.text) for problem in problems]
        # What else is said of a cell follows from the first thing that was wrong with it.
        first: dict[tuple[Cell, str], Problem] = {}
        for cell, text in placed:
            row, column = self._rows.get(cell.row), cell.column and f"column {cell.column}"
            card = _cell_named(row, "name") or _cell_named(row, "id") if row else ""
            words = in_a_cell(text, self._translation.advice.get(cell, ""))
            first.setdefault((cell, "" if column else text), Problem(cell.row, card, column, words))
        return list(first.values())

    def names(self) -> set[str]:
        return {_cell_named(row, "name") for row in self._rows.values()}

    def _cell(self, where: Where) -> Cell:
        sources = self._translation.sources
        holders = (where[:length] for length in range(len(where), -1, -1))
        return next((sources[holder] for holder in holders if holder in sources), Cell(0))


def in_a_cell(problem: str, advice: str) -> str:
    words = problem.replace("this is missing", "this must be filled in")
    return f"{words}{'.' * (not words.endswith('?'))} {advice}" if advice else words


def _cell_named(row: Row, column: str) -> str:
    return next((cell for name, cell in row.cells.items() if name.lower() == column), "")


def _with_short_cells_on_one_line(row: Row) -> Row:
    cells = {
        name: cell if name.lower() == "text" else " ".join(cell.split()) for name, cell in row.cells.items()
    }
    # A full-width type would pass for one that has no rules.
    types = {
        name: unicodedata.normalize("NFKC", cell) for name, cell in cells.items() if name.lower() == "type"
    }
    return Row(row.number, cells | types)


class Toml:
    unit = "line"
    untouched: Collection[Where] = ()
    clues: Sequence[str] = ()
    notes: Sequence[str] = ()

    def __init__(self, content: bytes, name: str, fallback_name: str) -> None:
        # Text that is copied from a chat or a web page brings its fences and its no-break spaces.
        lines = re.split(r"\r\n|\r|\n", text_of(content).replace("\xa0", " "))
        self._text = "\n".join("" if _FENCE.fullmatch(line) else line for line in lines)
        self._value_problems: list[SetProblem] = []
        self.data: dict[str, Any] = self._plain(self._parsed(), ())
        if not self.data:
            raise BadSetError("That file is empty.")
        self.data["name"] = name or self.data.get("name", fallback_name)
        self.to_read: set[Where] = set()

    def with_text_to_read(self, game: AnyGame) -> "Toml":
        self.to_read = set(with_no_rules(game, self.data, self._value_problems))
        return self

    def problems(self, problems: Iterable[SetProblem]) -> list[Problem]:
        unusable = {problem.where for problem in self._value_problems}
        cards = entries(self.data)
        found = []
        for where, text in (
            *self._value_problems,
            *(problem for problem in problems if problem.where not in unusable),
        ):
            entry = cards.get(where[:2])
            card = str(entry.get("name") or entry.get("id") or where[0]) if entry is not None else ""
            keys = [part for part in (where if entry is None else where[2:]) if isinstance(part, str)]
            found.append(Problem(self._lines.of(where), card, ".".join(keys), text))
        return found

    def names(self) -> set[str]:
        return {str(entry.get("name", "")) for entry in entries(self.data).values()}

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._text)

    def _parsed(self) -> dict[str, Any]:
        if line := line_deeper_than(self._text, _DEEPEST_DATA):
            raise _too_deep(line)
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            why, line_number = (
                place.groups() if (place := _TOML_PLACE.match(str(error))) else (str(error), None)
            )
            start = f"Line {line_number}: this is" if line_number else "The end of the file is"
            raise BadSetError(f"{start} not valid TOML ({why[0].lower()}{why[1:200]}).") from None
        except ValueError:
            raise BadSetError(
                "That file has a number with thousands of digits, which is too large."
            ) from None

    def _plain(self, value: Any, where: Where) -> Any:
        """Only what JSON can hold, and only text that can be seen."""
        if len(where) > _DEEPEST_DATA:
            raise _too_deep(self._lines.of(where))
        if isinstance(value, dict):
            return {key: self._plain(each, (*where, key)) for key, each in value.items()}
        if isinstance(value, list):
            return [self._plain(each, (*where, index)) for index, each in enumerate(value)]
        if isinstance(value, str):
            return " ".join(legible(value).split()) if str(where[-1]).endswith("name") else legible(value)
        if not isinstance(value, int | float):
            message = "a date or a time is not allowed; put it in quotes if it is text"
        elif abs(value) > _LARGEST:
            message = "this number is too large"
        elif value % 1:
            message = f"{value} is not a whole number"
        else:
            return value if isinstance(value, int) else int(value)
        self._value_problems.append(SetProblem(where, message))
        return 1


def _too_deep(line: int) -> BadSetError:
    return BadSetError(f"Line {line}: effects are nested more than {DEEPEST} deep, which is the limit.")
