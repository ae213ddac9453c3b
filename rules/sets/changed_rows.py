"""A stored set's data, put together again with some of its rows changed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy

from rules.core.game import AnyGame
from rules.core.set_format.printed import PrintedCard
from rules.core.set_format.problems import SetProblem, Where
from rules.core.set_format.sheet_definitions import LABELS, kind_of
from rules.core.set_format.sheets import Cell, Row
from rules.sets.printed_text import Data, is_definition, printed_tables
from rules.sets.problems import Problem
from rules.sets.rows import Cells, Rows
from rules.sets.sources import in_a_cell


class ChangedRows:
    """A `Source` of the stored rows with changes. The translator sees all the rows, as one can name another.

    `changes` has each new row by its key, or None to remove it. The text of those in `to_read` is read, and
    the others keep their rules.
    """

    unit = "card"
    notes: Sequence[str] = ()
    clues: Sequence[str] = ()

    def __init__(
        self, game: AnyGame, old: Rows, changes: Mapping[str, Cells | None], to_read: Iterable[str]
    ) -> None:
        self._game, self._old, self._changes, self._to_read = game, old, changes, set(to_read)
        self._keys = [key for key in dict.fromkeys([*old.places, *changes]) if changes.get(key, key)]
        self._rows = [Row(number, self._cells(key)) for number, key in enumerate(self._keys, 1)]
        self._translation = game.sheet.translate(old.data["name"], self._rows)
        self._fresh: dict[str, Where] = {}
        for where, cell in self._translation.sources.items():
            if not cell.column or (is_definition(where) and len(where) == 2):
                self._fresh.setdefault(self._keys[cell.row - 1], where)
        self._key_at = {where: key for key, where in self._fresh.items()}
        self.places: dict[str, Where] = {}
        self._as_stored: set[str] = set()
        self.data = self._assembled()
        self.to_read = {self.places[key] for key in self._to_read & self.places.keys()}
        self.to_read &= printed_tables(self.data).keys()
        self.untouched: Collection[Where] = {self.places[key] for key in self._as_stored}
        self.at_fault: set[str] = set()

    def _cells(self, key: str) -> Cells:
        if key in self._to_read:
            return self._changes[key] or {}
        cells, heading = self._changes.get(key) or self._old.stats(key), self._game.sheet.heading
        stats = {name: cell for name, cell in cells.items() if name.lower() not in ("text", "timing")}
        return stats | ({heading("text"): "…"} if kind_of(stats) else {})

    def _assembled(self) -> Data:
        old, fresh = self._old, self._translation.data
        kinds = {where[0] for where in old.places.values()}
        data = {key: deepcopy(each) for key, each in old.data.items() if key not in kinds}
        for key, words in fresh.items():  # such as VCard's elements
            if isinstance(words, list) and isinstance(words[0], str):
                data[key] = list(dict.fromkeys([*data.get(key, ()), *words]))
        # An entry that gains, loses or changes a row is put together again.
        left = {old.places[key][:2] for key in self._changes if key in old.places}
        joined = {self._fresh[key][:2] for key in self._changes if key in self._fresh}
        left |= {old.places[key][:2] for key, where in self._fresh.items() if key and where[:2] in joined}
        added: dict[Where, Where] = {}
        for key in self._keys:
            if key in old.places and (where := old.places[key])[:2] not in left:
                if len(where) == 2:
                    added[where] = self._add(data, where, deepcopy(dict(old.table(key))))
                self._as_stored.add(key)
                self.places[key] = (*added[where[:2]], *where[2:])
            elif len(where := self._fresh.get(key, ())) == 2:
                self._add_rows(data, key, where)
        return data

    def _add(self, data: Data, where: Where, table: Data) -> Where:
        kind = str(where[0])
        if kind in LABELS:
            data.setdefault(kind, {})[where[1]] = table
            return where
        data.setdefault(kind, []).append(table)
        return kind, len(data[kind]) - 1

    def _add_rows(self, data: Data, key: str, where: Where) -> None:
        fresh = self._translation.data[str(where[0])][where[1]]
        within = {name: self._key_at[*where, name] for name in fresh if (*where, name) in self._key_at}
        counted = self._game.sheet_rows.counted_keys
        table = {name: each for name, each in self._table(key, fresh).items() if name not in counted}
        for name in (each[2] for each in self._old.places.values() if each[:-1] == self._old.places.get(key)):
            table.pop(str(name), None)
        table |= {name: self._table(each, fresh[name]) for name, each in within.items()}
        table |= {name: fresh[name] for name in counted if name in fresh}
        place = self.places[key] = self._add(data, where, table)
        self.places |= {each: (*place, name) for name, each in within.items()}

    def _table(self, key: str, fresh: Data) -> Data:
        old = deepcopy(dict(self._old.table(key))) if key in self._old.places else {}
        if key not in self._changes:
            return old | {name: fresh[name] for name in ["id"] if name in fresh}
        if key in self._to_read:
            return fresh | {name: old[name] for name in ["reminder"] if name in old}
        if is_definition(self._fresh[key]):
            return old
        kept = (*self._game.sheet_rows.rule_keys, *PrintedCard.model_fields, "text")
        return {name: each for name, each in fresh.items() if name not in kept} | {
            name: each for name, each in old.items() if name in kept
        }

    def problems(self, problems: Iterable[SetProblem]) -> list[Problem]:
        placed = [
            (cell, text)
            for cell, text in self._translation.problems
            if self._keys[cell.row - 1] not in self._as_stored
        ]
        keys = {where: key for key, where in self.places.items()}
        placed += [(self._cell(keys, problem.where), problem.text) for problem in problems]
        first: dict[tuple[Cell, str], Problem] = {}
        for cell, text in placed:
            self.at_fault |= {self._keys[cell.row - 1]} if cell.row else set()
            card = self._name(self._rows[cell.row - 1]) if cell.row else ""
            words = in_a_cell(text, self._translation.advice.get(cell, "")).replace("this sheet", "this set")
            first.setdefault((cell, "" if cell.column else text), Problem(0, card, cell.column, words))
        return list(first.values())

    def _cell(self, keys: Mapping[Where, str], where: Where) -> Cell:
        size = next((size for size in (3, 2) if where[:size] in keys), 0)
        if not size or (key := keys[where[:size]]) not in self._fresh:
            return Cell(0)
        path, sources = (*self._fresh[key], *where[size:]), self._translation.sources
        return next(sources[path[:length]] for length in range(len(path), 0, -1) if path[:length] in sources)

    def _name(self, row: Row) -> str:
        return row.cells.get(self._game.sheet.heading("name"), "")

    def names(self) -> set[str]:
        return {self._name(row) for row in self._rows}
