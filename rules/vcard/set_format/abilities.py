"""How a card's passives and a Reinforcement's response are written."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from rules.core.effects.abilities import Ability, Effect, StandingEffect, Triggered
from rules.core.effects.changes import Change
from rules.core.effects.filters import Kind
from rules.core.effects.history import Period
from rules.core.effects.language import Language, language_in
from rules.core.effects.patterns import EventPattern, NamedEvent, Side
from rules.core.effects.terms import Block, Step
from rules.core.effects.vocabulary import WOULD, EventType
from rules.core.set_format import definitions
from rules.core.text.voice import Voice
from rules.core.text.wording import capitalised, lowered
from rules.vcard.effects.vocabulary import VOCABULARY

_OWN_DISCARDS = {"discard": "hand", "mill": "deck"}
_WHILE_DISCARDED = "while this card is in your discard pile, "


class Always(Ability):
    """A passive that is only text, which its player applies by hand whenever it matters."""

    example = '{ on = "after_combat", do = { draw = 1 } }'

    on: Literal["always"] = "always"
    """It can be left out."""


def _out_of_play(voice: Voice) -> Voice:
    bearer = VOCABULARY.bearer
    if (voice.this, voice.host) == (bearer.this, bearer.host):
        voice.refuse("a status or a counter is only ever on something in play")
    return replace(voice, this="this card", host="", in_play=True)


class TriggeredPassive(Triggered):
    """A passive that an event sets off."""

    zone: Literal["play", "discard"] = Field(default="play", alias="in")
    """Where its card must be."""
    itself: bool = False
    """With "discard" or "mill": this very card is the one that is discarded."""

    @model_validator(mode="after")
    def _can_be_about_itself(self) -> Self:
        if self.itself and (self.on.name not in _OWN_DISCARDS or self.given.keys() & {"by", "what", "in"}):
            raise ValueError('itself goes with on = "discard" or "mill", and takes no by, what or in')
        return self

    def when_words(self, voice: Voice, when: str = "when") -> str:
        if self.itself:
            cause = {"own": " because of your card", "enemy": " because of an enemy card", None: ""}[
                self.cause
            ]
            return f"{when} this card is discarded from your {_OWN_DISCARDS[self.on.name]}{cause}"
        return _WHILE_DISCARDED * (self.zone == "discard") + super().when_words(voice, when)

    def words(self, voice: Voice) -> str:
        return super().words(_out_of_play(voice) if works_out_of_play(self) else voice)


class StandingPassive(StandingEffect):
    """A change that is in force for as long as its card works. The change's keys are written beside `if`."""

    own_keys = ("if", "in")

    zone: Literal["play", "discard"] = Field(default="play", alias="in")
    """Where its card must be."""

    def words(self, voice: Voice) -> str:
        if self.zone == "play":
            return super().words(voice)
        if self.change.to is None and self.change.target.kinds != {"player"}:
            voice.refuse("a card in the discard pile has no VT, so say to")
        return capitalised(_WHILE_DISCARDED) + lowered(super().words(_out_of_play(voice)))


def works_out_of_play(ability: Effect) -> bool:
    return getattr(ability, "zone", "play") != "play" or getattr(ability, "itself", False)


class Action(Ability):
    """An ability that a player uses on their turn, without locking its card."""

    by: Literal["own", "enemy", "any"] = "own"
    """Who may use it: the card's player, their opponent or either. It is read from the user's side."""
    once_per: Period = "turn"
    """Each player can use it once a "turn", "round" or "match"."""
    zone: Literal["play", "hand", "discard"] = Field(default="play", alias="in")
    """Where its card must be. One in the hand is discarded to use it. Copies out of play share their uses."""

    def words(self, voice: Voice) -> str:
        if self.zone != "play":
            if self.by != "own":
                voice.refuse("only its own player can use a card that is not in play")
            how = "Discard this card from your hand" if self.zone == "hand" else "From your discard pile"
            return f"{how}: {self.body(_out_of_play(voice))}"
        if self.by == "own":
            return self.body(voice)
        who = "Either player" if self.by == "any" else "Your opponent"
        return f"{who} may use this on their turn: “{self.body(voice)}”"


def passive(language: Language, written: Any) -> Effect:
    if found := definitions.passive_keyword(language, written):
        return found
    if not isinstance(written, dict):
        raise ValueError("a passive is a table, or one of the set's keywords")
    if written.get("on", "always") != "always":
        return language.build(TriggeredPassive, written)
    return language.build(Always if "do" in written else StandingPassive, written)


def _apart_from_bare_steps(written: Any, info: ValidationInfo) -> Any:
    """A list is of passives, unless it is the steps of one."""
    steps = language_in(info).named(Step).keys() - language_in(info).named(Change).keys() - {"if"} | {"then"}
    if isinstance(written, list) and any(isinstance(each, dict) and each.keys() & steps for each in written):
        return {"do": written}
    return written


Passives = Annotated[
    definitions.Passives,
    BeforeValidator(_apart_from_bare_steps, json_schema_input_type=definitions.Passives | Block),
]


class Answered(EventPattern):
    on: NamedEvent

    @property
    def event(self) -> EventType:
        return self.on

    @property
    def usual_by(self) -> str:
        nobodys = self.on.point and "{}" not in self.on.point
        return "own" if nobodys or self.on.name == WOULD else "enemy"


_LOCKS = {"on": "lock", "what": {"type": ["VT", "Ally"]}}
_ACTIONS: dict[str, list[dict[str, Any]]] = {
    "enemy_mascot": [{"on": "play", "what": "Mascot"}],
    "enemy_support": [{"on": "play", "what": "Support"}],
    "enemy_lock": [_LOCKS],
    "any": [{"on": "play", "what": {"type": ["Mascot", "Support"]}}, _LOCKS],
}


class Response(Ability):
    """A Reinforcement's ability."""

    example = '{ on = "enemy_support", do = { draw = 1 } }'

    on: str = "any"
    """What it answers: "enemy_mascot", "enemy_support", "enemy_lock" (of a VT or an Ally), "any" of those
    three, or an event."""
    by: str = ""
    """For an event: whose it must be, if not the opponent's."""
    what: Kind | None = None
    """For an event: a filter that the card which it is about must match."""
    kind: str = ""
    """For an event: which status or the like."""
    cause: Side | None = None
    """For an event: whose card must have caused it."""

    @cached_property
    def patterns(self) -> tuple[Answered, ...]:
        """Set as it is validated."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _answers_something(self, info: ValidationInfo) -> Self:
        details = {key: value for key, value in self.given.items() if key in ("by", "what", "kind", "cause")}
        if details and self.on in _ACTIONS:
            raise ValueError(f'{min(details)} goes with an event, such as on = "play"')
        written = _ACTIONS.get(self.on) or [{"on": self.on, **details}]
        self.__dict__["patterns"] = patterns = tuple(
            language_in(info).build(Answered, each) for each in written
        )
        if patterns[0].on.name in ("play", "lock") and patterns[0].whose != "enemy":
            raise ValueError("a Reinforcement cannot answer its own player's play or lock")
        if patterns[0].whose in ("this", "another"):
            raise ValueError("a Reinforcement is not in play, so by is own, enemy or any")
        return self

    @property
    def key(self) -> str:
        """Names its program, which saved matches store."""
        return "enemy_mascot" if self.on == "any" else self.on

    def watches(self) -> Iterable[str]:
        return [each.on.name for each in self.patterns if each.on.name not in ("play", "lock")]

    def uses_words(self) -> Iterable[str]:
        return [word for each in self.patterns for word in each.uses_words()]

    def when_words(self, voice: Voice) -> str:
        return capitalised(", or ".join(each.when_words(voice) for each in self.patterns))

    def words(self, voice: Voice) -> str:
        return self.after_event(self.when_words(voice), self.patterns[-1].during_it(voice))
