"""An ability is a condition, a cost and steps. A passive waits for an event, or is a standing change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field, PrivateAttr, model_validator

from rules.core.effects import history
from rules.core.effects.changes import Change
from rules.core.effects.lasting import Standing
from rules.core.effects.patterns import EventPattern, NamedEvent
from rules.core.effects.terms import (
    Block,
    CompiledBlock,
    Condition,
    Conditions,
    Fx,
    Parsed,
    Part,
    Step,
    after,
    all_of,
    clauses,
    independent,
    named_blocks,
    sentences,
    spread,
)
from rules.core.effects.vocabulary import EventType
from rules.core.engine.machine import Machine, rule
from rules.core.engine.options import option
from rules.core.engine.questions import Choice, Tone
from rules.core.engine.state import Frame
from rules.core.text.voice import Voice
from rules.core.text.wording import capitalised, lowered, sentence


class Effect(Part):
    """One of a card's abilities, of any kind."""

    _keyword: str = PrivateAttr(default="")
    _has_own_line: bool = PrivateAttr(default=True)

    conditions: Conditions = Field(default=(), alias="if")
    """It works only if all of these hold."""

    @property
    def keyword(self) -> str:
        """The set's keyword that it was written as, which then stands in the text for its words."""
        return self._keyword

    @property
    def has_own_line(self) -> bool:
        """A keyword that stands for several passives is printed once, for the first."""
        return self._has_own_line

    def words(self, voice: Voice) -> str:
        raise NotImplementedError

    def uses_words(self) -> Iterable[str]:
        return [*super().uses_words(), *[self._keyword.rstrip(" 0123456789")] * bool(self._keyword)]


class Ability(Effect):
    """Written as a table, or as just its steps."""

    example = "{ do = [{ draw = 1 }] }"

    cost: Block = ()
    """Steps that must be possible in full, and are done first."""
    do: Block = Field(min_length=1)
    """Its steps, in order."""
    once_per: history.Period | None = None
    """Each copy of the card can use it only once a "turn", "round" or "match"."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_steps(cls, written: Any) -> Any:
        return {"do": written} if isinstance(written, list) else written

    def unmet(self, fx: Fx) -> Condition | None:
        for condition in self.conditions:
            if not condition.holds(fx):
                return condition
        return None

    @cached_property
    def _price(self) -> Block:
        return independent(self.cost)

    def unpayable(self, fx: Fx, *, publicly: bool = False) -> Step | None:
        """`publicly` goes by what the opponent can see, as anything that decides a pause must."""
        for step in self._price:
            if not (step.possible(fx) if publicly else step.payable(fx)):
                return step
        return None

    def body(self, voice: Voice) -> str:
        """Keywords and costs lead, as on a printed card, and other conditions follow as an "if"."""
        keywords = ", ".join(filter(None, (condition.keyword() for condition in self.conditions)))
        tests = all_of([condition for condition in self.conditions if not condition.keyword()], voice)
        for condition in self.conditions:
            condition.words(voice)
        paid = voice.keeping(after(self.cost, voice))
        text = sentences(self.do, paid, closing=True)
        if self.cost:
            text = f"{capitalised(clauses(self.cost, voice.paying(), closed=True))}: {text}"
        first, *others = spread(self.do)
        if tests and not (others or self.cost) and first.closing_words(paid) == first.words(paid):
            text = f"If {tests}, {first.words(paid).removesuffix('.')}."
        elif tests:
            text = f"If {tests}: {text}"
        return (
            (keywords and f"{keywords}: ") + text + (f" (Once a {self.once_per}.)" if self.once_per else "")
        )

    def words(self, voice: Voice) -> str:
        return self.body(voice)

    def after_event(self, when: str, voice: Voice) -> str:
        body = self.body(voice)
        if self.cost or any(each.keyword() for each in self.conditions):
            return f"{when}: {body}"
        # A step's own words start with a capital only if that is a keyword, or printed text.
        first = "if" if self.conditions else spread(self.do)[0].words(voice)
        plain = first[0].islower() and body.startswith(capitalised(first[:2]))
        return f"{when}, {lowered(body) if plain else body}"


class Triggered(EventPattern, Ability):
    """An ability that an event sets off."""

    example = '{ on = "turn_start", do = { draw = 1 } }'

    on: NamedEvent
    """The event."""

    @property
    def event(self) -> EventType:
        return self.on

    @property
    def usual_by(self) -> str:
        return self.on.by or "this"

    def words(self, voice: Voice) -> str:
        return self.after_event(capitalised(self.when_words(voice)), self.during_it(voice))


class StandingEffect(Effect):
    """A change that is in force for as long as its card works. The change's keys are written beside `if`."""

    own_keys: ClassVar[tuple[str, ...]] = ("if",)

    change: Annotated[Change, Parsed(Change)]

    @model_validator(mode="before")
    @classmethod
    def _apart_from_its_change(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        own = {key: value for key, value in written.items() if key in cls.own_keys}
        return {**own, "change": {key: value for key, value in written.items() if key not in own}}

    def words(self, voice: Voice) -> str:
        tests = all_of(self.conditions, voice)
        return sentence((tests and f"while {tests}, ") + self.change.standing_words(voice))

    def compiled(self, name: str, key: str, works: str = "enabled") -> Standing:
        return Standing(name=name, key=key, change=self.change, conditions=self.conditions, works=works)


def by_key(effects: Iterable[Standing]) -> dict[str, tuple[Standing, ...]]:
    """As `Card.standing` has them."""
    found: dict[str, tuple[Standing, ...]] = {}
    for each in effects:
        found |= {key: (*found.get(key, ()), each) for key in each.change.amounts()}
    return found


def blocks_of(standing: Mapping[str, Sequence[Standing]]) -> Iterator[tuple[str, CompiledBlock]]:
    for each in (one for effects in standing.values() for one in effects):
        yield from ((name, CompiledBlock(block)) for name, block in named_blocks(each.name, (each.change,)))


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

    def _use_key(self, fx: Fx, period: history.Period) -> str:
        return history.use_key(fx.match.state, period, f"{fx.seat} {fx.origin.piece} {self.name}")

    def is_spent(self, fx: Fx) -> bool:
        period = self.ability.once_per
        return period is not None and self._use_key(fx, period) in fx.match.state.spent

    def spend(self, fx: Fx) -> None:
        if period := self.ability.once_per:
            fx.match.state.spent += (self._use_key(fx, period),)

    def pay(self, fx: Fx) -> None:
        if self.ability.cost:
            fx.match.then(Frame(f"{self.name}/cost", fx.seat, 0, fx.origin, fx.bound))

    def frame(self, fx: Fx) -> Frame:
        """The ability's effect, once its condition is met and its cost paid."""
        fx.match.fired.add(self.key)
        return Frame(self.name, fx.seat, 0, fx.origin, fx.bound)


def resolve_together(
    match: Machine[Any, Any], frames: Sequence[Frame], turn_player: int, *, has_default: bool = False
) -> None:
    """Simultaneous triggers: the turn player's first, each player's in an order of their choosing."""
    for seat in (turn_player, 1 - turn_player):
        if own := tuple([frame for frame in frames if frame.seat == seat]):
            match.then(_in_chosen_order(seat, int(has_default), held=own))


@rule("triggers.order")
def _in_chosen_order(match: Machine[Any, Any], frame: Frame) -> None:
    # Copies of one card's trigger are interchangeable, so each card is offered once.
    if len(frame.held) == 1:
        match.then(*frame.held)
        return
    first_of_card: dict[str, int] = {}
    for index, held in enumerate(frame.held):
        first_of_card.setdefault(held.origin.card, index)
    cards = match.cards
    (first,) = match.ask(
        frame.seat,
        "Several effects are due. Which goes first?",
        [option("trigger", card, index) for card, index in first_of_card.items()],
        has_default=bool(frame.at),
        labeller=lambda each: Choice(cards[each.card].title, cards[each.card].text, tone=Tone.ABILITY),
    )
    match.then(frame.held[first.ref])
    if rest := frame.held[: first.ref] + frame.held[first.ref + 1 :]:
        match.then(_in_chosen_order(frame.seat, frame.at, held=rest))
