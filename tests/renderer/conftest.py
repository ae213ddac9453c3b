from dataclasses import replace

import pytest

from rules.games import GAMES
from rules.vcard.model.cards import Type
from rules.vcard.model.view import BoardView, PieceView, SideView, VTView

VCARD = GAMES["vcard"]


@pytest.fixture(scope="session")
def cards():
    return tuple(VCARD.pool.cards.values())


@pytest.fixture(scope="session")
def plain_board():
    vt = VTView(VCARD.pool.titled("Monarch PL8"), False, 8, (("base", 8),), False, 0, False, False, ())
    side = SideView((vt, vt, None, None, None), (), None, 0, 0, 7, 40, 1, ())
    return BoardView((side, side), "turns", 1, 2, False, 0, None, ())


@pytest.fixture(scope="session")
def full_board(cards, plain_board):
    """Ten VTs with the longest names, each with something on it, and one a side with six Allies."""
    by_length = sorted(cards, key=lambda card: -len(card.name))
    vts, allies, mascots, boosts = (
        [card for card in by_length if card.type is kind]
        for kind in (Type.VT, Type.ALLY, Type.MASCOT, Type.BOOST)
    )
    six = tuple(PieceView(card, locked=index % 2 == 0) for index, card in enumerate(allies[:6]))

    def vt(card, *changes, **facts):
        parts = (("base", card.level), *changes)
        pl = sum(amount for _, amount in parts)
        return replace(plain_board.sides[0].spots[0], card=card, pl=pl, parts=parts, **facts)

    def side(seat):
        own = vts[seat::2]
        bonuses = (("effects", 4), ("Allies", 1), ("Food", 2), ("Burn", -2), ("Mascot", 2), ("advantage", 1))
        spots = (
            vt(own[0], *bonuses, locked=True, decay=2, bolstered=True, allies=() if seat else six),
            vt(own[2], ("effects", -20), decay=3),
            vt(own[4], ("Allies", 1), ("Burn", -2), locked=True, allies=six if seat else ()),
            vt(own[6], submerged=True),
            vt(own[8], ("Food", 1), bolstered=True),
        )
        waiting = (f"Grow: {own[0].name}", f"Aftershock: {own[2].name}")
        return SideView(spots, (0, 2), PieceView(mascots[seat], True), 2, 12, 14, 10, 22, waiting)

    return BoardView((side(0), side(1)), "turns", 10, 6, True, 1, None, ((1, boosts[0]), (0, boosts[1])))
