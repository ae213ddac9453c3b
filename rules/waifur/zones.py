"""Moving cards among the deck, the HAND, CHARGE, CACHE and the COOLDOWN track."""

from collections.abc import Iterable, Sequence

from rules.core.events import PLAYER
from rules.core.options import card_options
from rules.core.state import with_item
from rules.core.wording import counted
from rules.waifur import occasions
from rules.waifur.names import name_of, titles
from rules.waifur.state import CENTRE, TEAM, USUAL_COOLDOWN, Battle, Cooling, Installed, Side, Waifur


def without(cards: tuple[str, ...], leaving: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in leaving:
        left.remove(card)
    return tuple(left)


def cool(side: Side, cards: Iterable[str], *, face_up: bool, zone: int = USUAL_COOLDOWN) -> None:
    arriving = tuple([Cooling(card, face_up) for card in cards])
    side.cooldown = with_item(side.cooldown, zone - 1, side.cooldown[zone - 1] + arriving)


def gain(game: Battle, seat: int, cards: Sequence[str], how: str) -> None:
    """Cards go to the HAND unseen. `how` says so, with a place for what they are."""
    game.state.sides[seat].hand += cards
    told = f"{PLAYER[seat]} {how}."
    game.confide(seat, told.format(titles(game, cards)), told.format(counted(len(cards), "card")))


def take_from_deck(game: Battle, seat: int, count: int) -> list[str]:
    game.seal()
    deck = game.state.sides[seat].deck
    return [deck.pop() for _ in range(min(count, len(deck)))]


def draw(game: Battle, seat: int, count: int) -> None:
    """A draw that cannot be made in full loses the game."""
    drawn = take_from_deck(game, seat, count)
    if drawn:
        gain(game, seat, drawn, "draws {}")
    if len(drawn) < count:
        game.finish(1 - seat, f"{PLAYER[seat]} must draw from an empty deck, and {PLAYER[1 - seat]} wins.")


def ask_charge(game: Battle, waifur: Waifur, count: int, purpose: str) -> list[str]:
    """Which CHARGE to spend. All of it comes back alike, so this is routine."""
    if not game.state.habits[waifur.seat].pick_details:
        return list(waifur.charge[:count])
    picks = game.ask(
        waifur.seat,
        f"DISCHARGE {counted(count, 'card')} from {name_of(game, waifur)} {purpose}.",
        card_options(waifur.charge, count),
        count=count,
        secret=0 < count < len(waifur.charge),
    )
    return [pick.card for pick in picks]


def discharge(game: Battle, waifur: Waifur, cards: Sequence[str]) -> None:
    if cards:
        waifur.charge = without(waifur.charge, cards)
        cool(game.state.sides[waifur.seat], cards, face_up=False)


def escalate(game: Battle, seat: int) -> None:
    side = game.state.sides[seat]
    returning, side.cooldown = side.cooldown[0], ((), *side.cooldown[1:])
    if returning:
        gain(game, seat, sorted([each.card for each in returning]), "gets {} back by ESCALATION")
    for card, face_up in returning:
        if face_up and "return" in game.cards[card].triggers:
            returned = Installed(game.new_serial(), seat, seat * TEAM + CENTRE, card)
            occasions.happens_off_field(game, "return", returned)


def advance_cooldown(game: Battle, seat: int) -> None:
    escalate(game, seat)
    side = game.state.sides[seat]
    side.cooldown = (*side.cooldown[1:], ())
