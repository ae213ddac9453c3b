"""Sets written as spreadsheet rows."""

from rules.core.engine.cards import Pool
from rules.core.set_format.sheets import Row
from rules.vcard.game import VCARD


def row(name, kind, text="", **cells):
    named = {
        {"id": "ID", "pl": "PL"}.get(key, key.replace("_", " ").capitalize()): v for key, v in cells.items()
    }
    return {
        key: str(cell) for key, cell in {"Name": name, "Type": kind, "Text": text, **named}.items() if cell
    }


def translated(*rows):
    return VCARD.sheet.translate("Home Brew", [Row(number, cells) for number, cells in enumerate(rows, 2)])


def set_of(*rows):
    translation = translated(*rows)
    assert translation.problems == []
    return VCARD.compile_set(translation.data)


def pool_of(*rows):
    return Pool([*VCARD.pool.sets, set_of(*rows)])
