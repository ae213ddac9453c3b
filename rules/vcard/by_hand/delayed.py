"""By-hand steps that delay a card's text, as Grow and Aftershock do, until it is due."""

from rules.core.effects.terms import EffectContext, steps_of
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.vcard.effects.vocabulary.events import MOMENTS
from rules.vcard.mechanics import triggers
from rules.vcard.model.state import Fx, VCardMatch

_TEXT_AT = "text at "
"""The prefix of the binding that records which step of which program opened the menu."""


def with_text_position(fx: Fx) -> Fx:
    bound = {name: values for name, values in fx.bound.items() if not name.startswith(_TEXT_AT)}
    return EffectContext(
        fx.match, fx.seat, fx.origin, {**bound, _TEXT_AT + fx.program: (fx.at,)}, fx.program, fx.at
    )


def delay(moment: str, fx: Fx) -> None:
    at, name = MOMENTS[moment], fx.match.cards[fx.origin.card].name
    triggers.delay(
        fx.match, at.seen_from(fx), _again(fx.seat, 0, fx.origin, fx.bound), at.keyword or "Delayed effect"
    )
    when = (at.delayed or f"at {at.words}").replace("your", "their")
    fx.match.say(f"{PLAYER[fx.seat]} will come back to {name} {when}.")


@rule("vcard.by_hand.again")
def _again(match: VCardMatch, frame: Frame) -> None:
    name = next(name for name in frame.bound if name.startswith(_TEXT_AT))
    program, (at,) = name.removeprefix(_TEXT_AT), frame.bound[name]
    steps_of(match.pool, program)[at].run(
        EffectContext(match, frame.seat, frame.origin, frame.bound, program, at)
    )
