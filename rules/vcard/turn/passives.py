"""Passives that are only text. Their player applies them on their own turn, and just before combat."""

from dataclasses import replace

from rules.core.effects import by_hand
from rules.core.effects.terms import EffectContext
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.options import option
from rules.core.engine.questions import PASS, Option, passing
from rules.core.engine.state import Frame, Origin
from rules.vcard.mechanics import triggers
from rules.vcard.model.cards import Trigger
from rules.vcard.model.state import VCardMatch

USES_A_TURN = 5
"""For all copies of a card together, since a passive could put another copy into play."""

_GO_ON = passing("On to combat")


def in_play(match: VCardMatch, seat: int) -> list[Option]:
    return [
        option("passive", card, piece.uid)
        for piece in match.state.sides[seat].pieces()
        for card in triggers.holders(match, piece, Trigger.ALWAYS)
    ]


def usable(match: VCardMatch, seat: int) -> list[Option]:
    used = match.state.tally.passives
    return [each for each in in_play(match, seat) if used.count(each.card) < USES_A_TURN]


def apply(match: VCardMatch, seat: int, pick: Option) -> None:
    match.state.tally.passives += (pick.card,)
    match.say(
        f"{PLAYER[seat]} applies the Passive of {match.cards[pick.card].name}.",
        LogKind.ACTION,
        entries="by-hand",
        card=pick.card,
    )
    origin = match.origin(seat, pick.card, pick.ref)
    triggers.start(EffectContext(match, seat, origin, {by_hand.VOLUNTARY: ()}), Trigger.ALWAYS)


def before_combat(match: VCardMatch) -> None:
    by_hand.resume_reviews(match)
    for seat in in_turn_order(match.state.first):
        if due := tuple(Frame("", origin=Origin(seat, each.card, each.ref)) for each in in_play(match, seat)):
            match.then(_last_chance(seat, held=due))


@rule("vcard.passives")
def _last_chance(match: VCardMatch, frame: Frame) -> None:
    """Each held frame stands for a passive that has not had its chance yet."""
    left = {option("passive", each.origin.card, each.origin.piece): each for each in frame.held}
    options = [each for each in in_play(match, frame.seat) if each in left]
    prompt = "Combat is next. Apply a Passive by hand?"
    (pick,) = match.ask(frame.seat, prompt, [*options, PASS], labeller=_GO_ON)
    if pick != PASS:
        del left[pick]
        apply(match, frame.seat, pick)
        match.then(replace(frame, held=tuple(left.values())))
