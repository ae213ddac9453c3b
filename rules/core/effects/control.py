"""The effect language's control flow, which every game shares."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.core.effects.language import (
    Block,
    Conditions,
    EffectContext,
    Step,
    all_hold,
    any_possible,
    clauses,
)
from rules.core.engine.questions import PASS, Choice, Option
from rules.core.text.wording import Voice, capitalised, listed, sentence

_YES = Option("yes")


class If(Step):
    """Do one thing if every condition holds, and optionally another if not."""

    conditions: Conditions = Field(alias="if")
    """One condition, or a list of them."""
    then: Block
    """The steps to do if they all hold."""
    otherwise: Block = Field(default=(), alias="else")
    """The steps to do if not."""

    def run(self, fx: EffectContext[Any]) -> None:
        if all_hold(self.conditions, fx):
            for condition in self.conditions:
                condition.on_met(fx)
            fx.enter("then")
        elif self.otherwise:
            fx.enter("else")

    def possible(self, fx: EffectContext[Any]) -> bool:
        return any_possible(self.then if all_hold(self.conditions, fx) else self.otherwise, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"then": self.then, "else": self.otherwise}

    def words(self, voice: Voice) -> str:
        test = listed([condition.words(voice) for condition in self.conditions])
        otherwise = f"; otherwise {clauses(self.otherwise, voice)}" if self.otherwise else ""
        return f"if {test}, {clauses(self.then, voice)}{otherwise}"


class May(Step):
    """Let the player decline. Nobody is asked about what could do nothing."""

    may: Block
    """The steps that are offered."""

    def run(self, fx: EffectContext[Any]) -> None:
        if self.possible(fx) and fx.ask((_YES, PASS), labeller=self._label) == (_YES,):
            fx.enter("may")

    def _label(self, option: Option) -> Choice | None:
        return Choice("Yes", detail=sentence(clauses(self.may, Voice()))) if option == _YES else None

    def possible(self, fx: EffectContext[Any]) -> bool:
        return any(step.worth_offering(fx) for step in self.may)

    def blocks(self) -> Mapping[str, Block]:
        return {"may": self.may}

    def words(self, voice: Voice) -> str:
        return f"{'' if voice.conjugated else 'you '}may {clauses(self.may, voice.after_may())}"


class Choose(Step):
    """Let the player pick one of several effects."""

    choose: tuple[Block, ...] = Field(min_length=2)
    """The effects, each a step or a list of steps."""

    def run(self, fx: EffectContext[Any]) -> None:
        modes = (
            Option("mode", ref=index) for index, mode in enumerate(self.choose) if any_possible(mode, fx)
        )
        for mode in fx.ask(modes, "Choose one.", labeller=self._label):
            fx.enter(str(mode.ref))

    def _label(self, option: Option) -> Choice:
        return Choice(capitalised(clauses(self.choose[option.ref], Voice())))

    def possible(self, fx: EffectContext[Any]) -> bool:
        return any(any_possible(mode, fx) for mode in self.choose)

    def blocks(self) -> Mapping[str, Block]:
        return {str(index): mode for index, mode in enumerate(self.choose)}

    def words(self, voice: Voice) -> str:
        return "either " + " or ".join(clauses(mode, voice) for mode in self.choose)


class Opponent(Step):
    """The opponent does these steps, and makes their choices."""

    opponent: Block
    """The steps, read from the opponent's side."""

    def run(self, fx: EffectContext[Any]) -> None:
        fx.enter("do", 1 - fx.seat)

    def possible(self, fx: EffectContext[Any]) -> bool:
        return any_possible(self.opponent, fx.acting_as(1 - fx.seat))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.opponent}

    def words(self, voice: Voice) -> str:
        return f"{voice.your} opponent {clauses(self.opponent, voice.about_another())}"


class EachPlayer(Step):
    """The card's player does these steps, and then the opponent."""

    each_player: Block
    """The steps, read from each side in turn."""

    def run(self, fx: EffectContext[Any]) -> None:
        fx.enter("do")
        fx.enter("do", 1 - fx.seat)

    def possible(self, fx: EffectContext[Any]) -> bool:
        return any_possible(self.each_player, fx) or any_possible(self.each_player, fx.acting_as(1 - fx.seat))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.each_player}

    def words(self, voice: Voice) -> str:
        return f"each player {clauses(self.each_player, voice.about_another())}"


TERMS = (If, May, Choose, Opponent, EachPlayer)
