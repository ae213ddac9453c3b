"""Small sets."""

import pytest

from rules.games import GAMES
from rules.sets import BadSetError, read
from rules.sets.sources import Spreadsheet
from tests.rules.sets.files import delimited

VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]


def problems(game, filename, content, name=""):
    with pytest.raises(BadSetError) as refused:
        read(game, filename, content.encode() if isinstance(content, str) else content, name)
    return list(refused.value.problems)


def support(abilities="", name="Buoy", number=950):
    """A PROJECT:WAIFUR card, whose abilities begin on its eighth line."""
    stats = 'type = "support"\nlevel = 1\ncost = 0\npp = 1'
    return f'[[program]]\nid = "P{number}-{name}"\nname = "{name}"\n{stats}\n{abilities}\n'


def vt(abilities="", name="Buoy", number=1):
    """A VCard set with one line."""
    stats = 'element = "water"\nstrong_against = "fire"'
    return f'[[line]]\nnumber = {number}\nname = "{name}"\n{stats}\n{abilities}\n'


def nested(depth, step="{ draw = 1 }", within="may"):
    return f"{{ {within} = " * (depth - 1) + step + " }" * (depth - 1)


def on_install(step):
    return support(f'auto = [{{ on = "install", do = {step} }}]')


def faces(card_set):
    return [(card.id, card.title, card.type_line, card.text, card.by_hand) for card in card_set.cards]


def by_name(parsed):
    return {card.name: card for card in parsed.card_set.cards}


def spell(game, name, text, **cells):
    """The row of a card that does its text and is gone."""
    return {"name": name, "type": "Boost" if game.key == "vcard" else "Skill", "text": text, **cells}


def sheet_of(*rows):
    header = list(dict.fromkeys(column for row in rows for column in row))
    return delimited([header, *([row.get(column, "") for column in header] for row in rows)])


def stored_unread(game, sheet, name="Own"):
    """The set as releases before the reader stored it: by-hand abilities, and no printed text."""

    def stripped(value):
        if isinstance(value, dict):
            return {
                k: stripped(each) for k, each in value.items() if k not in ("printed", "timing", "columns")
            }
        return [*map(stripped, value)] if isinstance(value, list) else value

    return game.compile_set(stripped(Spreadsheet(game.sheet, sheet, name).data))
