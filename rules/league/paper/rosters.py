"""Who is still in: a plain list of names, or a sheet with a column of them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.core.set_format.sheets import Cell, Column, Row
from rules.league.paper.files import MOST_ROWS, EventFileError, reading, refuse_any
from rules.league.paper.names import Names, too_long
from rules.league.paper.titles import REMARK, is_label, is_total, title_signs
from rules.spreadsheets import Table, delimited, read, workbooks
from rules.spreadsheets.cells import ERROR_VALUE, BadCell, Record, quoted
from rules.spreadsheets.files import ZIP, kind_of, text_of
from rules.spreadsheets.headings import Headings

_NAMES = ("names", "player", "players", "player name", "player names", "full name", "entrant", "participant")
_ACCOUNTS = (
    *(
        "username",
        "usernames",
        "user",
        "users",
        "handle",
        "nickname",
        "display name",
        "screen name",
        "gamertag",
    ),
    *(
        "discord",
        "discord name",
        "discord username",
        "discord handle",
        "discord tag",
        "discord id",
        "ign",
        "in-game name",
    ),
    *("member", "members", "attendee", "attendees", "competitor", "entrants", "participants", "roster"),
)
_NAME_COLUMNS = [Column("name", "a player", aliases, required=True) for aliases in (_NAMES, _ACCOUNTS)]
"""A sheet may have both kinds of heading, and then the first is meant."""
_STATUS = Column("status", "whether they are still in")
_OUT = {"dropped", "drop", "disqualified", "dq", "withdrawn", "withdrew", "removed", "out", "left"}
_OTHER_HEADINGS = Headings(
    [Column("status", "", ("deck", "deck name", "email", "paid", "points", "rank", "seed", "timestamp"))]
)
_CELLS_NAMED = 6
_HEADING_WITHIN = 4
"""Rows that are not empty. Further down a plain list, "Player" is somebody's name."""

_DELIMITER = re.compile(r"[,;\t|]")
_ONE_NAME = re.compile(r'[^,;\t"]+(?:, [^,;\t"]+)?')
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


class Roster:
    """Read in two steps, since the roster and the results each help to tell what is a name in the other."""

    def __init__(self, content: bytes) -> None:
        with reading(content):
            records, column = _plain_list(content)
            self._is_plain = column is None
            self._table = read(content, (column, _STATUS), MOST_ROWS) if column else _one_column(records)

    @property
    def written(self) -> list[str]:
        names = (row.cells.get("name", "") for row in self._table.rows)
        return [_BULLET.sub("", name) for name in names if not REMARK.fullmatch(name)]

    def players(self, names: Names) -> tuple[list[str], list[str]]:
        """In order, with notes on what was passed over. Raises `EventFileError` with every fault."""
        table, seen = self._table, dict[str, int]()
        for row in self._player_rows(names):
            written = row.cells["name"]
            name = names.of(written if written in names else _BULLET.sub("", written))
            if clause := too_long(name):
                table.problems.append((Cell(row.number), clause))
            elif (first := seen.setdefault(name, row.number)) != row.number:
                table.problems.append((Cell(row.number), f"{quoted(name)} is already in row {first}"))
        refuse_any(table.problems)
        if not seen:
            raise EventFileError(["That roster has no names."])
        return list(seen), table.notes

    def _player_rows(self, names: Names) -> list[Row]:
        rows, notes = [], self._table.notes
        for row in self._table.rows:
            name = row.cells.get("name")
            if name is None:
                notes.append(f"Ignored row {row.number}, which has no name.")
            elif name not in names and is_total(name):
                notes.append(f"Ignored row {row.number}, a total.")
            elif row.cells.get("status", "").lower() not in _OUT and (
                name in names or not REMARK.fullmatch(name)
            ):
                rows.append(row)
        if self._is_plain:
            rows = self._below_title(rows, names)
            for row in rows:
                if (name := row.cells["name"]) not in names and is_label(name):
                    clause = f"{quoted(name)} is a heading or a note among the players; delete that line"
                    self._table.problems.append((Cell(row.number), clause))
        # A count of the names may stand alone under them.
        counted = len(rows) > 1 and rows[-1].cells["name"] == str(len(rows) - 1) not in names
        return rows[:-1] if counted and not rows[-2].cells["name"].isdecimal() else rows

    def _below_title(self, rows: list[Row], names: Names) -> list[Row]:
        texts, start = [row.cells["name"] for row in rows], 0
        for at, text in enumerate(texts[:_HEADING_WITHIN]):
            if text in names or _BULLET.match(text):
                break
            if _name_column([[text]]):
                if any(len(above.split()) == 1 and not title_signs(above) for above in texts[start:at]):
                    clause = (
                        f"{quoted(text)} could be a heading or a player; start the list with a line 'name'"
                    )
                    self._table.problems.append((Cell(rows[at].number), clause))
                self._note_titles(rows[:at])
                return [row for row in rows[at + 1 :] if row.cells["name"] != text]
            if len(above := texts[start:at]) > 1 or any(" " not in each for each in above):
                continue  # players have been listed, so no title follows
            signs = title_signs(text) + _stands_apart(rows[at:])
            if signs >= 2 or (texts[at + 1 :] and all(map(_BULLET.match, texts[at + 1 :]))):
                start = at + 1
        self._note_titles(rows[:start])
        rows = rows[start:]
        first = rows[0].cells["name"] if rows else ""
        # Late entrants are seldom put first, and a title seldom has only one word.
        is_stranger = " " in first and any(text in names for text in texts) and not names.has_near(first)
        if not start and first not in names and (title_signs(first) or _stands_apart(rows) or is_stranger):
            clause = f"{quoted(first)} could be a title or a player; put a line 'name' above the first player"
            self._table.problems.append((Cell(rows[0].number), clause))
        return rows

    def _note_titles(self, rows: Sequence[Row]) -> None:
        self._table.notes += [
            f"Ignored row {row.number}, the title {quoted(row.cells['name'])}." for row in rows
        ]


def _stands_apart(rows: Sequence[Row]) -> bool:
    """Whether the list's one gap is under its first row."""
    gaps = [below.number - above.number > 1 for above, below in pairwise(rows)]
    return len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _name_column(rows: Sequence[Sequence[str | BadCell]]) -> Column | None:
    for column in _NAME_COLUMNS:
        # Each column also answers to "name", so the second is reached only if no row has that.
        if any(map(Headings([column]).fit, rows)):
            return column
    return None


def _plain_list(content: bytes) -> tuple[list[Record], Column | None]:
    """Its rows, or else the column by which the spreadsheet reader is to read or refuse it."""
    if content.startswith(ZIP):
        sheets = [list(records) for records in workbooks.sheets(content).values()]
        rows = [record.cells for records in sheets for record in records]
        is_table = sum(map(bool, sheets)) > 1 or any(len(cells) > 1 for cells in rows)
        return next(filter(None, sheets), []), _name_column(rows) if is_table else None
    text = text_of(content)
    if kind_of(content) or "\0" in text:
        return [], _NAME_COLUMNS[0]
    lines = text.splitlines()
    if column := _name_column([cells for line in lines if len(cells := _DELIMITER.split(line)) > 1]):
        return [], column
    # A list that is typed has no quotation marks round "Smith, Jo" or "Team | Jo".
    lines = [
        f'"{line}"' if _ONE_NAME.fullmatch(line) and not line.startswith("sep=") else line for line in lines
    ]
    return list(delimited.records("\n".join(lines), len)), None


def _one_column(records: list[Record]) -> Table:
    table = Table()
    wide = [record for record in records if sum(map(bool, record.cells)) > 1]
    if len(wide) > max(1, len(records) / 2):
        number, cells = wide[0]
        has = ", ".join(quoted(cell) for cell in cells[:_CELLS_NAMED] if cell and isinstance(cell, str))
        clause = f"no column is headed 'name' or 'player'; this row has {has}. Add or head the names' column"
        table.problems.append((Cell(number), clause))
        return table
    if records and _OTHER_HEADINGS.fit(records[0].cells):
        clause = "this heads a column that is not of names. Add the players in a column headed 'name'"
        table.problems.append((Cell(records[0].number), clause))
        return table
    for number, cells in records:
        name, *others = filter(None, cells)
        if isinstance(name, BadCell):
            table.problems.append((Cell(number), name.why))
        elif ERROR_VALUE.fullmatch(name) and not REMARK.fullmatch(name):
            table.problems.append(
                (Cell(number), f"the spreadsheet saved the error {quoted(name)} in place of a name")
            )
        elif others and not (REMARK.fullmatch(name) or is_total(name)):
            clause = "this row has several cells; list one name a line, or head their column 'name'"
            table.problems.append((Cell(number), clause))
        else:
            table.rows.append(Row(number, {"name": name}))
    return table
