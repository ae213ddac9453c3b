"""The places that a card can be moved between by hand, and who may know what it is."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.state import with_item
from rules.core.text.wording import counted
from rules.waifur.mechanics import stats, zones
from rules.waifur.model.cards import Type
from rules.waifur.model.names import name_of
from rules.waifur.model.state import SCORE_CARDS, USUAL_COOLDOWN, Cooling, Waifur, WaifurMatch
from rules.waifur.turn import installing, resolving


class Zone(StrEnum):
    HAND = "HAND"
    TOP = "top of deck"
    BOTTOM = "bottom of deck"
    DECK = "deck"
    """Searched when a card leaves it, and shuffled when one arrives."""
    SCORE = "SCORE"
    COOLDOWN = "COOLDOWN"
    CHARGE = "CHARGE"
    CACHE = "CACHE"
    FIELD = "field"


_UNSEEN = (Zone.TOP, Zone.BOTTOM, Zone.DECK, Zone.SCORE)
_ON_A_WAIFUR = (Zone.CHARGE, Zone.CACHE, Zone.FIELD)


class CardLocation(NamedTuple):
    seat: int
    """The owner of the cards."""
    zone: Zone
    number: int = 0
    """The number of a COOLDOWN zone, or the slot of a waifur."""
    shown: bool = False
    """The cards are face up, or are revealed on their way there."""

    @property
    def unseen(self) -> bool:
        """Whether its cards are hidden even from their owner."""
        return self.zone in _UNSEEN

    def words(self, match: WaifurMatch) -> str:
        if self.zone in _ON_A_WAIFUR:
            name = name_of(match, match.state.waifur[self.number])
            return f"programs on {name}" if self.zone is Zone.FIELD else f"{self.zone} of {name}"
        return f"{self.zone}{self.number or ''}"


def cards_in(match: WaifurMatch, place: CardLocation) -> list[str]:
    """The cards there, in the order that they would leave. Not for the field."""
    side = match.state.sides[place.seat]
    if place.zone is Zone.COOLDOWN:
        return [each.card for each in side.cooldown[place.number - 1] if each.face_up == place.shown]
    if place.zone in (Zone.CHARGE, Zone.CACHE):
        return list(getattr(match.state.waifur[place.number], place.zone.lower()))
    piles = {Zone.HAND: side.hand, Zone.SCORE: side.score[::-1], Zone.BOTTOM: side.deck}
    return piles.get(place.zone, side.deck[::-1])[:]


def piles_of(waifur: Sequence[Waifur]) -> list[CardLocation]:
    return [CardLocation(each.seat, zone, each.slot) for zone in (Zone.CHARGE, Zone.CACHE) for each in waifur]


def destinations(
    match: WaifurMatch, owner: int, count: int, *, known: Sequence[str] = ()
) -> dict[CardLocation, str]:
    """Where some of a player's cards could go. Only cards that are `known` to the mover can be shown."""
    state = match.state
    places = {CardLocation(owner, Zone.HAND): "HAND"}
    if known:
        places[CardLocation(owner, Zone.HAND, shown=True)] = "HAND, revealed"
        places[CardLocation(owner, Zone.COOLDOWN, USUAL_COOLDOWN, shown=True)] = "COOLDOWN3, face up"
    places |= {CardLocation(owner, Zone.COOLDOWN, number): f"COOLDOWN{number}" for number in (3, 1, 2, 4)}
    places |= {
        CardLocation(owner, Zone.TOP): "Top of deck",
        CardLocation(owner, Zone.BOTTOM): "Bottom of deck",
    }
    places[CardLocation(owner, Zone.DECK)] = "Shuffled into deck"
    places |= {place: place.words(match) for place in piles_of(state.active(owner))}
    if len(state.sides[owner].score) + count <= SCORE_CARDS:
        places[CardLocation(owner, Zone.SCORE)] = "SCORE"
    if len(known) == 1 and (card := match.cards[known[0]]).type is not Type.WAIFUR:
        room = stats.free_room(match)
        for host in state.active(1 - owner if card.infects else owner):
            if not card.mb or room[host.slot] >= card.mb:
                places[CardLocation(owner, Zone.FIELD, host.slot, shown=True)] = (
                    f"INSTALL on {name_of(match, host)}"
                )
    return places


def take(match: WaifurMatch, place: CardLocation, cards: Sequence[str]) -> None:
    """From a deck or SCORE, these must be the first cards, unless the deck is being searched."""
    side = match.state.sides[place.seat]
    if place.zone is Zone.COOLDOWN:
        left = list(side.cooldown[place.number - 1])
        for card in cards:
            left.remove(Cooling(card, place.shown))
        side.cooldown = with_item(side.cooldown, place.number - 1, tuple(left))
    elif place.zone in (Zone.CHARGE, Zone.CACHE):
        waifur, pile = match.state.waifur[place.number], place.zone.lower()
        setattr(waifur, pile, zones.without(getattr(waifur, pile), cards))
    elif place.zone in (Zone.TOP, Zone.SCORE):
        del (side.deck if place.zone is Zone.TOP else side.score)[-len(cards) :]
    else:
        held = side.hand if place.zone is Zone.HAND else side.deck
        held[:] = zones.without(tuple(held), cards)


def _put(match: WaifurMatch, place: CardLocation, cards: Sequence[str], *, face_up: bool) -> None:
    side = match.state.sides[place.seat]
    if place.zone is Zone.COOLDOWN:
        zones.cool(side, cards, face_up=face_up, zone=place.number)
    elif place.zone is Zone.FIELD:
        placing = installing.Placing(match.state.waifur[place.number], [])
        resolving.one_by_one(match, installing.install(match, place.seat, match.cards[cards[0]], placing))
    elif place.zone in (Zone.CHARGE, Zone.CACHE):
        waifur, pile = match.state.waifur[place.number], place.zone.lower()
        setattr(waifur, pile, (*getattr(waifur, pile), *cards))
    elif place.zone is Zone.BOTTOM:
        side.deck[:0] = cards
    else:
        {Zone.HAND: side.hand, Zone.SCORE: side.score}.get(place.zone, side.deck).extend(reversed(cards))
        if place.zone is Zone.DECK:
            chance.shuffle(match.state, side.deck)


def deliver(
    match: WaifurMatch, mover: int, cards: Sequence[str], source: CardLocation, to: CardLocation
) -> None:
    """Put cards that `take` removed in their new place, and log their names for those who saw them."""
    if (source.unseen and not to.unseen) or (to.shown and not source.shown):
        match.mark_irreversible()
    whose = "their" if source.seat == mover else f"{PLAYER[source.seat]}'s"
    route = (
        f" from {whose} {source.words(match)} to {to.words(match)}{', shuffled' * (to.zone is Zone.DECK)}."
    )
    named, unnamed = (
        f"{PLAYER[mover]} moves {w}{route}" for w in (match.titles(cards), counted(len(cards), "card"))
    )
    if source.shown or to.shown:
        match.say(named)
    elif source.unseen and to.unseen:
        match.say(unnamed)
    else:
        match.log_private(source.seat, named, unnamed)
    _put(match, to, cards, face_up=source.shown or to.shown)
