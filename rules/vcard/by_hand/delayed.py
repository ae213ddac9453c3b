"""By-hand steps that delay a card's text, as Grow and Aftershock do, until it is due."""

from rules.core.effects.language import EffectContext, steps_of
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.vcard.effects.conditions import side_of
from rules.vcard.mechanics import triggers
from rules.vcard.model.state import Due, Fx, VCardMatch

_TEXT_AT = "text at "
"""The prefix of the binding that records which step of which program opened the menu."""
_WHEN = {
    Due.GROW: "at the start of their next turn",
    Due.AFTERSHOCK: "at the end of their next turn",
    Due.COMBAT_OVER: "after combat",
}


def with_text_position(fx: Fx) -> Fx:
    bound = {name: values for name, values in fx.bound.items() if not name.startswith(_TEXT_AT)}
    return EffectContext(
        fx.match, fx.seat, fx.origin, {**bound, _TEXT_AT + fx.program: (fx.at,)}, fx.program, fx.at
    )


def delay(due: Due, fx: Fx) -> None:
    triggers.delay(fx.match, due, side_of(fx).turns + 1, _again(fx.seat, 0, fx.origin, fx.bound))
    fx.match.say(f"{PLAYER[fx.seat]} will come back to {fx.match.cards[fx.origin.card].name} {_WHEN[due]}.")


@rule("vcard.by_hand.again")
def _again(match: VCardMatch, frame: Frame) -> None:
    name = next(name for name in frame.bound if name.startswith(_TEXT_AT))
    program, (at,) = name.removeprefix(_TEXT_AT), frame.bound[name]
    steps_of(match.pool, program)[at].run(
        EffectContext(match, frame.seat, frame.origin, frame.bound, program, at)
    )
