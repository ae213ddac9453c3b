"""Changes some of a stored set's rows. Every other card stays exactly as it was."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from rules.core.engine.cards import Card, CardSet, as_source
from rules.core.game import AnyGame
from rules.core.set_format.printed import PrintedCard
from rules.core.set_format.problems import SetProblem, Where
from rules.core.set_format.sheet_definitions import LABELS, kind_of
from rules.core.set_format.sheets import KEEP, Cell, Row
from rules.sets.card_form import CardForm, cells_of
from rules.sets.printed_text import Data, is_definition, printed_tables
from rules.sets.problems import BadSetError, Problem
from rules.sets.reading import ParsedSet, checked
from rules.sets.rows import Cells, Rows
from rules.sets.sources import in_a_cell
from rules.spreadsheets.cells import legible

NEW = ""
"""The key of a row that is being added."""
GONE = "That card has since been changed or removed."


def _rows_of(game: AnyGame, name: str) -> Rows:
    own = (each for each in game.pool.sets if each not in game.built_in.pool.sets)
    found = (each for each in own if each.name.casefold() == name.casefold())
    return Rows(game, next(found, CardSet(name, as_source({"name": name}), (), {})))


class _Edited:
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


def _checked(game: AnyGame, source: _Edited, keys: Iterable[str]) -> ParsedSet:
    parsed = checked(game, source)
    now = {where: key for key, where in Rows(game, parsed.card_set).places.items()}
    return replace(parsed, changed=tuple(now[source.places[key]] for key in keys if key in source.places))


def edited(game: AnyGame, set_name: str, key: str, cells: Cells | None) -> ParsedSet:
    """The set with one row added, changed or removed. It may be a new set. Raises `BadSetError`."""
    old = _rows_of(game, set_name)
    if key != NEW and key not in old.places:
        raise BadSetError(GONE)
    before = old.cells(key) if key != NEW else {}
    changes, to_read = {key: cells}, set[str]()
    if cells and (key == NEW or old.text(key).exact or _has_new_rules(game, before, cells)):
        to_read.add(key)
    for other in _affected(game, old, key, before, cells or {}):
        changes[other] = old.cells(other)
        to_read.add(other)
    for other, renamed in _references(game, old, key, before, cells or {}).items():
        changes[other] = (changes.get(other) or old.cells(other)) | renamed
    return _checked(game, _Edited(game, old, changes, to_read), changes)


def edited_cells(game: AnyGame, set_name: str, key: str, cells: Cells) -> ParsedSet:
    """As `edited`, but the row's other cells stay. An empty cell is cleared."""
    old = _rows_of(game, set_name)
    if key not in old.places:
        raise BadSetError(GONE)
    return edited(game, set_name, key, {k: cell for k, cell in (old.cells(key) | cells).items() if cell})


def edited_in_form(game: AnyGame, set_name: str, key: str, form: CardForm) -> ParsedSet:
    """A card that was kept by hand stays so until its text changes."""
    if not (set_name := " ".join(legible(set_name).split())):
        raise BadSetError("Give its set a name.")
    cells, item = cells_of(game.sheet, form), _rows_of(game, set_name).items.get(key)
    if item and item.kept and cells.get(game.sheet.heading("text"), "").split() == item.printed.split():
        cells.setdefault(game.sheet.heading(KEEP), "yes")
    return edited(game, set_name, key, cells)


def _has_new_rules(game: AnyGame, before: Cells, after: Cells) -> bool:
    columns = (*map(game.sheet.heading, ("type", "timing", "text", KEEP)), *game.sheet_rows.rule_columns)
    return any(before.get(column, "").split() != after.get(column, "").split() for column in columns)


def _affected(game: AnyGame, old: Rows, key: str, before: Cells, after: Cells) -> list[str]:
    """The rows to read again: those that mention a definition that changes, or a name that comes or goes."""
    name = game.sheet.heading("name")
    if before.get(name) == after.get(name) and not (kind_of(before) or kind_of(after)):
        return []
    words = [cells[name] for cells in (before, after) if name in cells]
    # A word's ending changes with its use, as in "Daze" and "Dazing", or in "Rally N" and "Rallied".
    stems = [re.sub(r"(?<=\w{3})(ed|[ey])?( [NX])?$", "", word) for word in words]
    found: dict[str, None] = {}
    for stem in stems:
        mention = re.compile(rf"(?<!\w){re.escape(stem)}", re.IGNORECASE)
        for other, item in old.items.items():
            if other == key or other in found:
                continue
            is_of_it = old.places[other][0] != "type" and mention.match(old.table(other).get("type", ""))
            is_waiting = isinstance(item, Card) and item.look_up_only
            if (is_of_it or mention.search(item.printed)) and (is_waiting or old.is_as_read(other)):
                found[other] = None
                stems += [] if isinstance(item, Card) else [item.name[: max(3, len(item.name) - 2)]]
    return list(found)


def _references(game: AnyGame, old: Rows, key: str, before: Cells, after: Cells) -> dict[str, Cells]:
    """The cells of other rows that follow a card to its new name or id."""
    id_column, name_column = game.sheet.heading("id"), game.sheet.heading("name")
    moves = {
        before[column].casefold(): after[column]
        for column in (id_column, name_column)
        if column in before and column in after and before[column] != after[column]
    }
    if not (moves and game.sheet_rows.references):
        return {}
    # The higher levels of a line have its name because it has.
    for other, item in old.items.items():
        if old.places[other][:2] != old.places[key][:2] or len(old.places[other]) < len(old.places[key]):
            moves.pop(item.name.casefold(), None)
    found = {}
    for other in old.places.keys() - {key}:
        cells = old.stats(other)
        named = {column: cells.get(column, "").casefold() for column in game.sheet_rows.references}
        if renamed := {column: moves[cell] for column, cell in named.items() if cell in moves}:
            found[other] = renamed
    return found


def enforced(game: AnyGame, set_name: str) -> ParsedSet:
    """The set with the text read of every card that is played by hand, unless it was kept so."""
    old = _rows_of(game, set_name)
    waiting = [key for key, item in old.items.items() if item.by_hand and not item.kept]
    inexact = [key for key in waiting if not old.text(key).exact]
    # A card that is partly written as steps is read from its generated text, which must then be read whole.
    parsed, tried = _reread(game, old, inexact) if inexact else (None, [])
    cards = parsed.game.pool.cards if parsed else {}
    left = set(inexact) - {key for key in tried if key in cards and not cards[key].by_hand}
    return _reread(game, old, [key for key in waiting if key not in left])[0]


def _reread(game: AnyGame, old: Rows, keys: Sequence[str]) -> tuple[ParsedSet, Sequence[str]]:
    """Leaves out any that would be refused."""
    source = _Edited(game, old, {key: old.cells(key) for key in keys}, keys)
    try:
        return _checked(game, source, keys), keys
    except BadSetError:
        if source.at_fault.isdisjoint(keys):
            raise
    return _reread(game, old, [key for key in keys if key not in source.at_fault])
