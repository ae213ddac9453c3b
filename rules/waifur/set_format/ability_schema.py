"""How a card's manual, auto and global effects are written in a set file."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.core.effects import abilities
from rules.core.effects.abilities import Ability, Effect, Triggered
from rules.core.effects.language import Language
from rules.core.effects.marks import Remove
from rules.core.effects.moving import Send
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Block, all_steps
from rules.core.set_format import definitions
from rules.waifur.by_hand import ByHand
from rules.waifur.effects.verbs.attack import Attack
from rules.waifur.effects.verbs.cards import Discharge
from rules.waifur.effects.verbs.in_play import DealCDMG, DealPDMG, Delete, Disable, Flip

MOST_STEPS = 40


class AbilitySpec(Ability):
    unique: bool = False
    """Once a turn, for all the player's cards of this name together."""

    @property
    def by_hand(self) -> bool:
        return any(isinstance(step, ByHand) for step in all_steps((*self.cost, *self.do)))

    @property
    def attack(self) -> Attack | None:
        return next((step for step in self.do if isinstance(step, Attack)), None)

    @field_validator("cost", "do")
    @classmethod
    def _attacks_once(cls, block: Block, info: ValidationInfo) -> Block:
        steps, is_cost = all_steps(block), info.field_name == "cost"
        attacks = [step for step in steps if isinstance(step, Attack)]
        if len(steps) > MOST_STEPS:
            raise ValueError(f"an effect has at most {MOST_STEPS} steps")
        if not issubclass(cls, ManualEffect) and block and (is_cost or attacks):
            raise ValueError("only a manual effect has a cost or attacks")
        if attacks and (is_cost or len(attacks) > 1 or not any(step is attacks[0] for step in block)):
            raise ValueError(
                "an effect has one attack, not nested in another step: its targets are fixed on declaring"
            )
        return block


class ManualEffect(AbilitySpec):
    """An effect that its player chooses to use."""

    quick: bool = False
    """It may also respond on the QUEUE, in either player's turn."""

    @property
    def is_limited(self) -> bool:
        """Whether something stops it being used over and over for nothing (ruling 35)."""
        spends = (Discharge, Send, Remove, Disable, Delete, Flip, DealCDMG, DealPDMG)
        paid_for = any(isinstance(step, spends) for step in all_steps(self.cost))
        return self.unique or self.once_per is not None or self.attack is not None or paid_for


class TriggeredEffect(Triggered, AbilitySpec):
    """An auto or global effect that triggers on an event."""

    zone: Literal["any", "field", "hand", "cooldown"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up. One in the HAND is revealed."""

    @model_validator(mode="after")
    def _has_a_waifur_if_it_needs_one(self) -> Self:
        if self.zone in ("hand", "cooldown") and self._awaits_own_waifur:
            raise ValueError("a card in the HAND or in COOLDOWN has no waifur, so say by whom: ally or enemy")
        return self

    @property
    def _awaits_own_waifur(self) -> bool:
        return self.whose in ("this", "own") and self.on.piece is not None

    @property
    def where(self) -> str:
        """Where it works as a global effect. One that triggers on its own waifur works only on the field."""
        return "field" if self._awaits_own_waifur else self.zone

    def awaits_own_leaving(self, *, on_waifur: bool) -> bool:
        """Whether its own card is off the field by the time that it is set off."""
        if self.on.name == "waifur_deleted":
            return self.whose in ("this", "own")
        off_field = self.on.name in ("delete", "cancelled", "return", "downloaded")
        return self.whose == "this" and off_field and not on_waifur


class UntimedEffect(AbilitySpec):
    """A text-only auto or global effect with no event. Its player applies it whenever it is due."""

    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _is_text(self) -> Self:
        if not self.by_hand:
            raise ValueError("say when it happens with on, as only a by_hand effect can do without")
        return self


class StandingEffect(abilities.StandingEffect):
    """A change that is in force for as long as the effect works."""

    own_keys = ("if", "in")

    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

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
            and keys <= {"cost", "cannot:be_cancelled"}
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
