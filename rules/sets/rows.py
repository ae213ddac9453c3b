"""A stored set's cards and definitions, each as a row of a spreadsheet."""

from collections.abc import Mapping
from typing import Any

from rules.core.engine.cards import Card, CardSet, Definition
from rules.core.game import AnyGame
from rules.core.set_format.definitions import tables, title_of
from rules.core.set_format.problems import Where
from rules.core.set_format.sheet_definitions import LABELS
from rules.core.set_format.sheets import KEEP, CardText
from rules.sets.printed_text import is_as_read

Item = Card | Definition
Cells = dict[str, str]


def key_of(item: Item) -> str:
    """No card's id has a full stop in it."""
    return item.id if isinstance(item, Card) else f"{item.kind}.{item.name}"


def items_of(card_set: CardSet[Any]) -> dict[str, Item]:
    return {key_of(item): item for item in (*card_set.definitions, *card_set.cards)}


class Rows:
    """Each method takes a row's `key_of`."""

    def __init__(self, game: AnyGame, card_set: CardSet[Any]) -> None:
        self._game = game
        self.data = game.stored_data(card_set.source)
        self.items = items_of(card_set)
        self.places: dict[str, Where] = {
            f"{kind}.{title_of(word)}": (kind, word) for kind in LABELS for word, _ in tables(self.data, kind)
        }
        self.places |= game.sheet_rows.places(self.data)

    def table(self, key: str) -> Mapping[str, Any]:
        kind, at, *within = self.places[key]
        entry: Mapping[str, Any] = self.data[str(kind)][at]
        return entry.get(str(within[0]), {}) if within else entry

    def is_as_read(self, key: str) -> bool:
        return is_as_read(self._game, self.places[key], self.table(key))

    def stats(self, key: str) -> Cells:
        item, heading = self.items[key], self._game.sheet.heading
        if isinstance(item, Definition):
            return {heading("name"): item.name, heading("type"): LABELS[item.kind]}
        cells = self._game.sheet_rows.stats(self.data, self.places[key], item)
        return {column: cell for column, cell in cells.items() if cell}

    def text(self, key: str) -> CardText:
        item, table, heading = self.items[key], self.table(key), self._game.sheet.heading
        if self.is_as_read(key):
            # A VT's PL column holds its level, and has no key that text could add to.
            read = {column: "" for name, column in self._game.sheet_rows.added_to.items() if name in table}
            typed = {"text": item.printed, "timing": table.get("timing", ""), KEEP: "yes" * item.kept}
            return CardText(read | table.get("columns", {}) | {heading(k): cell for k, cell in typed.items()})
        if isinstance(item, Card):
            return self._game.sheet_rows.text(self.places[key], table, item)
        return CardText({heading("text"): item.meaning if table else ""}, exact=not table)

    def cells(self, key: str) -> Cells:
        return {column: cell for column, cell in {**self.stats(key), **self.text(key).cells}.items() if cell}
