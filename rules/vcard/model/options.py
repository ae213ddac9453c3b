"""The options that stand for pieces."""

from typing import TypeVar

from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.vcard.model.state import Ally, Piece

P = TypeVar("P", bound=Piece)


def piece_option(piece: Piece) -> Option:
    return option("piece", "", piece.uid)


def distinct(pieces: list[P]) -> list[P]:
    """For picking one: of Allies that differ in nothing, only the first is worth offering."""
    if len(pieces) < 2:
        return pieces
    firsts: dict[object, P] = {}
    for piece in pieces:
        looks = (
            (piece.host, piece.card, piece.printed, piece.locked) if isinstance(piece, Ally) else piece.uid
        )
        firsts.setdefault(looks, piece)
    return list(firsts.values())
