"""The spreadsheet that a set starts from."""

import io
from collections.abc import Sequence
from typing import Any

from rules.core.game import AnyGame
from rules.spreadsheets import as_csv

_NARROWEST, _WIDEST = 8, 60


def _rows(game: AnyGame) -> list[Sequence[str | int]]:
    columns = game.sheet.columns
    examples = [
        [
            int(cell) if (cell := example.get(column.name, "")) and column.whole_number else cell
            for column in columns
        ]
        for example in game.sheet.examples
    ]
    return [[column.name for column in columns], *examples]


def template_csv(game: AnyGame) -> str:
    return as_csv(_rows(game))


def template_xlsx(game: AnyGame) -> bytes:
    from openpyxl import Workbook  # noqa: PLC0415 - slow to import

    book = Workbook()
    book.remove(book.worksheets[0])
    columns = game.sheet.columns
    _fill(book.create_sheet("Cards"), _rows(game), [column.whole_number for column in columns])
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
        cells[0].font = Font(bold=True)
