"""A VCard spreadsheet, a row a card, as the data of a set file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core.effects.terms import as_list
from rules.core.set_format.problems import Where
from rules.core.set_format.sheet_definitions import is_defined_type, take_definitions
from rules.core.set_format.sheets import Cell, Row, Sheet, Translation
from rules.core.text.wording import signed, suggesting
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.fields import folded, near_miss
from rules.vcard.model.references import MOST_SUGGESTIONS
from rules.vcard.set_format import sheet_abilities
from rules.vcard.set_format.identities import first_set
from rules.vcard.set_format.sheet_columns import COLUMNS, EXAMPLES, STATS

_TABLES = {
    "line": r"(\w+ )?(vt|vtuber)s?( card)?( ?(pl ?)?\d+)?|(pl ?)?\d+( vt)?",
    "mascot": r"(\w+ )?mascots?( card)?",
    "ally": r"(support )?(ally|allies)( support| card)?",
    "boost": r"(support )?boosts?( support| card)?",
    "reinforcement": r"(support )?reinforcements?( support| card)?",
}
_BUILT_IN = "vt|mascot|ally|boost|reinforcement"
_COLUMN_OF = {
    "id": "ID",
    "name": "Name",
    "type": "Type",
    "pl": "PL",
    "element": "Element",
    "strong_against": "Strong against",
    "partner": "Partner",
    "host": "Host",
    "timing": "Timing",
    **dict.fromkeys(("text", "printed", "snap", "echo", "lock", "action", "passive", "response"), "Text"),
}
_ADDED_TO = ("PL", "Host", "Blocks advantage")
"""An Ally's columns that its text may also speak of."""
_NOTHING = re.compile(r"[-–—]+|none|n/a", re.IGNORECASE)
_NEW = re.compile(r"\(new\)", re.IGNORECASE)
_AMOUNT = re.compile(r"(?:pl)?\s*([+-]?)\s*([0-9]{1,4})(?:[.,]0+)?\s*(?:pl)?")
_LEVEL_IN_NAME = re.compile(r"(?<=\S)[\s(,-]{1,4}PL ?(8|9|10)\)?$", re.IGNORECASE)
EVOLUTION_REMINDER = re.compile(
    r"(evolves from [^.]*\.?\s*)?(draw (a|1|2|one|two)( cards?)?\.?)?", re.IGNORECASE
)


def _cell(row: Row, column: str) -> str:
    written = row.cells.get(column, "")
    return "" if _NOTHING.fullmatch(written) else written


def _elements(written: str) -> list[str]:
    parts = re.split(r"[,;/&+\n]|\band\b|\bor\b", written.lower())
    return [each for part in parts if (each := _element(part))]


def _element(written: str) -> str:
    return _NEW.sub("", written).strip().lower()


def _amount(written: str) -> int | None:
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", written).lower().replace("−", "-").lstrip("'"))
    return int(found[1] + found[2]) if found else None


def _type_words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def _is_own_type(cell: str) -> bool:
    return any(re.fullmatch(sign, _type_words(cell)) for sign in _TABLES.values())


def _bare_name(row: Row) -> str:
    return _LEVEL_IN_NAME.sub("", row.cells.get("Name", ""))


@dataclass
class _Line:
    where: Where
    entry: dict[str, Any]
    rows: dict[int, Row] = field(default_factory=dict)
    """By level."""


class _Translator:
    def __init__(self, name: str, rows: Sequence[Row]) -> None:
        self.result = Translation({"name": name})
        self._lines: list[_Line] = []
        self._by_alias: dict[str, list[_Line]] = {}
        self._unplaced: list[Row] = []
        """Rows of an unclear type or level. What evolves from one is not at fault."""
        rows = take_definitions(rows, self.result, text="Text", name="Name")
        self._list_elements(rows)
        evolutions = [(level, row) for row in rows if (level := self._read(row)) > BASIC_LEVEL]
        for level, row in sorted(evolutions, key=lambda each: each[0]):
            self._evolve(row, level)
        for line in self._lines:
            if (highest := max(line.rows)) < 10:
                line.entry["highest_pl"] = highest
            elif 9 not in line.rows and not self._unplaced:
                self._problem(line.rows[10], "PL", "this PL10's line has no PL9")

    def _problem(self, row: Row, column: str, text: str) -> None:
        self.result.problems.append((Cell(row.number, column), text))

    def _list_elements(self, rows: Sequence[Row]) -> None:
        """Any word is a new element, unless it appears once and looks like a typo of a commoner one."""
        first = first_set()["elements"]
        cells: dict[str, Cell] = {}
        uses: Counter[str] = Counter()
        for row in rows:
            for column in ("Element", "Strong against", "Host"):
                for element in _elements(_cell(row, column)):
                    uses[element] += 1 + bool(_NEW.search(_cell(row, column)))
                    cells.setdefault(element, Cell(row.number, column))
        common = [*first, *(element for element, count in uses.most_common(MOST_SUGGESTIONS) if count > 1)]
        new = [each for each in uses if each not in first and (uses[each] > 1 or not near_miss(each, common))]
        for each in uses.keys() - {*first, *new}:
            self.result.advice[cells[each]] = f"If it is a new element, write “{each[:20].title()} (new)”."
        if new:
            self.result.data["elements"] = new
            self.result.sources |= {("elements", at): cells[element] for at, element in enumerate(new)}

    def _table(self, row: Row) -> str:
        written = _type_words(_cell(row, "Type"))
        if not written and _amount(_cell(row, "PL")) in (8, 9, 10):
            return "line"
        if written in ("", "support", "supports"):
            self._problem(row, "Type", "say which type this is: VT, Mascot, Ally, Boost or Reinforcement")
            return ""
        if is_defined_type(self.result, _cell(row, "Type")) and not re.fullmatch(_BUILT_IN, written):
            return "other"
        return next((table for table, sign in _TABLES.items() if re.fullmatch(sign, written)), "other")

    def _level(self, row: Row) -> int:
        beside = re.search(r"[0-9]+", _cell(row, "Type")) or _LEVEL_IN_NAME.search(_cell(row, "Name"))
        level = _amount(_cell(row, "PL") or (beside[beside.re.groups] if beside else ""))
        if level in (8, 9, 10):
            return level
        self._problem(row, "PL", "a VT's PL is 8, 9 or 10")
        return 0

    def _read(self, row: Row) -> int:
        """Returns a VT's level. An evolution waits until every PL8 has been read."""
        table = self._table(row)
        level = self._level(row) if table == "line" else 0
        if not table or (table == "line" and not level):
            self._unplaced.append(row)
        elif level <= BASIC_LEVEL:
            entries = self.result.data.setdefault(table, [])
            where, entry = (table, len(entries)), self._entry(row, table)
            entries.append(entry)
            self._trace(where, row)
            if level:
                self._lines.append(_Line(where, entry))
                self._join(self._lines[-1], row, level)
        return level

    def _trace(self, where: Where, row: Row) -> None:
        self.result.sources[where] = Cell(row.number)
        self.result.sources |= {(*where, key): Cell(row.number, name) for key, name in _COLUMN_OF.items()}

    def _entry(self, row: Row, table: str) -> dict[str, Any]:
        stats: dict[str, Any] = {"id": _cell(row, "ID"), "name": row.cells.get("Name")}
        element, shields = _element(_cell(row, "Element")), False
        if table == "line":
            beats = _elements(_cell(row, "Strong against"))
            stats |= {"name": _bare_name(row), "element": element, "strong_against": beats}
        elif table == "mascot":
            stats |= {"element": element, "partner": _LEVEL_IN_NAME.sub("", _cell(row, "Partner"))}
        elif table == "ally":
            stats |= {"host": _element(_cell(row, "Host")), "pl": _amount(_cell(row, "PL") or "0")}
            if stats["pl"] is None:
                self._problem(row, "PL", "write what an Ally adds to its VT as a number, such as +1")
            shields = self.result.is_yes(row, "Blocks advantage")
        elif table == "other":
            if is_defined_type(self.result, _cell(row, "Type")):
                self._abilities(row, "ally")  # to check its timing, as it may have rules by now
            stats |= {"type": _cell(row, "Type"), "element": element, "text": self._text(row)}
        abilities = self._abilities(row, table)
        if shields:
            abilities["passive"] = [*as_list(abilities.get("passive", [])), {"cannot": "be_at_disadvantage"}]
        if text := self._text(row):
            stats["timing"] = _cell(row, "Timing")
            if table != "other" or is_defined_type(self.result, stats["type"]):
                stats |= {"printed": text, "keep_by_hand": self.result.is_yes(row, "Keep by hand")}
            if table == "ally":
                cells = (stats["pl"] and signed(stats["pl"]), _cell(row, "Host"), "yes" * shields)
                stats["columns"] = {name: cell for name, cell in zip(_ADDED_TO, cells, strict=True) if cell}
        return {key: value for key, value in stats.items() if value} | abilities

    def _text(self, row: Row) -> str:
        return "\n".join(_cell(row, "Text").replace("\t", " ").splitlines())

    def _abilities(self, row: Row, table: str) -> dict[str, Any]:
        text = self._text(row)
        if not text or table == "other":
            return {}
        read = sheet_abilities.READERS.get(table, sheet_abilities.of_piece)
        try:
            return read(text, _cell(row, "Timing").replace("_", " "))
        except sheet_abilities.UnknownTimingError as error:
            self._problem(row, "Timing", str(error))
            return read(text, "")

    def _join(self, line: _Line, row: Row, level: int) -> None:
        line.rows[level] = row
        for alias in filter(None, (_bare_name(row), _cell(row, "ID"))):
            self._by_alias.setdefault(folded(alias), []).append(line)

    def _line_for(self, row: Row, level: int) -> _Line | None:
        """Of several that fit, the nearest above."""
        stated = _LEVEL_IN_NAME.sub("", _cell(row, "Evolves from"))
        named = self._by_alias.get(folded(stated or _bare_name(row)), [])
        if named or stated:
            free = [line for line in named if level not in line.rows]
        else:
            above = [line for line in self._lines if line.rows[BASIC_LEVEL].number < row.number]
            free = [line for line in above[-1:] if level not in line.rows]
        if free:
            earlier = [line for line in free if line.rows[BASIC_LEVEL].number < row.number]
            return max(earlier, key=lambda line: line.rows[BASIC_LEVEL].number) if earlier else free[0]
        if named:
            self._problem(row, "Evolves from", f"that line already has a PL{level}")
        elif not self._unplaced:
            suggest = len(self.result.problems) < MOST_SUGGESTIONS
            near = suggest and near_miss(stated, [line.entry.get("name", "") for line in self._lines])
            hint = suggesting(near) if stated and near else ""
            self._problem(row, "Evolves from", f"no PL8 in this sheet begins this card's line{hint}")
        self._unplaced += [] if named else [row]
        return None

    def _evolve(self, row: Row, level: int) -> None:
        if (line := self._line_for(row, level)) is None:
            return
        if not _cell(row, "Timing") and EVOLUTION_REMINDER.fullmatch(_cell(row, "Text")):
            row = row._replace(cells={**row.cells, "Text": ""})
        own = self._entry(row, "line")
        element = own.pop("element", None)
        if element and element != line.entry.get("element", element):
            self._problem(
                row, "Element", f"a line has one element, and its PL8 is {line.entry['element'][:20]!r}"
            )
        if _NOTHING.fullmatch(row.cells.get("Strong against", "")):
            own["strong_against"] = []
        for key, absent in (("name", ""), ("strong_against", [])):
            if own.get(key) == line.entry.get(key, absent):
                del own[key]
        if own:
            line.entry[f"pl{level}"] = own
        self._trace((*line.where, f"pl{level}"), row)
        self._join(line, row, level)


SHEET = Sheet(
    COLUMNS, EXAMPLES, lambda name, rows: _Translator(name, rows).result, STATS, ("Element",), _is_own_type
)
