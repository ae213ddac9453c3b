"""Where PROJECT:WAIFUR's cards lie when they are not on the field, and how they get there."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from rules.core.effects.vocabulary import CARDS, Noun, Place, Quantity, Zone, by_name
from rules.core.engine import chance
from rules.core.engine.state import with_item
from rules.waifur.mechanics import zones
from rules.waifur.mechanics.zones import cooling_pile
from rules.waifur.model.state import Cooling, Side, WaifurMatch, WaifurState

COOLDOWN_ZONES = range(1, 5)


def _of_side(name: str, words: str, meaning: str, **facts: Any) -> Zone:
    pile_of = attrgetter(name)

    def set_pile(state: WaifurState, seat: int, pile: int, cards: list[str]) -> None:
        pile_of(state.sides[seat])[:] = cards

    return Zone(
        name,
        meaning,
        words=words,
        get=lambda state, seat, pile: pile_of(state.sides[seat]),
        set=set_pile,
        **facts,
    )


def _of_waifur(name: str, meaning: str, **facts: Any) -> Zone:
    return Zone(
        name,
        meaning,
        words=name.upper(),
        get=lambda state, seat, slot: getattr(state.waifur[slot], name),
        set=lambda state, seat, slot, cards: setattr(state.waifur[slot], name, tuple(cards)),
        pile_of=attrgetter("slot"),
        **facts,
    )


def _cooling(state: WaifurState, seat: int, pile: int) -> list[str]:
    return [card for card, face_up in state.sides[seat].cooldown[pile // 2] if face_up == pile % 2]


def _set_cooling(state: WaifurState, seat: int, pile: int, cards: list[str]) -> None:
    side, face_up = state.sides[seat], bool(pile % 2)
    others = [each for each in side.cooldown[pile // 2] if each.face_up != face_up]
    side.cooldown = with_item(
        side.cooldown, pile // 2, (*others, *(Cooling(card, face_up) for card in cards))
    )


def _cooldown(name: str, meaning: str, numbers: range) -> Zone:
    piles = tuple(cooling_pile(number, face_up=up) for number in numbers for up in (False, True))
    return Zone(
        name, meaning, words=name.upper(), get=_cooling, set=_set_cooling, piles=piles, public=piles[1::2]
    )


HAND = _of_side("hand", "HAND", "Only its owner sees it.")
DECK = _of_side("deck", "deck", "Face down.", owner_sees=False, ordered=True)
SCORE = _of_side("score", "SCORE", "Face down.", owner_sees=False, ordered=True)
COOLDOWN = _cooldown("cooldown", "The whole track. Its owner sees the face-down cards too.", COOLDOWN_ZONES)
CHARGE = _of_waifur("charge", "Under a waifur: `of` says which, if not this one.")
CACHE = _of_waifur("cache", "Under a waifur, with the oldest card at the bottom.", ordered=True)
ZONES = by_name(
    HAND,
    DECK,
    SCORE,
    COOLDOWN,
    *(_cooldown(f"cooldown{n}", "One zone of the track.", range(n, n + 1)) for n in COOLDOWN_ZONES),
    CHARGE,
    CACHE,
)


def _on_side(
    name: str,
    meaning: str,
    zone: Zone,
    verb: str,
    words: str,
    put: Callable[[WaifurMatch, Side, list[str]], object],
    **more: Any,
) -> Place:
    def put_there(match: WaifurMatch, seat: int, pile: int, cards: list[str], shown: bool) -> int:
        put(match, match.state.sides[seat], cards)
        if zone is HAND:
            match.end_pass_ahead(seat)
        return 0

    return Place(name, meaning, zone=zone, verb=verb, words=words, put=put_there, **more)


def _shuffle_in(match: WaifurMatch, side: Side, cards: list[str]) -> None:
    side.deck += cards
    chance.shuffle(match.state, side.deck)


def _to_cooldown(number: int) -> Place:
    def put(match: WaifurMatch, seat: int, pile: int, cards: list[str], shown: bool) -> int:
        zones.cool(match.state.sides[seat], cards, face_up=shown, zone=number)
        return cooling_pile(number, face_up=shown)

    meaning = "A card that everyone has seen goes there face up."
    return Place(
        f"cooldown{number}",
        meaning,
        zone=ZONES[f"cooldown{number}"],
        verb="send",
        words=f"to COOLDOWN{number}",
        put=put,
    )


def _under(zone: Zone) -> Place:
    def put(match: WaifurMatch, seat: int, slot: int, cards: list[str], shown: bool) -> int:
        zone.set(match.state, seat, slot, [*zone.get(match.state, seat, slot), *cards])
        return slot

    return Place(
        zone.name, "`onto` says whose, if not this waifur's.", zone=zone, verb=zone.words, words="", put=put
    )


PLACES = by_name(
    _on_side(
        "hand",
        "The HAND.",
        HAND,
        "put",
        "into {whose} HAND",
        lambda _, side, cards: side.hand.extend(cards),
        of_piece=("return", "to {whose} HAND"),
    ),
    _on_side("deck", "The deck, which is then shuffled.", DECK, "shuffle", "into {whose} deck", _shuffle_in),
    _on_side(
        "deck_top",
        "The top of the deck.",
        DECK,
        "put",
        "on top of {whose} deck",
        lambda _, side, cards: side.deck.extend(cards[::-1]),
    ),
    _on_side(
        "deck_bottom",
        "The bottom of the deck.",
        DECK,
        "put",
        "on the bottom of {whose} deck",
        lambda _, side, cards: side.deck.__setitem__(slice(0), cards),
    ),
    _on_side(
        "score",
        "The top of SCORE, which holds five at most.",
        SCORE,
        "put",
        "into {whose} SCORE",
        lambda _, side, cards: side.score.extend(cards[::-1]),
    ),
    *map(_to_cooldown, COOLDOWN_ZONES),
    _under(CHARGE),
    _under(CACHE),
)

TOLD = {
    **{
        (source, pile): f"{{holder}} {pile}s {{cards}}."
        for source in ("hand", "deck")
        for pile in ("charge", "cache")
    },
    **{
        (source, pile): f"{{holder}} {pile}s {{cards}} from {{zone}}."
        for source in ZONES
        if source not in ("hand", "deck")
        for pile in ("charge", "cache")
    },
    ("hand", "cooldown3"): "{owner} discards {cards}.",
    ("deck", "hand"): "{owner} takes {cards} into their HAND.",
}


def _counting(zone: Zone, value: Callable[[Side], int]) -> Quantity:
    return Quantity(
        zone.name,
        f"The cards in {zone.words}.",
        unit=CARDS,
        zone=zone.words,
        value=lambda match, seat: value(match.state.sides[seat]),
    )


QUANTITIES = by_name(
    _counting(HAND, lambda side: len(side.hand)),
    _counting(DECK, lambda side: len(side.deck)),
    _counting(SCORE, lambda side: len(side.score)),
    _counting(COOLDOWN, lambda side: sum(map(len, side.cooldown))),
    Quantity(
        "face_down_waifur",
        "The waifur who wait to be summoned.",
        unit=Noun("face-down waifur", "face-down waifur"),
        value=lambda match, seat: sum(not each.face_up for each in match.state.team(seat)),
    ),
    Quantity(
        "queue",
        "The actions that wait on the QUEUE.",
        unit=CARDS,
        shared="the length of the QUEUE",
        value=lambda match, seat: len(match.state.queue),
    ),
    Quantity(
        "turn",
        "The turn player's own turns so far.",
        unit=CARDS,
        shared="the turn number",
        value=lambda match, seat: match.state.sides[match.state.player].turns,
    ),
)
