"""Notices a file that is for another game. Its cards would otherwise pass as being of unknown types."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.core.game import AnyGame
from rules.core.set_format.sheet_definitions import kind_of
from rules.games import GAMES
from rules.sets.problems import BadSetError
from rules.spreadsheets import SpreadsheetError
from rules.spreadsheets.reader import first_rows

_SAMPLE = 200


def _refusal(given: AnyGame, meant: AnyGame) -> BadSetError:
    return BadSetError(
        f"That file holds {meant.name} cards, and it was given as a {given.name} set. "
        f"Send it again with {meant.name} ({meant.key}) as the game."
    )


def _others(game: AnyGame) -> list[AnyGame]:
    return [each for each in GAMES.values() if each.key != game.key]


def require_right_tables(game: AnyGame, data: Mapping[str, Any]) -> None:
    tables, own = {key for key, each in data.items() if isinstance(each, list)}, game.set_model.model_fields
    for other in _others(game):
        if len(tables & other.set_model.model_fields.keys()) > len(tables & own.keys()):
            raise _refusal(game, other)


def _signs(game: AnyGame, content: bytes) -> tuple[int, float]:
    """How many of the sheet's columns are the game's, and what share of its rows have the game's types."""
    sheet = game.sheet
    columns, rows = first_rows(content, sheet.columns, _SAMPLE)
    defined = {row.cells.get(sheet.heading("name"), "").casefold() for row in rows if kind_of(row.cells)}
    types = [row.cells.get(sheet.heading("type"), "") for row in rows]
    return columns, sum(sheet.is_own_type(each) or each.casefold() in defined for each in types) / (
        len(rows) or 1
    )


def require_right_sheet(game: AnyGame, content: bytes) -> None:
    with suppress(SpreadsheetError):  # reading it says why
        columns, share = _signs(game, content)
        for other in () if share > 0.5 else _others(game):
            its_columns, its_share = _signs(other, content)
            if (its_share > share and its_columns >= columns) or (its_columns > columns + 1 and not share):
                raise _refusal(game, other)
