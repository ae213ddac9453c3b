"""Builds a game's by-hand tools. Each offers a few `ManualStep`s, which run steps of the effect language."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from rules.core.effects.by_hand import Tool
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import EffectContext, Step
from rules.core.effects.vocabulary import Vocabulary
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import Machine, rule
from rules.core.engine.questions import PASS, Answer, Choice, Option, Tone
from rules.core.engine.state import Frame, Held, Origin
from rules.core.text.voice import IT

_ALLOW = Option("allow")
_PERMISSION = {_ALLOW: Choice("Allow"), PASS: Choice("Refuse", tone=Tone.PLAIN, passes=True)}


@lru_cache(maxsize=1024)
def _built(vocabulary: Vocabulary, form: Any, written: str) -> Any:
    return vocabulary.language.read(form, json.loads(written))


class ManualContext(EffectContext[Any]):
    """A by-hand step has no program to word its questions, so its label is the default prompt."""

    __slots__ = ("kit", "label", "picked")
    kit: Toolkit
    label: str
    picked: Sequence[Held]
    """Cards that the player has chosen already, which answer the next step's question about them."""

    def step(self, written: Any) -> Any:
        """As a set would write it."""
        return _built(self.kit.vocabulary, Step, json.dumps(written))

    def selector(self, written: Any) -> Selector:
        selector: Selector = _built(self.kit.vocabulary, "selector", json.dumps(written))
        return selector

    def do(self, written: Any) -> None:
        self.step(written).run(self)

    def can(self, written: Any) -> bool:
        return bool(self.step(written).possible(self))

    def aim_at(self, pieces: Iterable[Any]) -> Any:
        """Returns the selector that then means them."""
        self.bind(IT, [piece.uid for piece in pieces])
        return self.kit.chosen

    def acting_as(self, seat: int) -> Self:
        other = type(self)(self.match, seat, self.origin, self.bound)
        other.kit, other.label, other.picked = self.kit, self.label, ()
        return other

    def ask(self, options: Iterable[Option], prompt: str = "", **how: Any) -> Answer:
        if picked := self.picked:
            self.picked, offered = (), list(options)
            return tuple(next(each for each in offered if _stands_for(each, card)) for card in picked)
        return super().ask(options, prompt or f"{self.label}.", **how)

    def one_of(self, prompt: str, choices: Mapping[str, Choice], **how: Any) -> str:
        """A saved match may hold the key that was picked."""
        by_option = {Option(key): choice for key, choice in choices.items()}
        (pick,) = self.ask(by_option, prompt, labeller=by_option.get, **how)
        return pick.verb

    def among(self, prompt: str, labels: Iterable[str], **how: Any) -> str:
        return self.one_of(prompt, {label: Choice(label) for label in labels}, **how)

    def how_many(self, prompt: str, most: int, fewest: int = 1) -> int:
        return int(self.among(prompt, map(str, range(fewest, most + 1))))

    def is_allowed(self) -> bool:
        """Asks the opponent, before hidden cards of theirs are shown."""
        match, name = self.match, self.match.cards[self.origin.card].name
        chose = f"For {name}, {PLAYER[self.seat]} chose “{self.label}”"
        prompt = f"{chose}, which may show hidden cards of yours. Allow it?"
        if match.is_sandbox or match.ask(1 - self.seat, prompt, _PERMISSION, labeller=_PERMISSION.get) == (
            _ALLOW,
        ):
            return True
        match.say(f"{PLAYER[1 - self.seat]} does not allow “{self.label}”.")
        return False


def _stands_for(option: Option, card: Held) -> bool:
    """An option names its card's pile only where there are several."""
    return option.card == card.top and (option.ref, option.target) in ((0, 0), (card.pile, card.seat + 1))


Test = Callable[[ManualContext], bool]


def always(fx: ManualContext) -> bool:
    return True


def never(fx: ManualContext) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class ManualStep:
    label: str
    run: Callable[[ManualContext], None]
    possible: Test = always
    """Must depend on public facts only."""
    needs_consent: Test = never
    """Whether it would show the opponent's hidden cards, so that they are asked first."""
    group: str = ""
    tone: Tone = Tone.OWN


Steps = ManualStep | Callable[[ManualContext], Iterable[ManualStep]]
"""One step, or those that the position offers."""


def step(label: str, written: Any, needs_consent: Test = never) -> ManualStep:
    return ManualStep(label, lambda fx: fx.do(written), lambda fx: fx.can(written), needs_consent)


def by_opponent(label: str, written: Any, prompt: str = "") -> ManualStep:
    """`prompt` is what they are told, if the step asks them anything."""

    def run(fx: ManualContext) -> None:
        theirs = fx.acting_as(1 - fx.seat)
        theirs.label = prompt or label
        theirs.do(written)

    return ManualStep(label, run, lambda fx: fx.acting_as(1 - fx.seat).can(written))


@dataclass(frozen=True, eq=False, kw_only=True)
class Toolkit:
    """What the shared tools need to know of a game."""

    prefix: str
    """Of its tools' rule names."""
    vocabulary: Vocabulary
    in_play: Any
    """The selector of every card in play."""
    chosen: Any
    """The selector of the cards that are bound as "it", whatever their kind."""
    name: Callable[[Any, Any], str]
    """By match and piece: a public name that tells it from its player's other pieces."""

    def context(self, match: Machine[Any, Any], frame: Frame) -> ManualContext:
        fx = ManualContext(match, frame.seat, frame.origin, frame.bound)
        fx.kit, fx.label, fx.picked = self, "", ()
        return fx

    def rule(self, name: str, run: Callable[[ManualContext], None]) -> Callable[..., Frame]:
        """Saved matches store `name`, so never change it."""
        return rule(f"{self.prefix}.{name}")(lambda match, frame: run(self.context(match, frame)))

    def tool(
        self,
        name: str,
        label: str,
        words: str,
        *steps: Steps,
        asks: str = "",
        **more: Any,
    ) -> Tool:
        """Saved matches store the steps' labels too."""

        def offered(fx: ManualContext) -> Iterable[ManualStep]:
            return (one for each in steps for one in ([each] if isinstance(each, ManualStep) else each(fx)))

        def use(fx: ManualContext) -> None:
            by_label = {each.label: each for each in offered(fx)}
            choices = {
                Option(each.label): Choice(each.label, group=each.group, tone=each.tone)
                for each in by_label.values()
                if each.possible(fx)
            }
            # Running a step may change what is possible, so the answer already given is kept.
            is_an_edit = fx.match.cards[fx.origin.card].is_placeholder
            usual = "what should happen?" if is_an_edit else "what does its text call for?"
            picks = fx.ask(choices, asks or usual, labeller=choices.get)
            if not picks:
                fx.match.say("There is nothing for that to work on.")
                return
            manual_step = by_label[picks[0].verb]
            fx.label = manual_step.label
            if not manual_step.needs_consent(fx) or fx.is_allowed():
                manual_step.run(fx)

        def possible(match: Machine[Any, Any], seat: int) -> bool:
            trial = self.context(match, Frame("", seat, 0, Origin(seat), match.state.bindings_of(None)))
            return any(each.possible(trial) for each in offered(trial))

        return Tool(label, self.rule(name, use), possible, words, **more)


def in_play(fx: ManualContext) -> list[Any]:
    return fx.selector(fx.kit.in_play).matches(fx)
