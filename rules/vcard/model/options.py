"""The options that stand for pieces."""

from collections.abc import Iterable
from typing import TypeVar

from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import Lasting
from rules.vcard.model.state import Ally, Piece

P = TypeVar("P", bound=Piece)


def piece_option(piece: Piece) -> Option:
    return option("piece", "", piece.uid)


def distinct(pieces: list[P], lasting: Iterable[Lasting] = ()) -> list[P]:
    """For picking one: of Allies that differ in nothing, only the first is worth offering."""
    if len(pieces) < 2:
        return pieces
    firsts: dict[object, P] = {}
    changed = {each.target for each in lasting}
    for piece in pieces:
        looks: object = piece.uid
        if isinstance(piece, Ally) and piece.uid not in changed:
            looks = (piece.host, piece.card, piece.printed, piece.locked)
        firsts.setdefault(looks, piece)
    return list(firsts.values())
