"""Builds the by-hand tools. Each offers a few `ManualStep`s, most of which wrap an effect's verb."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from rules.core.effects.by_hand import Tool
from rules.core.effects.terms import EffectContext, Step
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Answer, Choice, Option, Tone
from rules.core.engine.state import Frame
from rules.core.text.voice import IT
from rules.vcard.effects.language import EFFECTS
from rules.vcard.mechanics.triggers import dry_run_context
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import Fx, VCardMatch

Test = Callable[[Fx], bool]

_ALLOW = Option("allow")
_PERMISSION = {_ALLOW: Choice("Allow"), PASS: Choice("Refuse", tone=Tone.PLAIN, passes=True)}
_OWN_VTS, _ENEMY_VTS = Option("own_vts"), Option("enemy_vts")
_WHOLE_SIDES = {_OWN_VTS: Choice("All your VTs"), _ENEMY_VTS: Choice("All enemy VTs", tone=Tone.ENEMY)}


def always(fx: Fx) -> bool:
    return True


def never(fx: Fx) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class ManualStep:
    label: str
    run: Callable[[Fx], None]
    possible: Test = always
    """Must depend on public facts only."""
    needs_consent: Test = never
    """Whether it would show the opponent's hidden cards, so that they are asked first."""


class ManualContext(EffectContext[VCardMatch]):
    """A by-hand step has no program to word its questions, so its label is the default prompt."""

    __slots__ = ("label",)
    label: str

    def ask(self, options: Iterable[Option], prompt: str = "", **how: Any) -> Answer:
        return super().ask(options, prompt or f"{self.label}.", **how)


def verb(written: Any) -> Callable[[], Step]:
    """A step of the effect language, as a set would write it. It is built when it is first used."""
    return cache(partial(EFFECTS.read, Step, written))


def runs(written: Any) -> Callable[[Fx], None]:
    built = verb(written)
    return lambda fx: built().run(fx)


def step(label: str, written: Any, needs_consent: Test = never) -> ManualStep:
    built = verb(written)
    return ManualStep(label, lambda fx: built().run(fx), lambda fx: built().possible(fx), needs_consent)


def by_opponent(label: str, written: Any) -> ManualStep:
    """For a step that asks nothing."""
    built = verb(written)
    return ManualStep(
        label,
        lambda fx: built().run(fx.acting_as(1 - fx.seat)),
        lambda fx: built().possible(fx.acting_as(1 - fx.seat)),
    )


def targeted(label: str, run: Callable[[Fx], None]) -> ManualStep:
    """The player picks a VT or a whole side, which is "it" for what is run."""

    def pick_target(fx: Fx) -> None:
        own, enemy = (fx.match.state.sides[seat].vts for seat in (fx.seat, 1 - fx.seat))
        targets = {piece_option(vt): [vt] for vt in (*own, *enemy)}
        targets |= {side: vts for side, vts in ((_OWN_VTS, own), (_ENEMY_VTS, enemy)) if len(vts) > 1}
        (pick,) = fx.ask(targets, f"{label} for which VT?", labeller=_WHOLE_SIDES.get)
        fx.bind(IT, [vt.uid for vt in targets[pick]])
        run(fx)

    return ManualStep(label, pick_target, lambda fx: any(side.vts for side in fx.match.state.sides))


def ask_among(fx: Fx, prompt: str, labels: Sequence[str]) -> str:
    (pick,) = fx.ask(map(Option, labels), prompt, labeller=lambda option: Choice(option.verb))
    return pick.verb


def _allowed(fx: Fx, manual_step: ManualStep) -> bool:
    name, asker = fx.match.cards[fx.origin.card].name, PLAYER[fx.seat]
    prompt = (
        f"For {name}, {asker} chose “{manual_step.label}”, which may show hidden cards of yours. Allow it?"
    )
    return fx.match.ask(1 - fx.seat, prompt, _PERMISSION, labeller=_PERMISSION.get) == (_ALLOW,)


def tool(name: str, label: str, words: str, *steps: ManualStep) -> Tool:
    """Saved matches store `name` and the steps' labels, so never change them."""
    by_label = {manual_step.label: manual_step for manual_step in steps}

    @rule(f"vcard.by_hand.{name}")
    def use(match: VCardMatch, frame: Frame) -> None:
        fx = ManualContext(match, frame.seat, frame.origin, frame.bound)
        # Running a step may change what is possible, so the answer already given is kept.
        labels = [manual_step.label for manual_step in steps if manual_step.possible(fx)]
        picks = fx.ask(
            map(Option, labels), "what does its text call for?", labeller=lambda option: Choice(option.verb)
        )
        if not picks:
            match.say("There is nothing for that to work on.")
            return
        manual_step = by_label[picks[0].verb]
        fx.label = manual_step.label
        if manual_step.needs_consent(fx) and not _allowed(fx, manual_step):
            match.say(f"{PLAYER[1 - fx.seat]} does not allow “{manual_step.label}”.")
        else:
            manual_step.run(fx)

    def possible(match: VCardMatch, seat: int) -> bool:
        trial = dry_run_context(match, seat, "")
        return any(manual_step.possible(trial) for manual_step in steps)

    return Tool(label, use, possible, words)
