"""A deck file's bytes, as text."""

import csv
import io
import re
from collections.abc import Iterator

from rules.core.text.wording import listed
from rules.decklists import lines
from rules.decklists.tables import has_header
from rules.spreadsheets import SpreadsheetError, workbooks
from rules.spreadsheets.cells import COLOURS, Record, quoted
from rules.spreadsheets.files import NOT_TEXT, ZIP, kind_of, text_of

MOST_BYTES = 64 * 1024

_LAST_ROW = 2000
_FEWEST_ROWS = 8
"""A sheet with no header needs this many rows to count as a deck rather than notes."""
_LOST = "#VALUE!"
"""For a cell that was turned into a date, or a formula with no saved value."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


class DeckFileError(Exception):
    """A file that holds no deck list. The message is for the player."""


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise DeckFileError(f"That file is over {MOST_BYTES // 1024} KB, which is too large for a deck list.")
    if data.startswith(ZIP):
        try:
            return _list_in_workbook(data)
        except SpreadsheetError as error:
            raise DeckFileError(str(error)) from None
    kind, text = kind_of(data), text_of(data)
    if kind or _CONTROL.search(COLOURS.sub("", text)):
        raise DeckFileError(f"That file is {kind or NOT_TEXT}. Save the list as .xlsx, or as UTF-8 text.")
    return text


def _list_in_workbook(data: bytes) -> str:
    texts = {title: text for title, sheet in workbooks.sheets(data).items() if (text := _as_text(sheet))}
    headed = [title for title, text in texts.items() if has_header(lines.split(text))]
    long = [title for title, text in texts.items() if len(text.strip().splitlines()) >= _FEWEST_ROWS]
    decks = [title for title in headed if title in long] or long or headed or list(texts)
    if len(decks) > 1:
        names = listed([quoted(title) for title in decks[:3]])
        raise DeckFileError(f"That workbook has lists on the sheets {names}. Give one deck at a time.")
    return texts[decks[0]] if decks else ""


def _as_text(records: Iterator[Record]) -> str:
    """Tab-separated, with each row on the line that has its number."""
    rows: dict[int, list[str]] = {}
    size = 0
    for number, cells in records:
        rows[number] = [" ".join(cell.split()) if isinstance(cell, str) else _LOST for cell in cells]
        size += sum(map(len, rows[number])) + len(cells)
        if number > _LAST_ROW or size > MOST_BYTES:
            raise DeckFileError("That workbook has a sheet that is too long for a deck list.")
    file, width = io.StringIO(), max(map(len, rows.values()), default=0)
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for number in range(1, max(rows, default=0) + 1):
        row = rows.get(number, [])
        writer.writerow(row and row + [""] * (width - len(row)))
    return file.getvalue()
