"""A plain PROJECT:WAIFUR board, and its parts."""

from dataclasses import replace

from rules.games import GAMES
from rules.waifur.model.cards import Type
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView

CARDS = tuple(GAMES["waifur"].pool.cards.values())
OF_TYPE = {card.type: card for card in CARDS}
HERO = replace(OF_TYPE[Type.WAIFUR], name="Hero", level=1, hp=10)
SWORD = replace(OF_TYPE[Type.WEAPON], name="Sword")
PROGRAM = ProgramView(SWORD, 4, 0, 2, True, None, (), False, ())
WAIFUR = WaifurView(HERO, 0, True, ("blade",), 0, 4, 2, 0, 0, False, (PROGRAM,))
SIDE = SideView((WAIFUR,) * 3, 7, 30, 5, (0, 0, 0, 0))
PLAIN = BoardView((SIDE, SIDE), "action", 2, None, 0, None, ())
