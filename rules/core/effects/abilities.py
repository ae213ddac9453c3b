"""An ability is a condition, a cost and steps. Its game says when it fires."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field, model_validator

from rules.core.effects.language import (
    Block,
    CompiledBlock,
    Condition,
    Conditions,
    EffectContext,
    Step,
    named_blocks,
    sentences,
)
from rules.core.engine.machine import Machine, rule
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.engine.state import Frame
from rules.core.text.models import Model
from rules.core.text.wording import Voice, capitalised, listed


class Ability(Model):
    """Written as a table, or as just its steps."""

    conditions: Conditions = Field(default=(), alias="if")
    """It works only if all of these hold."""
    cost: Block = ()
    """Steps that must be possible, and are done first."""
    do: Block = Field(min_length=1)
    """Its steps, in order."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_steps(cls, written: Any) -> Any:
        return {"do": written} if isinstance(written, list) else written

    def unmet(self, fx: EffectContext[Any]) -> Condition | None:
        for condition in self.conditions:
            if not condition.holds(fx):
                return condition
        return None

    def unpayable(self, fx: EffectContext[Any]) -> Step | None:
        for step in self.cost:
            if not step.possible(fx):
                return step
        return None

    def words(self, voice: Voice) -> str:
        """Keywords and costs lead, as on a printed card, and other conditions follow as an "if"."""
        lead = [keyword for condition in self.conditions if (keyword := condition.keyword())]
        lead += [capitalised(step.words(voice)) for step in self.cost]
        tests = [condition.words(voice) for condition in self.conditions if not condition.keyword()]
        text = sentences(self.do, voice)
        if tests and len(self.do) == 1:
            text = f"If {listed(tests)}, {self.do[0].words(voice).removesuffix('.')}."
        elif tests:
            text = f"If {listed(tests)}: {text}"
        return f"{', '.join(lead)}: {text}" if lead else text


@dataclass(frozen=True, slots=True)
class Program:
    """An ability, with the name by which frames refer to it."""

    name: str
    ability: Ability
    key: str
    """One of its card's `ability_keys`."""

    def blocks(self) -> Iterator[tuple[str, CompiledBlock]]:
        for root, steps in ((f"{self.name}/cost", self.ability.cost), (self.name, self.ability.do)):
            yield from ((name, CompiledBlock(block)) for name, block in named_blocks(root, steps))

    def pay(self, fx: EffectContext[Any]) -> None:
        if self.ability.cost:
            fx.match.then(Frame(f"{self.name}/cost", fx.seat, 0, fx.origin, fx.bound))

    def frame(self, fx: EffectContext[Any]) -> Frame:
        """The ability's effect, once its condition is met and its cost paid."""
        fx.match.fired.add(self.key)
        return Frame(self.name, fx.seat, 0, fx.origin, fx.bound)


def resolve_together(
    match: Machine[Any, Any], frames: Sequence[Frame], turn_player: int, *, has_default: bool = False
) -> None:
    """Simultaneous triggers: the turn player's first, each player's in an order of their choosing."""
    for seat in (turn_player, 1 - turn_player):
        if own := tuple(frame for frame in frames if frame.seat == seat):
            match.then(_in_chosen_order(seat, int(has_default), held=own))


@rule("triggers.order")
def _in_chosen_order(match: Machine[Any, Any], frame: Frame) -> None:
    # Copies of one card's trigger are interchangeable, so each card is offered once.
    first_of_card: dict[str, int] = {}
    for index, held in enumerate(frame.held):
        first_of_card.setdefault(held.origin.card, index)
    cards = match.cards
    (first,) = match.ask(
        frame.seat,
        "Several effects are due. Which goes first?",
        (Option("trigger", card, index) for card, index in first_of_card.items()),
        has_default=bool(frame.at),
        labeller=lambda option: Choice(cards[option.card].title, cards[option.card].text, tone=Tone.ABILITY),
    )
    match.then(frame.held[first.ref])
    if rest := frame.held[: first.ref] + frame.held[first.ref + 1 :]:
        match.then(replace(frame, held=rest))
