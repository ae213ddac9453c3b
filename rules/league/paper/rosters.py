"""Who is still in: a plain list of names, or a sheet with a column of them."""

import re

from rules.core.sheets import Cell, Column, Row
from rules.league.paper.files import MOST_ROWS, EventFileError, reading, refuse_any
from rules.league.paper.names import Names
from rules.spreadsheets import Table, delimited, read, workbooks
from rules.spreadsheets.cells import Record, Spoilt, quoted
from rules.spreadsheets.files import ZIP, kind_of, text_of
from rules.spreadsheets.headings import Headings

_ALIASES = ("names", "player", "players", "player name", "full name", "entrant", "participant", "roster")
_COLUMNS = (Column("name", "a player who is still in", _ALIASES, required=True),)

_DELIMITER = re.compile(r"[,;\t|]")
_ONE_NAME = re.compile(r'[^,;\t"]+(?:, [^,;\t"]+)?')
_DRESSING = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_REMARK = re.compile(r"#(?:\s.*)?|```\w*|[-=_]{3,}")


def read_roster(content: bytes, names: Names) -> tuple[list[str], list[str]]:
    """The players in order, and notes on what was passed over. Raises `EventFileError` with every fault."""
    with reading(content):
        records = _plain_list(content)
        table = read(content, _COLUMNS, MOST_ROWS) if records is None else _one_column(records)
    rows: dict[str, int] = {}
    for row in table.rows:
        if "name" not in row.cells:
            table.notes.append(f"Ignored row {row.number}, which has no name.")
        elif not _REMARK.fullmatch(row.cells["name"]):
            name = names.of(_DRESSING.sub("", row.cells["name"]))
            if (first := rows.setdefault(name, row.number)) != row.number:
                table.problems.append((Cell(row.number), f"{quoted(name)} is already in row {first}"))
    refuse_any(table.problems)
    if not rows:
        raise EventFileError(["That roster has no names."])
    return list(rows), table.notes


def _plain_list(content: bytes) -> list[Record] | None:
    """None if the file is for the spreadsheet reader, to read or to refuse."""
    headings = Headings(_COLUMNS)
    if content.startswith(ZIP):
        sheets = [list(records) for records in workbooks.sheets(content).values()]
        headed = any(headings.fit(record.cells) for records in sheets for record in records)
        return None if headed else next(filter(None, sheets), None)
    text = text_of(content)
    lines = text.splitlines()
    if kind_of(content) or "\0" in text or any(headings.fit(_DELIMITER.split(line)) for line in lines):
        return None
    # A list that is typed has no quotation marks round "Smith, Jo" or "Team | Jo".
    lines = [f'"{line}"' if _ONE_NAME.fullmatch(line) else line for line in lines]
    return list(delimited.records("\n".join(lines), len))


def _one_column(records: list[Record]) -> Table:
    table = Table()
    for number, cells in records:
        name, *others = filter(None, cells)
        if isinstance(name, Spoilt):
            table.problems.append((Cell(number), name.why))
        elif others and not _REMARK.fullmatch(name):
            clause = "this row has several cells; list one name a line, or head their column 'name'"
            table.problems.append((Cell(number), clause))
        else:
            table.rows.append(Row(number, {"name": name}))
    return table
