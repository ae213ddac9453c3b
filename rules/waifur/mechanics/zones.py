"""Moving cards among the deck, the HAND, CHARGE, CACHE and the COOLDOWN track."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from rules.core.effects import drawing, lasting
from rules.core.engine import sightings
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.text.wording import counted
from rules.waifur.mechanics import triggers
from rules.waifur.model.names import name_of
from rules.waifur.model.state import USUAL_COOLDOWN, Cooling, Fx, Side, Unit, Waifur, WaifurMatch

_cooling = lru_cache(maxsize=4096)(Cooling)
"""A cached constructor, since a lookup is faster."""


def without(cards: tuple[str, ...], leaving: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in leaving:
        left.remove(card)
    return tuple(left)


def cooling_pile(number: int, *, face_up: bool) -> int:
    """Each COOLDOWN zone is two piles: its face-down cards, and its face-up ones."""
    return 2 * (number - 1) + face_up


def cool(side: Side, cards: Iterable[str], *, face_up: bool, zone: int = USUAL_COOLDOWN) -> None:
    track = list(side.cooldown)
    track[zone - 1] += tuple(map(_cooling, cards, repeat(face_up)))
    side.cooldown = tuple(track)


def gain(match: WaifurMatch, seat: int, verb: str, cards: Sequence[str], how: str, entries: str) -> None:
    """Cards go to the HAND unseen."""
    match.state.sides[seat].hand += cards
    match.end_pass_ahead(seat)
    match.log_cards(seat, f"{PLAYER[seat]} {verb} ", cards, how, entries=entries)


def take_from_deck(match: WaifurMatch, seat: int, count: int) -> list[str]:
    match.mark_irreversible()
    deck = match.state.sides[seat].deck
    taken = deck[: -count - 1 : -1]
    del deck[len(deck) - len(taken) :]
    return taken


def draw(match: WaifurMatch, seat: int, count: int, cause: Fx | None = None, entries: str = "") -> list[str]:
    """A draw that cannot be made in full loses the game."""
    count = drawing.allowed(match, seat, count, cause)
    drawn = take_from_deck(match, seat, count)
    if drawn:
        gain(match, seat, "draws", drawn, "", entries)
        triggers.emit_for(match, "draw", seat, amount=len(drawn), cause=cause.origin.seat if cause else -1)
        triggers.offer_arrivals(match, "drawn", seat, drawn)
    if len(drawn) < count:
        match.finish(
            1 - seat,
            f"{PLAYER[seat]} must draw from an empty deck, and {PLAYER[1 - seat]} wins.",
            entries="empty-deck",
        )
    return drawn


def ask_charge(match: WaifurMatch, waifur: Waifur, count: int, purpose: str) -> Sequence[str]:
    """Which CHARGE to spend. Unless a card can care, only a player with `pick_details` is asked."""
    matters = match.state.habits[waifur.seat].pick_details or "discharged" in match.pool.watches
    if not matters or not 0 < count < len(waifur.charge):
        return waifur.charge[:count]
    if match.is_answered():
        return [pick.card for pick in match.ask(waifur.seat, "", ())]
    prompt = f"DISCHARGE {counted(count, 'card')} from {name_of(match, waifur)} {purpose}."
    picks = match.ask(waifur.seat, prompt, card_options(waifur.charge, count), count=count, secret=True)
    return [pick.card for pick in picks]


def zone_for(match: WaifurMatch, trait: str, unit: Unit, usual: int = USUAL_COOLDOWN) -> int:
    """The COOLDOWN zone that a trait such as "deleted_to" names. Of several, the last one given."""
    named = lasting.traits(match, trait, unit.uid, ())
    return int(named[-1].removeprefix("cooldown")) if named else usual


def discharge(match: WaifurMatch, waifur: Waifur, cards: Sequence[str], cause: int = -1) -> None:
    if not cards:
        return
    side, zone, shown = match.state.sides[waifur.seat], zone_for(match, "discharges_to", waifur), []
    waifur.charge = without(waifur.charge, cards)
    if "discharged" in match.pool.watches:
        # A preview would tell an opponent what the cards are.
        match.mark_irreversible()
        shown = [card for card in cards if "discharged" in match.cards[card].triggers]
    cool(side, without(tuple(cards), shown) if shown else cards, face_up=False, zone=zone)
    for card in shown:
        cool(side, [card], face_up=True, zone=zone)
        match.mark_revealed(waifur.seat)
        match.say(f"{PLAYER[waifur.seat]} reveals {match.cards[card].name} as it is discharged.", card=card)
        triggers.discharged(match, waifur, card, zone)
    triggers.emit(match, "discharge", waifur, amount=len(cards), cause=cause)


def escalate(match: WaifurMatch, seat: int) -> None:
    side = match.state.sides[seat]
    if side.cooldown[0] and (source := lasting.forbidder(match, "escalation", ~seat)):
        match.say_stopped(source, f"{PLAYER[seat]}'s ESCALATION")
        return
    returning, side.cooldown = side.cooldown[0], ((), *side.cooldown[1:])
    if returning:
        gain(
            match,
            seat,
            "gets",
            sorted([each.card for each in returning]),
            " back by ESCALATION",
            "escalation",
        )
        sightings.joined_hand(match.state, seat, sorted([card for card, face_up in returning if face_up]))
        triggers.emit_for(match, "escalation", seat, amount=len(returning))
    for card, face_up in returning:
        if face_up and not match.cards[card].hp:
            triggers.returns(match, seat, card)


def advance_cooldown(match: WaifurMatch, seat: int) -> None:
    escalate(match, seat)
    side = match.state.sides[seat]
    side.cooldown = (side.cooldown[0] + side.cooldown[1], *side.cooldown[2:], ())
