"""Putting a card's text off until a point in the turn, when its menu opens again."""

from collections.abc import Callable
from functools import partial

from rules.core.effects import lasting
from rules.core.effects.by_hand import TEXT_AT
from rules.core.effects.durations import moment_words
from rules.core.effects.terms import EffectContext, steps_of
from rules.core.effects.tools.steps import ManualContext, ManualStep, Toolkit
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Frame, Lasting


def _again(fx: ManualContext) -> None:
    name = next(name for name in fx.bound if name.startswith(TEXT_AT))
    program, (at,) = name.removeprefix(TEXT_AT), fx.bound[name]
    steps_of(fx.match.pool, program)[at].run(
        EffectContext(fx.match, fx.seat, fx.origin, fx.bound, program, at)
    )


def _delay(again: Callable[..., Frame], moment: str, fx: ManualContext) -> None:
    at, name = fx.kit.vocabulary.moments[moment], fx.match.cards[fx.origin.card].name
    until, frame = at.seen_from(fx), again(fx.seat, 0, fx.origin, fx.bound)
    fx.match.state.lasting += (
        Lasting(lasting.LATER, ~fx.seat, 0, until, frame, at.keyword or "Delayed effect"),
    )
    when = moment_words(fx.kit.vocabulary, until, name, waiting=True).replace(f"{PLAYER[fx.seat]}'s", "their")
    fx.match.say(f"{PLAYER[fx.seat]} will come back to {name} {when}.")


def delays(kit: Toolkit, moments: dict[str, str]) -> list[ManualStep]:
    """`moments` are by label."""
    again = kit.rule("again", _again)
    return [ManualStep(label, partial(_delay, again, moment)) for label, moment in moments.items()]
