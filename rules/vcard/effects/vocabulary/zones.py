"""Where VCard's cards lie when they are not in play, and how they get there."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from rules.core.effects.vocabulary import CARDS, Noun, Place, Quantity, Zone, by_name
from rules.vcard.mechanics import zones
from rules.vcard.model.state import Side, VCardMatch, VCardState

COINS = Noun("Coin", "Coins")


def _zone(name: str, words: str, meaning: str, **facts: Any) -> Zone:
    pile_of = attrgetter(name)

    def set_pile(state: VCardState, seat: int, pile: int, cards: list[str]) -> None:
        pile_of(state.sides[seat])[:] = cards

    return Zone(
        name,
        meaning,
        words=words,
        get=lambda state, seat, pile: pile_of(state.sides[seat]),
        set=set_pile,
        **facts,
    )


HAND = _zone("hand", "hand", "Only its owner sees it.")
DECK = _zone(
    "deck",
    "deck",
    "Face down. It is refilled when it runs out.",
    owner_sees=False,
    ordered=True,
    refills=True,
)
DISCARD = _zone("discard", "discard pile", "Face up.", public=(0,), ordered=True)


def _set_removed(state: VCardState, seat: int, pile: int, cards: list[str]) -> None:
    state.sides[seat].removed = tuple(cards)


def _remove(match: VCardMatch, seat: int, cards: list[str], shown: bool) -> None:
    match.state.sides[seat].removed += tuple(cards)


REMOVED = Zone(
    "removed",
    "Face up, and out of the game. It never refills the deck.",
    words="removed pile",
    get=lambda state, seat, pile: state.sides[seat].removed,
    set=_set_removed,
    public=(0,),
)
ZONES = by_name(HAND, DECK, DISCARD, REMOVED)

Put = Callable[[VCardMatch, int, list[str], bool], None]


def _place(name: str, meaning: str, zone: Zone, verb: str, words: str, put: Put, **more: Any) -> Place:
    def put_there(match: VCardMatch, seat: int, pile: int, cards: list[str], shown: bool) -> int:
        put(match, seat, cards, shown)
        return 0

    return Place(name, meaning, zone=zone, verb=verb, words=words, put=put_there, **more)


def _to_hand(match: VCardMatch, seat: int, cards: list[str], shown: bool) -> None:
    match.state.sides[seat].hand += cards
    match.end_pass_ahead(seat)


def _to_top(match: VCardMatch, seat: int, cards: list[str], shown: bool) -> None:
    side = match.state.sides[seat]
    zones.put_on_top(side, cards)
    if not shown:
        side.known_top = (0, 0)


def _to_bottom(match: VCardMatch, seat: int, cards: list[str], shown: bool) -> None:
    match.state.sides[seat].deck[:0] = cards


PLACES = by_name(
    _place(
        "hand",
        "The hand.",
        HAND,
        "put",
        "into {whose} hand",
        _to_hand,
        of_piece=("return", "to {whose} hand"),
    ),
    _place(
        "deck",
        "The deck, which is then shuffled.",
        DECK,
        "shuffle",
        "into {whose} deck",
        lambda match, seat, cards, shown: zones.shuffle_in(match, match.state.sides[seat], cards),
    ),
    _place("removed", "Out of the game.", REMOVED, "put", "into {whose} removed pile", _remove),
    _place("deck_top", "The top of the deck.", DECK, "put", "on top of {whose} deck", _to_top),
    _place(
        "deck_bottom", "The bottom of the deck.", DECK, "put", "on the bottom of {whose} deck", _to_bottom
    ),
    _place(
        "discard",
        "The discard pile.",
        DISCARD,
        "discard",
        "",
        lambda match, seat, cards, shown: match.state.sides[seat].discard.extend(cards),
    ),
)

TOLD = {
    ("hand", "discard"): "{owner} discards {cards}.",
    ("hand", "deck"): "{owner} shuffles {cards} from hand into their deck.",
    ("deck", "discard"): "{owner}'s deck loses {cards}.",
    ("deck", "hand"): "{owner} takes {cards} into hand.",
    ("deck", "deck"): "{owner}'s deck is shuffled, with {cards} back in it.",
    ("deck", "deck_bottom"): "The bottom of {owner}'s deck gets {cards}.",
    ("discard", "hand"): "{owner} takes back {cards}.",
    ("discard", "deck"): "{owner} shuffles {cards} back into their deck.",
}


def _of_side(name: str, meaning: str, unit: Noun, value: Callable[[Side], int], zone: str = "") -> Quantity:
    return Quantity(
        name, meaning, unit=unit, zone=zone, value=lambda match, seat: value(match.state.sides[seat])
    )


QUANTITIES = by_name(
    _of_side("hand", "The cards in hand.", CARDS, lambda side: len(side.hand), HAND.words),
    _of_side("deck", "The cards in the deck.", CARDS, lambda side: len(side.deck), DECK.words),
    _of_side(
        "discard", "The cards in the discard pile.", CARDS, lambda side: len(side.discard), DISCARD.words
    ),
    _of_side("coins", "The Coin Pile.", COINS, lambda side: side.coins),
    _of_side("points", "Combats won.", Noun("point", "points"), lambda side: side.points),
    _of_side(
        "burns",
        "The spots that have Burn.",
        Noun("Burned spot", "Burned spots"),
        lambda side: len(side.burned),
    ),
    _of_side(
        "empty_spots",
        "The spots with no VT.",
        Noun("empty spot", "empty spots"),
        lambda side: side.spots.count(None),
    ),
    Quantity(
        "turn",
        "The turn of the round, from 1 to 6.",
        unit=CARDS,
        shared="the turn number",
        value=lambda match, seat: match.state.turn_of_six,
    ),
    Quantity(
        "round",
        "The round, from 1.",
        unit=CARDS,
        shared="the round number",
        value=lambda match, seat: match.state.round,
    ),
)
