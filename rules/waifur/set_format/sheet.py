"""PROJECT:WAIFUR's cards as a spreadsheet, a row a card."""

import re
from collections.abc import Sequence
from typing import Any

from rules.core.effects.language import as_key
from rules.core.set_format.problems import Where
from rules.core.set_format.sheet_definitions import is_defined_type, take_definitions
from rules.core.set_format.sheets import KEEP, YES, Cell, Row, Sheet, Translation
from rules.core.text.wording import did_you_mean
from rules.waifur.model.cards import HIDDEN, PRIORITY, REMOTE, REVERSAL
from rules.waifur.set_format.sheet_columns import COLUMNS, EXAMPLES, STATS
from rules.waifur.set_format.sheet_timings import Line, TimingError, abilities

_TYPES = {
    **dict.fromkeys(("waifur", "waifu", "character"), "waifur"),
    **{kind + ending: kind for kind in ("weapon", "support", "skill") for ending in ("", "s")},
    **dict.fromkeys(("virus", "viruses"), "virus"),
}
_NOTHING = ("-", "–", "—", "0", "no", "n", "none", "n/a", "false")
_STYLES = {"melee": "melee", "m": "melee", "ranged": "ranged", "range": "ranged", "r": "ranged"}
_ENEMY = {"ally": "", "own": "", **dict.fromkeys(("enemy", "opponent", *YES), "enemy")}
_PROGRAMS_ONLY = ("cost", "extra cost", "pp", "crit", "pwr", "attack", "hits", "targets", "tags", "on enemy")
_ADDED_TO = ("shield", "attack", "hits", "targets", "tags", "on enemy")
"""The columns that a card's text may also speak of."""
_NO_STATS = ("id", "name", "type", "character", "timing", "text", KEEP)
_SHIELD = re.compile(r"(\d{1,9})\s*[x×]?\s*\[?shield\]?|\[?shield\]?\s*[x×]?\s*(\d{0,9})", re.IGNORECASE)
_LEVEL = re.compile(r"(?:(?:level|lvl?)\.? ?|')?0*(\d)(?:[.,]0+)?", re.IGNORECASE)
_ONLY_TAGS = re.compile(
    r"(?:(?:\d{1,9}[x×](?=\[shield))?\[(?!manual|auto|global)[a-z -]{1,16}\][ ,]*)+", re.IGNORECASE
)


def _words(cell: str) -> list[str]:
    """A list as people write one: with commas, slashes or brackets, or else with spaces."""
    parts = re.split(r"[,;/|+\n\[\]]" if re.search(r"[,;/|+\n\[]", cell) else r"\s", cell.lower())
    return ["-".join(part.split()) for part in parts if part.strip()]


def _kind(cell: str) -> str:
    return _TYPES.get(re.sub(r"\W|\bprogram\b", "", cell.lower()), "")


class _Card:
    """One row on its way to being an entry."""

    def __init__(self, row: Row, translation: Translation) -> None:
        self.number, self.translation = row.number, translation
        self.written = row.cells
        self.cells = {column: cell for column, cell in row.cells.items() if cell.lower() not in _NOTHING}
        if level := _LEVEL.fullmatch(self.cells.get("level", "")):
            self.cells["level"] = level[1]
        self.entry: dict[str, Any] = {}
        self.columns: dict[Where, str] = {(): ""}

    def _problem(self, column: str, words: str) -> None:
        self.translation.problems.append((Cell(self.number, column), words))

    def put(self, key: str, value: Any, column: str = "") -> None:
        self.columns[(key,)] = column or key
        if value or value == 0:
            self.entry[key] = value

    def count(self, column: str, default: int | None = None) -> int | str | None:
        """What is no number is passed on, for the set's own checks to refuse."""
        cell = self.cells.get(column, "0" if self.written.get(column) == "0" else None)
        return default if cell is None else int(cell) if re.fullmatch(r"-?\d{1,9}", cell) else cell

    def one_of(self, column: str, meanings: dict[str, str], advice: str) -> str:
        cell = self.cells.get(column, "").lower()
        if cell and cell not in meanings:
            self._problem(column, f"{advice}{did_you_mean(cell, meanings)}")
        return meanings.get(cell, "")

    def translate(self) -> None:
        printed = self.cells.get("type", "waifur" if "hp" in self.cells else "")
        if not printed or printed.lower() == "program":
            self._problem("type", "give its type: waifur, weapon, support, skill or virus")
            return
        kind = _kind(printed)
        own_type = printed if not kind and is_defined_type(self.translation, printed) else ""
        if own_type:  # its rules are yet to be read, so its stats say what it is most like
            armed = self.cells.keys() & {"crit", "pwr", "hits"}
            kind = "skill" if "pp" not in self.cells else "weapon" if armed else "support"
        name = self.written.get("name", "")
        self.put("id", self.written.get("id") or self._made_up_id(name, kind))
        self.put("name", name)
        self.put("character", self.cells.get("character"))
        if kind == "waifur":
            self._waifur()
        elif kind:
            self._program(kind, own_type)
        else:
            self.put("type", printed)
            self.put("text", "\n".join(self.cells.get("text", "").splitlines()))
            self.put("timing", self.cells.get("timing") if "text" in self.cells else "")
            # Its stats are wanted if its type is ever defined.
            self.put(
                "columns",
                {name: cell for name, cell in self.written.items() if name not in _NO_STATS} or None,
            )
        table = {"waifur": "waifur", "": "other"}.get(kind, "program")
        entries = self.translation.data.setdefault(table, [])
        for path, column in self.columns.items():
            self.translation.sources[(table, len(entries), *path)] = Cell(self.number, column)
        entries.append(self.entry)

    def _made_up_id(self, name: str, kind: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9]", "", name)[:34] or f"Row{self.number}"
        return f"{stem}-LV{str(self.count('level', 1))[:1]}" if kind == "waifur" else stem

    def _refuse(self, columns: Sequence[str], kind: str) -> None:
        for column in columns:
            if column in self.cells:
                self._problem(column, f"a {kind} has none, so leave this empty")

    def _waifur(self) -> None:
        self._refuse(_PROGRAMS_ONLY, "waifur")
        self.put("level", self.count("level", 1))
        for column in ("hp", "mb", "shield"):
            self.put(column, self.count(column))
        self.put("mastery", _words(self.cells.get("mastery", "")))
        self._printed(self.cells.get("text", ""))
        self._effects("waifur", self._lines("waifur", self.cells.get("text", "")), None)

    def _program(self, kind: str, own_type: str) -> None:
        self._refuse(("hp", "mastery"), own_type or kind)
        self.put("type", own_type or kind)
        self.put("level", self.count("level", 1))
        self.put("cost", self.count("cost", 0))
        self.put("extra_cost", self._extra_cost(), "extra cost")
        for column in ("mb", "pp", "crit", "pwr", "shield"):
            # A missing PP is written as 0, so that the error has a cell to point at.
            self.put(column, self.count(column) or (0 if column == "pp" and kind != "skill" else None))
        text = [line.strip() for line in self.cells.get("text", "").splitlines()]
        self._tags([self.cells.get("tags", ""), *filter(self._is_only_tags, text)])
        self.put("host", self.one_of("on enemy", _ENEMY, "write yes or no"), "on enemy")
        printed = "\n".join(line for line in text if not self._is_only_tags(line)).strip()
        self._printed(printed)
        lines = self._lines(kind, printed)
        self._effects(kind, lines, self._attack(kind, lines))

    def _is_only_tags(self, line: str) -> bool:
        """One of the set's keywords may be written as a tag is."""
        keywords = {as_key(word) for word in self.translation.data.get("keyword", ())}
        return bool(_ONLY_TAGS.fullmatch(line)) and keywords.isdisjoint(map(as_key, _words(line)))

    def _printed(self, text: str) -> None:
        if not text:
            return
        self.put("printed", text, "text")
        self.put("timing", self.cells.get("timing"))
        self.put("keep_by_hand", self.translation.is_yes(Row(self.number, self.written), KEEP) or None, KEEP)
        # The lines of the text that were only tags have been taken out of it.
        stats = {"tags": ", ".join(self.entry.get("tags", ())), "shield": str(self.entry.get("shield") or "")}
        typed = {**self.written, **stats}
        self.put("columns", {name: typed[name] for name in _ADDED_TO if typed.get(name)}, "text")

    def _extra_cost(self) -> dict[str, int]:
        """As in "2 blade, 1 scope", "blade x2" or "blade, blade"."""
        costs: dict[str, int] = {}
        for part in filter(str.strip, re.split(r"[,;/|+\n]", self.cells.get("extra cost", "").lower())):
            amounts = re.findall(r"\d+", part)
            icon = "-".join(re.findall(r"[^\W\d]+", re.sub(r"(?:\bx\s*)?\d+(?:\s*x\b)?", " ", part)))
            if not icon or len(amounts) > 1:
                self._problem("extra cost", "give each amount with its icon, as in: 2 blade, 1 scope")
                return {}
            costs[icon] = costs.get(icon, 0) + (int(amounts[0][:9]) if amounts else 1)
        return costs

    def _tags(self, cells: list[str]) -> None:
        tags: list[str] = []
        for cell in cells:
            if (shield := _SHIELD.search(cell)) and "shield" not in self.entry:
                self.put("shield", int(shield[1] or shield[2] or 1), "tags")
            tags += _words(_SHIELD.sub("", cell))
        ruled = (PRIORITY, HIDDEN, REVERSAL, REMOTE)
        for tag in tags:
            guess = did_you_mean(
                tag, [each for each in ruled if each[:3] == tag[:3] or each[-4:] == tag[-4:]]
            )
            if guess and tag not in ruled:
                self._problem("tags", f"no rule is tagged {tag[:20]!r}{guess}")
        self.put("tags", list(dict.fromkeys(tags)))

    def _lines(self, kind: str, text: str) -> list[Line]:
        try:
            return abilities(text, self.cells.get("timing", ""), kind)
        except TimingError as error:
            self._problem("timing", str(error))
            return []

    def _attack(self, kind: str, lines: list[Line]) -> dict[str, Any] | None:
        styles = [line.attack_style for line in lines if line.attack_style is not None]
        style = self.one_of("attack", _STYLES | dict.fromkeys(YES, "melee"), "write melee, ranged or none")
        declined = "attack" in self.written and "attack" not in self.cells
        armed = kind in ("weapon", "skill") and not declined and self.cells.keys() & {"crit", "pwr", "hits"}
        if not (style or styles or armed):
            return None
        counts = {column: self.count(column) for column in ("hits", "targets")}
        style = style or next(filter(None, styles), "melee")
        return {"attack": style} | {key: count for key, count in counts.items() if count not in (None, 0, 1)}

    def _effects(self, kind: str, lines: list[Line], attack: dict[str, Any] | None) -> None:
        effects = [line.effect(kind, attack) for line in lines]
        if attack and all(line.attack_style is None for line in lines):
            effects.insert(0, ("manual", {"do": [attack]}))
        for table, effect in effects:
            where = (table, len(self.entry.setdefault(table, [])))
            self.entry[table].append(effect)
            self.columns |= {(table,): "text", where: "timing", (*where, "do"): "text"}
            self.columns[(*where, "cost")] = "text"
            self.columns |= {(*where, "do", 0, column): column for column in ("hits", "targets")}


def translate(name: str, rows: Sequence[Row]) -> Translation:
    translation = Translation({"name": name})
    for row in take_definitions(rows, translation, text="text", name="name"):
        _Card(row, translation).translate()
    return translation


SHEET = Sheet(
    COLUMNS, EXAMPLES, translate, STATS, STATS["Weapon"], lambda cell: _kind(cell) not in ("", "support")
)
