"""What to call things in public. A face-down VT is known only by its spot."""

from rules.core.engine.events import PLAYER
from rules.vcard.model.state import ACTIVE, VT, Duel, Piece


def spot_name(spot: int) -> str:
    return "Active" if spot == ACTIVE else f"Backstage {spot}"


def name_of(game: Duel, piece: Piece) -> str:
    if not isinstance(piece, VT):
        return game.cards[piece.card].name
    return f"face-down {spot_name(piece.spot)} VT" if piece.face_down else game.cards[piece.top].name


def owned_name(game: Duel, piece: Piece) -> str:
    return f"{PLAYER[piece.seat]}'s {name_of(game, piece)}"


def name_for(game: Duel, piece: Piece, actor: int) -> str:
    """In the account of one player's action, their own face-up pieces need no owner."""
    plain = piece.seat == actor and not (isinstance(piece, VT) and piece.face_down)
    return name_of(game, piece) if plain else owned_name(game, piece)
