"""Reads an xlsx workbook's sheets. The sizes that the file declares are not trusted."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from rules.spreadsheets.cells import BadCell, Record, legible
from rules.spreadsheets.files import SpreadsheetError, wrong_kind

MOST_UNPACKED = 20 * 1024 * 1024
MOST_PARTS = 1000
MOST_COLUMNS = 200
LAST_ROW = 1_048_576

DATE = BadCell("the spreadsheet has turned this into a date; format the column as text and type it again")
_UNCALCULATED = BadCell(
    "this is a formula with no saved value; open the file in a spreadsheet and save it, or type the value"
)
_OTHER_PACKAGES = {
    "content.xml": "an OpenDocument (.ods) file",
    "Index/Document.iwa": "a Numbers file",
    "Index.zip": "a Numbers file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
}

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except (SpreadsheetError, MemoryError, TimeoutError):
        raise
    except Exception as error:  # zipfile and openpyxl raise nearly every kind on a damaged file
        raise SpreadsheetError("That workbook is damaged. Save it again as .xlsx or .csv.") from error


def _unpacked(content: bytes) -> io.BytesIO:
    """A copy with no compression, so that what was measured is all that can be read."""
    copy, room = io.BytesIO(), MOST_UNPACKED
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if kind := next((kind for name, kind in _OTHER_PACKAGES.items() if name in parts), None):
            raise wrong_kind(kind)
        # zipfile cannot stop part-way through the other methods, which no workbook uses.
        usual = all(
            part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts.values()
        )
        if "[Content_Types].xml" not in parts or len(parts) > MOST_PARTS or not usual:
            raise wrong_kind("a zip archive, not a workbook")
        for name, part in parts.items():
            with packed.open(part) as file:
                data = file.read(room + 1)
            if (room := room - len(data)) < 0:
                raise SpreadsheetError(
                    f"That workbook unpacks to over {MOST_UNPACKED // 1024**2} MB. Save the table as .csv."
                )
            plain.writestr(name, data)
    return copy


def _text(cell: Any, formula: Any) -> str | BadCell:
    value = cell.value
    if value is None:
        # A formula whose value is the empty text is saved with that type.
        return _UNCALCULATED if formula.data_type == "f" and cell.data_type != "str" else ""
    if cell.data_type == "d":
        return DATE
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    return legible(str(value).replace("_x000D_", ""))


def _records(values: Iterator[tuple[int, Any]], formulas: Iterator[tuple[int, Any]]) -> Iterator[Record]:
    """Reading the formulas doubles the time, so it is done only as far as a saved cell that has no value."""
    from openpyxl.cell.read_only import EMPTY_CELL  # noqa: PLC0415

    with _guarded():
        for number, row in values:
            written = row
            if any(cell.value is None and cell is not EMPTY_CELL for cell in row):
                written = next(cells for at, cells in formulas if at == number)
            if any(cells := list(map(_text, row, written))):
                yield Record(number, cells)


def sheets(content: bytes) -> dict[str, Iterator[Record]]:
    """By title, with the hidden ones last."""
    from openpyxl import load_workbook  # noqa: PLC0415 - slow to import, and most files are CSV

    @cache
    def worksheets(*, cached: bool) -> Any:
        return load_workbook(file, read_only=True, data_only=cached, keep_links=False).worksheets

    def rows(at: int, *, cached: bool) -> Iterator[tuple[int, Any]]:
        sheet = worksheets(cached=cached)[at]
        sheet.reset_dimensions()
        for number, row in enumerate(islice(sheet.iter_rows(), LAST_ROW), 1):
            yield number, row[:MOST_COLUMNS]

    with _guarded():
        file = _unpacked(content)
        ordered = sorted(
            enumerate(worksheets(cached=True)), key=lambda pair: pair[1].sheet_state != "visible"
        )
        return {
            legible(sheet.title): _records(rows(at, cached=True), rows(at, cached=False))
            for at, sheet in ordered
        }
