"""Small sets."""

import pytest

from rules.games import GAMES
from rules.sets import BadSetError, read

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
