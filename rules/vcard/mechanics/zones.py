"""Moving cards among the deck, the hand and the discard pile."""

from collections.abc import Iterable

from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.vcard.model.state import Side, VCardMatch


def shuffle_deck(match: VCardMatch, side: Side) -> None:
    chance.shuffle(match.state, side.deck)
    side.known_top = (0, 0)


def shuffle_in(match: VCardMatch, side: Side, cards: Iterable[str]) -> None:
    side.deck += cards
    shuffle_deck(match, side)


def put_on_top(side: Side, cards: list[str]) -> None:
    """Cards that both players have seen. The first ends up on top."""
    side.deck += reversed(cards)
    side.known_top = tuple(known + len(cards) for known in side.known_top)


def take_top(side: Side) -> str:
    if side.known_top != (0, 0):
        side.known_top = tuple(max(0, known - 1) for known in side.known_top)
    return side.deck.pop()


def refill_deck(match: VCardMatch, seat: int, wanted: int, effect: int) -> None:
    """Pay the empty-deck penalty if the deck is short, and shuffle the discards in beneath what is left."""
    side = match.state.sides[seat]
    if len(side.deck) >= wanted or (not side.discard and side.penalised_by == effect):
        return
    side.penalised_by = effect
    for vt in side.vts:
        vt.modifier -= 1
    chance.shuffle(match.state, side.discard)
    side.deck[:0] = side.discard
    refill = ", and their discard pile is shuffled in" if side.discard else ""
    side.discard.clear()
    match.say(f"{PLAYER[seat]}'s deck has run out: each of their VTs gets −1 PL{refill}.")


def _move_top(match: VCardMatch, seat: int, count: int, effect: int, to: list[str]) -> list[str]:
    side, moved = match.state.sides[seat], []
    match.mark_irreversible()
    for _ in range(count):
        if not side.deck:
            refill_deck(match, seat, 1, effect)
        if side.deck:
            moved.append(take_top(side))
            to.append(moved[-1])
    return moved


def draw(match: VCardMatch, seat: int, count: int, effect: int = 0) -> None:
    if drawn := _move_top(match, seat, count, effect or match.new_serial(), match.state.sides[seat].hand):
        match.end_pass_ahead(seat)
        match.log_cards(seat, f"{PLAYER[seat]} draws ", drawn)


def mill(match: VCardMatch, seat: int, count: int, effect: int) -> None:
    if milled := _move_top(match, seat, count, effect, match.state.sides[seat].discard):
        match.say(f"{PLAYER[seat]}'s deck loses {match.titles(milled)}.")


def take_from_hand(side: Side, card: str) -> None:
    """Remove a card other than by playing it. Of two copies, the one that cannot be played goes first."""
    side.hand.remove(card)
    if card in side.frozen:
        index = side.frozen.index(card)
        side.frozen = side.frozen[:index] + side.frozen[index + 1 :]


def discard(match: VCardMatch, seat: int, cards: list[str]) -> None:
    side = match.state.sides[seat]
    for card in cards:
        take_from_hand(side, card)
        side.discard.append(card)
    if cards:
        match.mark_revealed(seat)
        match.say(f"{PLAYER[seat]} discards {match.titles(cards)}.")
