"""Moving cards among the deck, the hand and the discard pile."""

from collections.abc import Iterable

from rules.core.effects import drawing, lasting
from rules.core.engine import chance, sightings
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Lasting
from rules.vcard.mechanics import triggers
from rules.vcard.model.state import Fx, Side, VCardMatch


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
    match.say(
        f"{PLAYER[seat]}'s deck has run out: each of their VTs gets −1 PL{refill}.",
        entries="empty-deck empty-deck-when",
        about=tuple(vt.uid for vt in side.vts),
    )


def draw(match: VCardMatch, seat: int, count: int, cause: Fx | None = None, entries: str = "") -> list[str]:
    side, drawn = match.state.sides[seat], []
    effect = cause.origin.serial if cause else match.new_serial()
    match.mark_irreversible()
    for _ in range(drawing.allowed(match, seat, count, cause)):
        if not side.deck:
            refill_deck(match, seat, 1, effect)
        if side.deck:
            if all(side.known_top):
                sightings.joined_hand(match.state, seat, side.deck[-1:])
            drawn.append(take_top(side))
    if drawn:
        side.hand += drawn
        match.end_pass_ahead(seat)
        match.log_cards(seat, f"{PLAYER[seat]} draws ", drawn, entries=entries)
        triggers.emit_for(match, "draw", seat, amount=len(drawn), cause=cause.origin.seat if cause else -1)
    return drawn


def barred(match: VCardMatch, seat: int) -> list[Lasting]:
    """One entry for each copy in the hand that cannot be played."""
    return [each for each in match.state.lasting if each.card and each.target == ~seat]


def left_hand(match: VCardMatch, seat: int, card: str) -> None:
    """Other than by being played. Of two copies, the one that cannot be played has gone."""
    for each in barred(match, seat) if match.state.lasting else ():
        if each.card == card:
            lasting.drop(match.state, each)
            return


def left_hand_unseen(match: VCardMatch, seat: int) -> None:
    held = barred(match, seat)
    match.state.lasting = tuple(
        each._replace(secret=True) if each in held else each for each in match.state.lasting
    )


def play_from_hand(match: VCardMatch, seat: int, card: str) -> None:
    match.state.sides[seat].hand.remove(card)
    sightings.left_hand(match.state, seat, card)


def take_from_hand(match: VCardMatch, seat: int, card: str) -> None:
    match.state.sides[seat].hand.remove(card)
    left_hand(match, seat, card)


def discard(match: VCardMatch, seat: int, cards: list[str], entries: str = "") -> None:
    for card in cards:
        take_from_hand(match, seat, card)
        sightings.left_hand(match.state, seat, card)
        match.state.sides[seat].discard.append(card)
    if cards:
        match.mark_revealed(seat)
        match.say(f"{PLAYER[seat]} discards {match.titles(cards)}.", entries=entries)
    for card in cards:
        triggers.emit_for(match, "discard", seat, card=card)
