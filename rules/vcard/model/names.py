"""What to call things in public. A face-down VT is known only by its spot."""

from rules.core.engine.events import PLAYER
from rules.vcard.model.state import ACTIVE, VT, Piece, VCardMatch


def spot_name(spot: int) -> str:
    return "Active" if spot == ACTIVE else f"Backstage {spot}"


def name_of(match: VCardMatch, piece: Piece) -> str:
    if not isinstance(piece, VT):
        return match.cards[piece.card].name
    return f"face-down {spot_name(piece.spot)} VT" if piece.face_down else match.cards[piece.top].name


def owned_name(match: VCardMatch, piece: Piece) -> str:
    return f"{PLAYER[piece.seat]}'s {name_of(match, piece)}"


def name_for(match: VCardMatch, piece: Piece, actor: int) -> str:
    """In the account of one player's action, their own face-up pieces need no owner."""
    plain = piece.seat == actor and not (isinstance(piece, VT) and piece.face_down)
    return name_of(match, piece) if plain else owned_name(match, piece)
