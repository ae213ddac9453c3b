"""A file's rows, by the columns that its header names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from rules.core.set_format.sheets import Cell, Column, Row
from rules.core.text.wording import did_you_mean, listed, listed_briefly, suggesting
from rules.spreadsheets import delimited, workbooks
from rules.spreadsheets.cells import ERROR_VALUE, EXPONENT, BadCell, Record, quoted, tidy, whole_number
from rules.spreadsheets.files import NOT_TEXT, OLD_OFFICE, ZIP, SpreadsheetError, kind_of, text_of, wrong_kind
from rules.spreadsheets.headings import Headings

_HEADER_WITHIN = 50
"""Rows that are not empty."""
_SPARE_ROWS = 500
"""For remarks and repeated headers."""

_NO_NUMBER = {"-", "–", "—", "n/a", "na", "none", "null"}
_RULED = re.compile(r"[-–—_=:*.$%# ]*")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|count):?", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,2}-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d{2,4})?"
    r"|(?:\d{1,2}[/.]\d{1,2}[/.]\d{4}|\d{1,2}/\d{1,2}/\d\d|\d{4}-\d\d-\d\d)(?:[ T][\d:]+)?"
)


@dataclass(slots=True)
class Table:
    rows: list[Row] = field(default_factory=list)
    problems: list[tuple[Cell, str]] = field(default_factory=list)
    """Each a clause. A cell that has one is left out of its row."""
    notes: list[str] = field(default_factory=list)
    """Sentences on what was passed over."""
    ignored_columns: str = ""
    """The note that names them. It may explain a refusal, since a value can be missing for that reason."""


class _Found(NamedTuple):
    header: Record
    body: Iterator[Record]


def read(content: bytes, columns: Sequence[Column], most_rows: int, *, fewest_cells: int = 0) -> Table:
    """Raises `SpreadsheetError` if there is no table with the required columns.

    A row may be a remark if it fills fewer than `fewest_cells`: by default, one for each required column.
    """
    table, headings = Table(), Headings(columns)
    header, rest = _best_sheet(_sheets(content, headings), headings, table)
    body = list(islice(rest, most_rows + _SPARE_ROWS + 1))
    layout = _layout(header, body, headings, table)
    needed = fewest_cells or sum(column.required for column in columns)
    entries = _entries(header, body, headings, needed, table)
    if len(entries) > most_rows or len(body) > most_rows + _SPARE_ROWS:
        raise SpreadsheetError(f"That sheet has over {most_rows:,} rows, which is the limit.")
    for record in entries:
        if any(record.cells[len(header.cells) :]) and not content.startswith(ZIP):
            message = "this row has more cells than the header; put text that has a delimiter in quotes"
            table.problems.append((Cell(record.number), message))
        table.rows.append(_row(record, layout, table))
    return table


def first_rows(content: bytes, columns: Sequence[Column], count: int) -> tuple[int, list[Row]]:
    """How many of these columns the table has, and a sample of it. Raises `SpreadsheetError`."""
    headings, table = Headings(columns), Table()
    header, body = _best_sheet(_sheets(content, headings), headings, table)
    layout = {at: column for at, cell in enumerate(header.cells) if (column := headings.meaning(cell))}
    return headings.fit(header.cells), [_row(record, layout, table) for record in islice(body, count)]


def _sheets(content: bytes, headings: Headings) -> dict[str, Iterator[Record]]:
    if content.startswith(ZIP):
        return workbooks.sheets(content)
    if content.startswith(OLD_OFFICE):
        raise wrong_kind("an old Excel workbook (.xls), or one with a password")
    text = text_of(content)
    if kind := kind_of(content) or ("\0" in text and NOT_TEXT):
        raise wrong_kind(kind)
    return {"": delimited.records(text, headings.fit)}


def _best_sheet(sheets: dict[str, Iterator[Record]], headings: Headings, table: Table) -> _Found:
    required = {column for column in headings.columns if column.required}
    found: dict[str, _Found] = {}
    empty = True
    for title, records in sheets.items():
        if top := list(islice(records, _HEADER_WITHIN)):
            empty = False
            header = max(top, key=lambda record: headings.fit(record.cells))
            if headings.fit(header.cells) >= min(2, len(required) or 1):
                found[title] = _Found(header, chain(top[top.index(header) + 1 :], records))
    if empty:
        raise SpreadsheetError("That file is empty.")
    if not found:
        names = listed([column.name for column in headings.columns if column.required])
        raise SpreadsheetError(f"That file has no header row. It needs one with the columns {names}.")
    whole = [title for title, each in found.items() if required <= headings.found(each.header.cells)]
    first, *others = whole or list(found)
    if others:
        table.notes.append(
            f"Read only the sheet {quoted(first)}, and not {listed_briefly(list(map(quoted, others)))}."
        )
    return found[first]


def _layout(header: Record, body: Sequence[Record], headings: Headings, table: Table) -> dict[int, Column]:
    """The columns by their positions."""
    filled = {at for record in body for at, cell in enumerate(record.cells) if cell}
    present = headings.found(header.cells)
    absent = [column for column in headings.columns if column not in present]
    layout: dict[int, Column] = {}
    ignored: list[str] = []
    for at in sorted(filled | {at for at, cell in enumerate(header.cells) if cell}):
        cell = header.cells[at] if at < len(header.cells) else ""
        heading = cell if isinstance(cell, str) else ""
        column = headings.meaning(heading)
        if column is None and at in filled and (column := headings.misspelt(heading, absent)):
            absent.remove(column)
            message = f"there is no column {quoted(heading)}{suggesting(column.name)}"
            table.problems.append((Cell(header.number), message))
        if column is None:
            hint = did_you_mean(heading.lower(), (each.name for each in absent)).removeprefix("; ")
            name = quoted(heading) if heading else f"{_letters(at)} (no heading)"
            ignored.append(f"{name} ({hint})" if hint else name)
        elif earlier := [_letters(place) for place, each in layout.items() if each == column]:
            message = (
                f"columns {earlier[0]} and {_letters(at)} are both {column.name!r}; remove or rename one"
            )
            table.problems.append((Cell(header.number), message))
        else:
            layout[at] = column
    if ignored:
        table.ignored_columns = f"Ignored the column{'s' * (len(ignored) > 1)} {listed_briefly(ignored)}."
        table.notes.append(table.ignored_columns)
    if missing := [repr(column.name) for column in absent if column.required]:
        message = f"The header in row {header.number} has no column {listed(missing, 'or')}."
        raise SpreadsheetError(f"{message} {table.ignored_columns}".rstrip())
    return layout


def _entries(
    header: Record, body: Sequence[Record], headings: Headings, needed: int, table: Table
) -> list[Record]:
    """Without repeated headers, lines of dashes, captions between the rows, and remarks below them."""
    fit, meaning = headings.fit(header.cells), cache(headings.meaning)
    first = next(at for at, cell in enumerate(header.cells) if headings.meaning(cell))
    records = [
        record
        for record in body
        if not (any(map(meaning, record.cells[first : first + 1])) and headings.fit(record.cells) >= fit)
        and not all(isinstance(cell, str) and _RULED.fullmatch(cell) for cell in record.cells)
    ]
    widths = {record.number: sum(map(bool, record.cells)) for record in records}
    last = max((number for number, width in widths.items() if width >= needed), default=header.number)
    gap = next(number for number in range(last + 1, last + len(records) + 2) if number not in widths)
    remarks = [number for number, width in widths.items() if width < needed and (width == 1 or number > gap)]
    if records and records[-1].number not in remarks and _sums_up(records[-1]):
        remarks.append(records[-1].number)
    if remarks:
        rows = f"row{'s' * (len(remarks) > 1)} {listed_briefly(list(map(str, remarks)))}"
        table.notes.append(f"Ignored {rows}, {'each ' * (len(remarks) > 1)}a remark or a total.")
    ignored = set(remarks)
    return [record for record in records if record.number not in ignored]


def _sums_up(record: Record) -> bool:
    label, *rest = filter(None, record.cells)
    wordless = all(isinstance(cell, BadCell) or not any(map(str.isalpha, cell)) for cell in rest)
    return wordless and isinstance(label, str) and bool(_TOTAL.fullmatch(label))


def _row(record: Record, layout: dict[int, Column], table: Table) -> Row:
    cells = {}
    for at, column in layout.items():
        value = value_of(record.cells[at], column) if at < len(record.cells) else ""
        if isinstance(value, BadCell):
            table.problems.append((Cell(record.number, column.name), value.why))
        elif value:
            cells[column.name] = value
    return Row(record.number, cells)


def value_of(cell: str | BadCell, column: Column) -> str | BadCell:
    if not cell or isinstance(cell, BadCell):
        return cell
    if ERROR_VALUE.fullmatch(cell):
        return BadCell(f"the spreadsheet saved the error {quoted(cell)} here in place of a value")
    if _DATE.fullmatch(cell) and (column.whole_number or column.name.lower() == "id"):
        return workbooks.DATE
    if column.whole_number:
        return _number(cell, column.name)
    return tidy(cell) if column.often_a_number and EXPONENT.fullmatch(cell) else cell


@lru_cache(maxsize=256)
def _number(cell: str, unit: str) -> str | BadCell:
    unit = re.escape(unit)
    bare = re.sub(rf"^{unit} ?(?=\d)|(?<=\d) ?{unit}$", "", cell, flags=re.IGNORECASE)
    return "" if cell.lower() in _NO_NUMBER else whole_number(bare)


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
