"""The rows of a spreadsheet that define a keyword, a status, a counter or a card type."""

import re
from collections.abc import Mapping, Sequence

from rules.core.effects.language import as_key
from rules.core.set_format.sheets import KEEP, Cell, Row, Translation

LABELS = {"keyword": "Keyword", "status": "Status", "counter": "Counter", "type": "Card type"}
"""What the Type column says for each kind of definition."""

_KINDS = {
    "keyword": r"key ?words?( ability)?",
    "status": r"status(es)?( effect)?",
    "counter": r"counters?",
    "type": r"(card )?types?",
}
_ALLOWED = ("id", "name", "type", "timing", "text", "character", KEEP)
_NOTHING = re.compile(r"[-–—]+|none|n/a|no|false|0", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?: [NX#]| ?[(\[<][NXnx#][)\]>])? ?:?$")
RULE_KEYS = ("if", "do", "passive", "until", "most", "sits", "copies", "replaced_by", "counts_as")


def kind_of(cells: Mapping[str, str]) -> str:
    """A row with stats is a card, whose type may happen to be called Counter."""
    filled = {name.lower(): cell for name, cell in cells.items() if not _NOTHING.fullmatch(cell)}
    written = " ".join(re.findall(r"[^\W_]+", filled.get("type", "").lower()))
    kinds = (kind for kind, sign in _KINDS.items() if re.fullmatch(sign, written))
    return next(kinds, "") if filled.keys() <= set(_ALLOWED) else ""


def take_definitions(rows: Sequence[Row], translation: Translation, *, text: str, name: str) -> list[Row]:
    """Adds the definitions to the translation, and returns the other rows. `text` and `name` are columns."""
    cards = []
    for row in rows:
        if kind := kind_of(row.cells):
            _define(kind, row, translation, Cell(row.number, text), Cell(row.number, name))
        else:
            cards.append(row)
    return cards


def _define(kind: str, row: Row, translation: Translation, text_cell: Cell, name_cell: Cell) -> None:
    cells = {name.lower(): cell for name, cell in row.cells.items() if not _NOTHING.fullmatch(cell)}
    name, text = _PLACEHOLDER.sub("", cells.get("name", "")).strip("[]<> "), cells.get("text", "")
    if not re.fullmatch(r"[A-Za-z][A-Za-z _-]{1,23}", name):
        problem = name_cell, f"a {LABELS[kind].lower()}'s name is 2 to 24 plain letters, spaces or hyphens"
    elif as_key(name) in map(as_key, translation.data.get(kind, ())):
        problem = name_cell, f"{name!r} is defined twice"
    elif not text and kind in ("keyword", "type"):
        problem = text_cell, f"say what this {LABELS[kind].lower()} means"
    else:
        printed = ": ".join(filter(None, (text and cells.get("timing"), text)))
        kept = any(translation.is_yes(row, column) for column in row.cells if column.lower() == KEEP)
        table = {"printed": printed, "keep_by_hand": printed and kept}
        translation.data.setdefault(kind, {})[name] = {key: each for key, each in table.items() if each}
        translation.sources[kind, name] = name_cell
        translation.sources |= {(kind, name, key): text_cell for key in ("printed", *RULE_KEYS)}
        return
    translation.problems.append(problem)


def is_defined_type(translation: Translation, written: str) -> bool:
    return as_key(written) in map(as_key, translation.data.get("type", ()))
