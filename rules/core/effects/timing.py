"""Steps that wait: for a point in the turn, or for an event."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field, model_validator

from rules.core.effects import lasting
from rules.core.effects.durations import NamedMoment, Timed, moment_words
from rules.core.effects.patterns import EventPattern, NamedEvent
from rules.core.effects.terms import Block, Fx, Step, clauses, sentences
from rules.core.effects.vocabulary import EventType
from rules.core.engine.state import Lasting
from rules.core.text.voice import Voice


class Later(Step):
    """Do these when a point in the turn or the round is next reached."""

    example = '{ later = { draw = 1 }, at = "next_turn_start" }'

    later: Block
    """The steps that wait."""
    at: NamedMoment
    """When they are done."""

    @model_validator(mode="after")
    def _can_be_waited_for(self) -> Self:
        if not self.at.waits:
            raise ValueError(f"nothing can wait for {self.at.name}")
        return self

    def run(self, fx: Fx) -> None:
        match, until = fx.match, self.at.seen_from(fx)
        card = match.cards[fx.origin.card]
        words = self.at.keyword or "Delayed effect"
        match.state.lasting += (Lasting(lasting.LATER, ~fx.seat, 0, until, fx.frame("later"), words),)
        when = moment_words(self.vocabulary, until, card.name, waiting=True)
        when = f"for {when[3:]}" if when.startswith("at ") else f"until {when}"
        match.say(f"{card.name}'s {self.at.keyword or 'effect'} waits {when}.")

    def blocks(self) -> Mapping[str, Block]:
        return {"later": self.later}

    def leaves(self, voice: Voice) -> Voice:
        return voice

    def words(self, voice: Voice) -> str:
        near = voice.referents.get(self.at.name)
        when = near.words if near else self.at.delayed or f"at {self.at.words}"
        return f"{when}, {clauses(self.later, self._then(voice))}"

    def _then(self, voice: Voice) -> Voice:
        return voice.forgetting(*self.vocabulary.moments)

    def closing_words(self, voice: Voice) -> str:
        if not self.at.keyword:
            return self.words(voice)
        return f"{self.at.keyword}: {sentences(self.later, self._then(voice))}"


class Whenever(EventPattern, Timed, Step):
    """For a time, an event sets off these steps."""

    written_as = "whenever"
    example = '{ whenever = "draw", by = "enemy", do = { mill = 1 }, until = "enemy_turn_end" }'

    whenever: NamedEvent
    """The event. Unless `by` says otherwise, it is the player's own, or any of their cards'."""
    do: Block = Field(min_length=1)
    """The steps."""
    uses: int = Field(default=0, ge=0, le=9)
    """How many times it is set off, if that is limited."""

    @property
    def event(self) -> EventType:
        return self.whenever

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if not (self.is_timed or self.uses):
            raise ValueError('say how long it lasts, as in until = "turn_end" or uses = 1')
        return self

    def run(self, fx: Fx) -> None:
        match, until = fx.match, self.end(fx)
        card = match.cards[fx.origin.card]
        lasting.add(fx, lasting.ON + self.event.name, ~fx.seat, 0, until, "Waiting trigger", uses=self.uses)
        match.say(f"{card.name}'s effect is in force {moment_words(self.vocabulary, until, card.name)}.")

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.do}

    def leaves(self, voice: Voice) -> Voice:
        return voice

    def words(self, voice: Voice) -> str:
        times = {0: "", 1: " (once)"}.get(self.uses, f" ({self.uses} times)")
        event = self.when_words(voice, "whenever") + times
        lead = ", ".join(filter(None, (self.span_words(voice), event)))
        return f"{lead}, {clauses(self.do, self.during_it(voice))}"

    def trigger_words(self, voice: Voice) -> str:
        """Without how long it lasts, which changes as it is used."""
        return f"{self.when_words(voice, 'whenever')}, {clauses(self.do, self.during_it(voice))}"


TERMS = (Later, Whenever)
