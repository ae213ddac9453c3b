"""Options that stand for cards."""

from collections.abc import Iterable
from functools import lru_cache

from rules.core.engine.questions import Option

option = lru_cache(maxsize=8192)(Option)
"""A cached `Option` constructor. The same few are listed again and again, and a lookup is faster."""


def card_options(cards: Iterable[str], copies: int = 1) -> list[Option]:
    """In an order that says nothing of where the cards lie, and with no more copies than can be picked."""
    ordered = sorted(cards)
    return [
        option("card", card) for at, card in enumerate(ordered) if at < copies or ordered[at - copies] != card
    ]


def hand_is_secret(hand: list[str], count: int) -> bool:
    """Whether picking from a hand could be a real choice, for all that the opponent knows."""
    return len(hand) > count
