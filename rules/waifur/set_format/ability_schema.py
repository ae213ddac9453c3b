"""How a card's manual, auto and global effects are written in a set file."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.core.effects import abilities
from rules.core.effects.abilities import Ability, Effect, Triggered
from rules.core.effects.control import Choose, If, Try
from rules.core.effects.language import Language
from rules.core.effects.marks import Remove
from rules.core.effects.moving import Send
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Block, all_steps, spread
from rules.core.set_format import definitions
from rules.core.text.voice import THOSE, Referent, Voice
from rules.waifur.by_hand import ByHand
from rules.waifur.effects.verbs.attack import Attack
from rules.waifur.effects.verbs.cards import Discharge
from rules.waifur.effects.verbs.in_play import DealCDMG, DealPDMG, Delete, Disable, Flip
from rules.waifur.effects.vocabulary import THIS_WAIFUR
from rules.waifur.model.events import ARRIVALS, LEFT_BEHIND

MOST_STEPS = 40
ONLY_ITS_OWN = ("cost", "cost_to_cancel", "cannot:be_downloaded")
"""Changes that a card can make only to its own download."""


class AbilitySpec(Ability):
    unique: bool = False
    """Once a turn, for all the player's cards of this name together."""

    @property
    def by_hand(self) -> bool:
        return any(isinstance(step, ByHand) for step in all_steps((*self.cost, *self.do)))

    @property
    def attack(self) -> Attack | None:
        """The one that is aimed as the effect is declared."""
        return None

    @field_validator("cost", "do")
    @classmethod
    def _is_of_sound_steps(cls, block: Block, info: ValidationInfo) -> Block:
        steps = all_steps(block)
        if len(steps) > MOST_STEPS:
            raise ValueError(f"an effect has at most {MOST_STEPS} steps")
        if info.field_name == "cost" and any(isinstance(step, Attack) for step in steps):
            raise ValueError("an attack is no cost")
        return block


def _ends_disabled(block: Block) -> bool:
    """Whether its own card is sure to be disabled or gone, once it has done anything."""
    return any(
        (isinstance(step, Attack) and step.attacker is None)
        or (isinstance(step, Disable) and step.disable.is_bare("this"))
        or (isinstance(step, Delete) and step.delete.is_bare("this"))
        or (isinstance(step, If) and _ends_disabled(step.then) and _ends_disabled(step.otherwise))
        or (isinstance(step, Choose) and all(map(_ends_disabled, step.choose)))
        for step in spread(block)
    )


class ManualEffect(AbilitySpec):
    """An effect that its player chooses to use."""

    quick: bool = False
    """It may also respond on the QUEUE, in either player's turn."""
    zone: Literal["field", "hand", "cooldown"] = Field(default="field", alias="in")
    """Where its card must be. One in the HAND is revealed. Off the field, "this waifur" is the LEADER."""

    @model_validator(mode="after")
    def _can_be_used_there(self) -> Self:
        if self.zone != "field" and (self.quick or self.attack):
            raise ValueError(
                "an effect that is used from the HAND or COOLDOWN is not quick, and its card cannot attack"
            )
        return self

    @property
    def attack(self) -> Attack | None:
        first = next((step for step in all_steps(self.do) if isinstance(step, Attack)), None)
        return first if first and first.can_be_declared and any(step is first for step in self.do) else None

    @property
    def is_limited(self) -> bool:
        """Whether something stops it being used over and over for nothing (ruling 35)."""
        spends = (Discharge, Send, Remove, Disable, Delete, Flip, DealCDMG, DealPDMG)
        first, *others = self.do
        price = first.attempt if isinstance(first, Try) and not (others or first.otherwise) else ()
        paid_for = any(isinstance(step, spends) for step in all_steps((*self.cost, *price)))
        return (
            self.unique
            or self.once_per is not None
            or paid_for
            or (self.zone == "field" and _ends_disabled(self.do))
        )


class TriggeredEffect(Triggered, AbilitySpec):
    """An auto or global effect that triggers on an event."""

    zone: Literal["any", "field", "hand", "cooldown"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up. One in the HAND is revealed."""
    optional: bool = False
    """Its player may decline, which spends no use of it. One with a cost always is."""
    at_once: bool = False
    """It skips the QUEUE: it is done straight after the step that set it off, and nobody can respond."""

    @model_validator(mode="after")
    def _has_a_waifur_if_it_needs_one(self) -> Self:
        if self.zone in ("hand", "cooldown") and self._awaits_own_waifur:
            raise ValueError("a card in the HAND or in COOLDOWN has no waifur, so say by whom: ally or enemy")
        if self.on.name in ARRIVALS and (self.zone != "hand" or self.by):
            raise ValueError(f'{self.on.name} is for a global effect with in = "hand", and takes no by')
        if self.on.name == "discharged" and (self.whose != "this" or self.what):
            raise ValueError("CHARGE is face down, so only a card itself knows that it is discharged")
        return self

    @property
    def asks_to_reveal(self) -> bool:
        """Whether its card stays hidden in the HAND unless its owner chooses."""
        return self.zone == "hand" and (
            self.optional or self.by_hand or bool(self.cost) or self.on.name in ARRIVALS
        )

    @property
    def asks_to_use(self) -> bool:
        return bool(self.cost) or (self.optional and not self.asks_to_reveal)

    def during_it(self, voice: Voice) -> Voice:
        voice = super().during_it(voice)
        if (pile := LEFT_BEHIND.get(self.on.name)) and not self.asks_to_reveal:
            whose = "" if self.whose in ("enemy", "any") or voice.host != THIS_WAIFUR else "own"
            return voice.naming(THOSE, Referent(f"those {pile.upper()} cards", True, True, whose))
        return voice

    @property
    def _awaits_own_waifur(self) -> bool:
        return self.whose in ("this", "own") and self.on.piece is not None

    @property
    def where(self) -> str:
        """Where it works as a global effect. One that triggers on its own waifur works only on the field."""
        return "field" if self._awaits_own_waifur else self.zone

    def awaits_own_leaving(self, *, on_waifur: bool) -> bool:
        """Whether its own card is off the field by the time that it is set off."""
        if self.on.name in ("waifur_deleted", *LEFT_BEHIND):
            return self.whose in ("this", "own")
        if self.on.name == "destroyed":
            return self.whose == "this"
        off_field = self.on.name in ("delete", "cancelled", "return", "downloaded", "discharged")
        return self.whose == "this" and off_field and not on_waifur


class UntimedEffect(AbilitySpec):
    """A text-only auto or global effect with no event. Its player applies it whenever it is due."""

    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _is_text(self) -> Self:
        if not self.by_hand:
            raise ValueError("say when it happens with on, as only a by_hand effect can do without")
        if self.cost:
            raise ValueError("only a manual or a triggered effect has a cost")
        return self


class StandingEffect(abilities.StandingEffect):
    """A change that is in force for as long as the effect works."""

    own_keys = ("if", "in")

    zone: Literal["any", "field", "cooldown"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _has_a_waifur_if_it_needs_one(self) -> Self:
        if self.zone == "cooldown" and self.where != self.zone:
            raise ValueError("a card in COOLDOWN has no waifur, so say to whom: ally or enemy")
        return self

    @property
    def where(self) -> str:
        """Where it works as a global effect. A card that is not installed has no waifur and no links."""
        target = self.change.target
        return self.zone if not isinstance(target, Selector) or target.whose else "field"

    @property
    def is_about_its_own_download(self) -> bool:
        target, keys = self.change.target, self.change.amounts().keys()
        return (
            isinstance(target, Selector)
            and target.is_bare("this")
            and keys <= {*ONLY_ITS_OWN, "cannot:be_cancelled"}
        )


def passive(language: Language, written: Any) -> Effect:
    if found := definitions.passive_keyword(language, written):
        return found
    if isinstance(written, list) or (isinstance(written, dict) and "do" in written and "on" not in written):
        return language.build(UntimedEffect, written)
    return language.build(
        TriggeredEffect if isinstance(written, dict) and "on" in written else StandingEffect, written
    )


def manual(language: Language, written: Any) -> ManualEffect:
    return language.build(ManualEffect, written)
