"""Short cuts for the commonest moves: to and from CHARGE and CACHE."""

from collections.abc import Iterator
from functools import partial

from rules.core.effects.tools.moving import MOST_CARDS
from rules.core.effects.tools.steps import ManualContext, ManualStep
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Waifur

_PILES = ("charge", "cache")


def _put_under(pile: str, source: str, fx: ManualContext) -> None:
    deck = fx.match.state.sides[fx.seat].deck
    count = (
        {"up_to": MOST_CARDS} if source == "hand" else fx.how_many("how many?", min(MOST_CARDS, len(deck)))
    )
    fx.label = f"{pile.upper()} with whom, and which cards" if source == "hand" else f"{pile.upper()} whom"
    fx.do({pile: count, "from": source, "onto": {"waifur": "ally", "pick": 1}})


def _holds(zone: str, fx: ManualContext) -> bool:
    return bool(getattr(fx.match.state.sides[fx.seat], zone))


PUT_UNDER = [
    ManualStep(f"{pile.upper()} from {words}", partial(_put_under, pile, source), partial(_holds, source))
    for pile in _PILES
    for source, words in (("hand", "HAND"), ("deck", "deck"))
]


def _spend(pile: str, waifur: Waifur, fx: ManualContext) -> None:
    count = fx.how_many("how many go to COOLDOWN3?", min(MOST_CARDS, len(getattr(waifur, pile))))
    if pile == "charge":
        fx.do({"discharge": count, "from": fx.aim_at([waifur])})
    else:
        fx.do({"send": {"in": "cache", "of": fx.aim_at([waifur]), "bottom": count}, "to": "cooldown3"})


def spending(fx: ManualContext) -> Iterator[ManualStep]:
    for seat, whose in ((fx.seat, "Your"), (1 - fx.seat, "Enemy")):
        for waifur in fx.match.state.active(seat):
            for pile in (pile for pile in _PILES if getattr(waifur, pile)):
                label = f"{whose} {pile.upper()} of {name_of(fx.match, waifur)}"
                yield ManualStep(label, partial(_spend, pile, waifur))
