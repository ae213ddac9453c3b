"""Spreadsheets to give out: the template, and a stored set."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.core.engine.cards import CardSet
from rules.core.game import AnyGame
from rules.core.set_format.sheets import KEEP
from rules.sets.rows import Rows
from rules.spreadsheets import as_csv

_NARROWEST, _WIDEST = 8, 60


def _table(game: AnyGame, rows: Iterable[Mapping[str, str]]) -> list[Sequence[str | int]]:
    columns = game.sheet.columns
    body = [
        [
            int(cell) if (cell := row.get(column.name, "")).isdecimal() and column.whole_number else cell
            for column in columns
        ]
        for row in rows
    ]
    return [[column.name for column in columns], *body]


def template_csv(game: AnyGame) -> str:
    return as_csv(_table(game, game.sheet.examples))


def template_xlsx(game: AnyGame) -> bytes:
    return _workbook(game, game.sheet.examples)


def as_xlsx(game: AnyGame, card_set: CardSet[Any]) -> bytes:
    """Text that has never been read is marked as kept by hand, so that the file gives the same set."""
    rows, keep = Rows(game, card_set), {game.sheet.heading(KEEP): "yes"}
    unasked = {key for key, item in rows.items.items() if item.by_hand and not rows.is_as_read(key)}
    return _workbook(
        game,
        (rows.cells(key) | (keep if key in unasked and rows.text(key).exact else {}) for key in rows.places),
    )


def _workbook(game: AnyGame, rows: Iterable[Mapping[str, str]]) -> bytes:
    from openpyxl import Workbook  # noqa: PLC0415 - slow to import

    book = Workbook()
    book.remove(book.worksheets[0])
    columns = game.sheet.columns
    _fill(book.create_sheet("Cards"), _table(game, rows), [column.whole_number for column in columns])
    meanings = [(column.name, column.meaning) for column in columns]
    _fill(book.create_sheet("Columns"), [("column", "meaning"), *meanings], [False, False])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[str | int]], numeric: Sequence[bool]) -> None:
    from openpyxl.styles import Alignment, Font  # noqa: PLC0415

    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    sheet.freeze_panes = "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for cells, holds_numbers in zip(sheet.columns, numeric, strict=True):
        whole_column = sheet.column_dimensions[cells[0].column_letter]
        whole_column.width = min(
            max(_NARROWEST, *(len(str(cell.value or "")) + 3 for cell in cells)), _WIDEST
        )
        for each in (whole_column, *cells):
            each.alignment = wrapped
            # As text, an id does not become a date, nor "+1 PL" a formula.
            each.number_format = "General" if holds_numbers else "@"
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes text that begins with = for a formula
        cells[0].font = Font(bold=True)
