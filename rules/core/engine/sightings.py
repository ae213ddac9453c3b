"""The cards that have been seen to join a hand. It is all public, and only the computer reads it."""

from collections import Counter
from collections.abc import Iterable

from rules.core.engine.state import State, with_item


def joined_hand(state: State, seat: int, cards: Iterable[str]) -> None:
    state.sighted = with_item(state.sighted, seat, (*state.sighted[seat], *cards))


def shown_in_hand(state: State, seat: int, cards: Iterable[str]) -> None:
    """They may be the very ones that were seen before."""
    joined_hand(state, seat, (Counter(cards) - Counter(state.sighted[seat])).elements())


def left_hand(state: State, seat: int, card: str) -> None:
    """In plain sight."""
    if card in (sighted := state.sighted[seat]):
        at = sighted.index(card)
        state.sighted = with_item(state.sighted, seat, sighted[:at] + sighted[at + 1 :])


def left_hand_unseen(state: State, seat: int) -> None:
    """It could have been any of them."""
    state.sighted = with_item(state.sighted, seat, ())
