"""Changes some of a stored set's rows. Every other card stays exactly as it was."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.core.engine.cards import Card, CardSet, as_source
from rules.core.game import AnyGame
from rules.core.set_format.sheet_definitions import kind_of
from rules.core.set_format.sheets import KEEP
from rules.sets.card_form import CardForm, cells_of
from rules.sets.changed_rows import ChangedRows
from rules.sets.problems import BadSetError
from rules.sets.reading import ParsedSet, checked
from rules.sets.rows import Cells, Rows
from rules.spreadsheets.cells import legible

NEW = ""
"""The key of a row that is being added."""
GONE = "That card has since been changed or removed."


def _rows_of(game: AnyGame, name: str) -> Rows:
    own = (each for each in game.pool.sets if each not in game.built_in.pool.sets)
    found = (each for each in own if each.name.casefold() == name.casefold())
    return Rows(game, next(found, CardSet(name, as_source({"name": name}), (), {})))


def _checked(game: AnyGame, source: ChangedRows, keys: Iterable[str]) -> ParsedSet:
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
    return _checked(game, ChangedRows(game, old, changes, to_read), changes)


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
    source = ChangedRows(game, old, {key: old.cells(key) for key in keys}, keys)
    try:
        return _checked(game, source, keys), keys
    except BadSetError:
        if source.at_fault.isdisjoint(keys):
            raise
    return _reread(game, old, [key for key in keys if key not in source.at_fault])
