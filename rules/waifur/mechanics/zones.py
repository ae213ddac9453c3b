"""Moving cards among the deck, the HAND, CHARGE, CACHE and the COOLDOWN track."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.state import with_item
from rules.core.text.wording import counted
from rules.waifur.mechanics import triggers
from rules.waifur.model.names import name_of
from rules.waifur.model.state import USUAL_COOLDOWN, Battle, Cooling, Side, Waifur

_cooling = lru_cache(maxsize=4096)(Cooling)
"""Finding one beats building it."""


def without(cards: tuple[str, ...], leaving: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in leaving:
        left.remove(card)
    return tuple(left)


def cool(side: Side, cards: Iterable[str], *, face_up: bool, zone: int = USUAL_COOLDOWN) -> None:
    arriving = tuple([_cooling(card, face_up) for card in cards])
    side.cooldown = with_item(side.cooldown, zone - 1, side.cooldown[zone - 1] + arriving)


def gain(game: Battle, seat: int, verb: str, cards: Sequence[str], how: str = "") -> None:
    """Cards go to the HAND unseen."""
    game.state.sides[seat].hand += cards
    game.end_pass_ahead(seat)
    told = f"{PLAYER[seat]} {verb} "
    game.confide(seat, f"{told}{game.titles(cards)}{how}.", f"{told}{counted(len(cards), 'card')}{how}.")


def take_from_deck(game: Battle, seat: int, count: int) -> list[str]:
    game.seal()
    deck = game.state.sides[seat].deck
    taken = deck[: -count - 1 : -1]
    del deck[len(deck) - len(taken) :]
    return taken


def draw(game: Battle, seat: int, count: int) -> None:
    """A draw that cannot be made in full loses the game."""
    drawn = take_from_deck(game, seat, count)
    if drawn:
        gain(game, seat, "draws", drawn)
    if len(drawn) < count:
        game.finish(1 - seat, f"{PLAYER[seat]} must draw from an empty deck, and {PLAYER[1 - seat]} wins.")


def ask_charge(game: Battle, waifur: Waifur, count: int, purpose: str) -> Sequence[str]:
    """Which CHARGE to spend. All of it comes back alike, so this is routine."""
    if not game.state.habits[waifur.seat].pick_details or not 0 < count < len(waifur.charge):
        return waifur.charge[:count]
    prompt = f"DISCHARGE {counted(count, 'card')} from {name_of(game, waifur)} {purpose}."
    picks = game.ask(waifur.seat, prompt, card_options(waifur.charge, count), count=count, secret=True)
    return [pick.card for pick in picks]


def discharge(game: Battle, waifur: Waifur, cards: Sequence[str]) -> None:
    if cards:
        waifur.charge = without(waifur.charge, cards)
        cool(game.state.sides[waifur.seat], cards, face_up=False)


def escalate(game: Battle, seat: int) -> None:
    side = game.state.sides[seat]
    returning, side.cooldown = side.cooldown[0], ((), *side.cooldown[1:])
    if returning:
        gain(game, seat, "gets", sorted([each.card for each in returning]), " back by ESCALATION")
    for card, face_up in returning:
        if face_up and not game.cards[card].hp:
            triggers.returns(game, seat, card)


def advance_cooldown(game: Battle, seat: int) -> None:
    escalate(game, seat)
    side = game.state.sides[seat]
    side.cooldown = (*side.cooldown[1:], ())
