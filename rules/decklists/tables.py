"""Spreadsheet rows, as the lines that they stand for."""

import csv
import re
from collections.abc import Iterator, Sequence

from rules.decklists.lines import Line, is_blank, uncommented, without_markup
from rules.decklists.titles import stated_title
from rules.lookup.catalogue.folding import key
from rules.spreadsheets.cells import ERROR_VALUE, tidy

_DELIMITERS = "\t;|,"
_LEVELS = re.compile(r"[1-9]\d*(?:(?:[-–/&+, ]|and)+[a-z]*\d+)*", re.IGNORECASE)
_HEADERS = {
    "count": "count qty quantity copies amount n x cardcount numberofcopies howmany indeck",
    "name": "name card cardname title cardtitle cards",
    "id": "id cardid code cardcode cardnumber cardno collectornumber setnumber",
    "level": "level pl lv lvl powerlevel power",
    "set": "set setname setcode expansion edition",
    "number": "number no num nr #",
}
_COLUMNS = {header: column for column, headers in _HEADERS.items() for header in headers.split()}


def cells(text: str, delimiter: str = "") -> list[str]:
    delimiter = delimiter or next((each for each in _DELIMITERS if each in text), ",")
    return [tidy(cell) for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _header(line: Line) -> tuple[str, list[str]] | None:
    """The delimiter and the meaning of each column, if the line is a table's header."""
    if stated_title(line.text) is None and not ERROR_VALUE.search(line.text):
        for delimiter in filter(line.text.__contains__, _DELIMITERS):
            columns = [_COLUMNS.get(key(cell), "") for cell in cells(line.text, delimiter)]
            if {"name", "id"} & set(columns) or ("count" in columns and {"number", "level"} & set(columns)):
                return delimiter, columns
    return None


def has_header(lines: Sequence[Line]) -> bool:
    return any(map(_header, lines))


def _records(lines: Sequence[Line], delimiter: str) -> list[tuple[Line, list[str]]]:
    """A quoted cell may run over several lines, but a stray quote must not swallow the rest."""
    texts = (f"{line.text}\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    records, start = [], 0
    try:
        for row in reader:
            records.append((lines[start], [tidy(cell) for cell in row]))
            start = reader.line_num
    except csv.Error:
        records += [(line, cells(line.text, delimiter)) for line in lines[start:]]
    return records


def _settled(columns: list[str], rows: Sequence[list[str]]) -> list[str]:
    """A column called "Number" holds counts, the rows' own numbers or card numbers."""
    if "number" not in columns:
        return columns
    at = columns.index("number")
    values = [row[at] for row in rows if at < len(row) and row[at].isdecimal()]
    if "name" in columns and len(values) > 3 and values == [str(n + 1) for n in range(len(values))]:
        meaning = ""
    elif "count" not in columns and sum(len(value) == 1 for value in values) > len(values) / 2:
        meaning = "count"
    else:
        meaning = "" if "id" in columns else "id"
    return [*columns[:at], meaning, *columns[at + 1 :]]


def _as_line(line: Line, row: list[str], columns: list[str]) -> Line:
    # Of two columns with one meaning, the first is meant.
    fields = dict(reversed(list(zip(columns, row, strict=False))))
    name, number = fields.get("name", ""), fields.get("id", "")
    count = tidy(uncommented(fields.get("count", ""))) if "count" in columns else None
    if any(row[len(columns) :]) or len(row) == 1:
        return line
    if not (name or number):
        filled = [cell for cell in row if cell]
        # A count and a level must not pass for a count and a card's number.
        if count and len(filled) > 1 and all(cell.isdecimal() for cell in filled):
            return Line(line.number, "", count)
        return Line(line.number, f"Total {count}" if filled == [count] else " ".join(filled))
    level = _LEVELS.search(uncommented(fields.get("level", "")))
    card_set = uncommented(fields.get("set", ""))
    if level or card_set:
        name = uncommented(name) or name
    parts = (number, name, level and f"level {level[0]}", card_set and f"({card_set})")
    return Line(line.number, " ".join(filter(None, parts)), count)


def _has_only_counts(columns: list[str], rows: Sequence[list[str]]) -> bool:
    """A count that stands alone is a total, unless they all do."""
    return {column for row in rows for column, cell in zip(columns, row, strict=False) if cell} == {"count"}


def untabled(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines as they are until a header is met, and from there on by its columns."""
    for at, line in enumerate(lines):
        if header := _header(line):
            delimiter, columns = header
            records = [
                (each, row)
                for each, row in _records(lines[at + 1 :], delimiter)
                if not is_blank(without_markup(each.text)) and _header(each) != header
            ]
            columns = _settled(columns, [row for _, row in records])
            if _has_only_counts(columns, [row for _, row in records]):
                yield from (Line(each.number, "", "".join(row)) for each, row in records)
                return
            yield from (_as_line(each, row, columns) for each, row in records)
            return
        yield line
