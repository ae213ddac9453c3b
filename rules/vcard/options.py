"""The options that stand for cards and pieces."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from rules.core.questions import Option
from rules.vcard.state import Ally, Piece

P = TypeVar("P", bound=Piece)

option = lru_cache(maxsize=4096)(Option)
"""Makes an `Option`. The same few are listed again and again, and finding one beats building it."""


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


def card_options(cards: Iterable[str], copies: int = 1) -> Iterator[Option]:
    """In an order that says nothing of where the cards lie, and with no more copies than can be picked."""
    ordered = sorted(cards)
    for at, card in enumerate(ordered):
        if at < copies or ordered[at - copies] != card:
            yield option("card", card)


def hand_is_secret(hand: list[str], count: int) -> bool:
    """Whether picking from a hand could be a real choice, for all that the opponent knows."""
    return len(hand) > count
