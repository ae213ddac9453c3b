"""How a card's manual, auto and global effects are written in a set file."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.core.effects.abilities import Ability
from rules.core.effects.language import Block, Conditions, all_steps
from rules.core.text.models import Model, parts
from rules.core.text.wording import did_you_mean
from rules.waifur.by_hand import ByHand
from rules.waifur.effects.selectors import Amount, Selector
from rules.waifur.effects.verbs.attack import Attack
from rules.waifur.effects.verbs.boosts import Stat
from rules.waifur.effects.verbs.cards import Cache, Charge, Discharge, Flush
from rules.waifur.effects.verbs.in_play import Delete, Disable
from rules.waifur.mechanics.triggers import EVENT_TYPES

MOST_STEPS = 40


def _check_it(effect: Model) -> None:
    """Refuses an "it" that comes before anything could have been picked."""
    for selector in (part for part in parts(effect) if isinstance(part, Selector)):
        if selector.card == "it" or selector.waifur == "its":
            raise ValueError('"it" means nothing here: it needs an earlier pick, or an event that has one')
        if selector.pick:
            return


class AbilitySpec(Ability):
    unique: bool = False
    """Once a turn, for all the player's cards of this name together."""

    @property
    def by_hand(self) -> bool:
        return any(isinstance(step, ByHand) for step in all_steps((*self.cost, *self.do)))

    @property
    def attack(self) -> Attack | None:
        return self.do[0] if isinstance(self.do[0], Attack) else None

    @field_validator("cost", "do")
    @classmethod
    def _attacks_first(cls, block: Block, info: ValidationInfo) -> Block:
        steps, is_cost = all_steps(block), info.field_name == "cost"
        if len(steps) > MOST_STEPS:
            raise ValueError(f"an effect has at most {MOST_STEPS} steps")
        if not issubclass(cls, ManualEffect) and block and (is_cost or isinstance(block[0], Attack)):
            raise ValueError("only a manual effect has a cost or attacks")
        if any(isinstance(step, Attack) for step in (steps if is_cost else steps[1:])):
            raise ValueError(
                "an attack must be its effect's first step, since its targets are fixed on declaring"
            )
        return block


class ManualEffect(AbilitySpec):
    """An effect that its player chooses to use."""

    quick: bool = False
    """It may also respond on the QUEUE, in either player's turn."""

    @model_validator(mode="after")
    def _names_what_it_uses(self) -> Self:
        # What a cost picks is forgotten by the time that the effect resolves.
        _check_it(self)
        _check_it(self.model_copy(update={"cost": ()}))
        return self

    @property
    def is_limited(self) -> bool:
        """Whether something stops it being used over and over for nothing (ruling 35)."""
        spends = (Discharge, Flush, Cache, Charge, Disable, Delete)
        return self.unique or self.attack is not None or any(isinstance(step, spends) for step in self.cost)


class TriggeredEffect(AbilitySpec):
    """An auto or global effect that triggers on an event."""

    on: str = Field(json_schema_extra={"enum": list(EVENT_TYPES)})
    """The event that triggers it."""
    by: Literal["this", "own", "ally", "another_ally", "enemy"] = "this"
    """Whose event it triggers on. "this" is the card itself, or else its waifur and her programs."""
    zone: Literal["any", "field", "hand", "cooldown"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up. One in the HAND is revealed."""

    @field_validator("on")
    @classmethod
    def _is_an_event(cls, name: str) -> str:
        if name not in EVENT_TYPES:
            raise ValueError(
                f"{name[:40]!r} is not one of {', '.join(EVENT_TYPES)}{did_you_mean(name, EVENT_TYPES)}"
            )
        return name

    @model_validator(mode="after")
    def _names_what_it_uses(self) -> Self:
        if not EVENT_TYPES[self.on].it:
            _check_it(self)
        if self.zone in ("hand", "cooldown") and self._awaits_own_waifur:
            raise ValueError("a card in the HAND or in COOLDOWN has no waifur, so say by whom: ally or enemy")
        return self

    @property
    def _awaits_own_waifur(self) -> bool:
        return self.by in ("this", "own") and EVENT_TYPES[self.on].subject != "player"

    @property
    def where(self) -> str:
        """Where it works as a global effect. One that triggers on its own waifur works only on the field."""
        return "field" if self._awaits_own_waifur else self.zone

    def awaits_own_leaving(self, *, on_waifur: bool) -> bool:
        """Whether its own card is off the field by the time that it is set off."""
        if self.on == "waifur_deleted":
            return self.by in ("this", "own")
        return self.by == "this" and self.on in ("delete", "cancelled", "return") and not on_waifur


class UntimedEffect(AbilitySpec):
    """A text-only auto or global effect with no event. Its player applies it whenever it is due."""

    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _is_text(self) -> Self:
        if not self.by_hand:
            raise ValueError("say when it happens with on, as only a by_hand effect can do without")
        _check_it(self)
        return self


class StandingEffect(Model):
    """Stats or tags that cards have for as long as the effect works."""

    grant: dict[Stat, Amount] = {}  # noqa: RUF012
    """How much to add to each stat."""
    tag: Literal["priority", "hidden"] | None = None
    """A tag to give."""
    to: Selector
    """The cards that have them."""
    conditions: Conditions = Field(default=(), alias="if")
    """It works only while all of these hold."""
    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.grant or self.tag) or self.to.pick:
            raise ValueError("a standing effect needs grant or tag, and cannot pick")
        _check_it(self)
        return self

    @property
    def where(self) -> str:
        """Where it works as a global effect. A card that is not installed has no waifur and no links."""
        return (
            self.zone
            if (self.to.waifur or self.to.programs) in ("ally", "another_ally", "enemy")
            else "field"
        )

    @property
    def amounts(self) -> dict[str, Amount]:
        return {str(stat): amount for stat, amount in self.grant.items()} | (
            {self.tag: 1} if self.tag else {}
        )


def kind_of(written: Any) -> str:
    if isinstance(written, dict):
        return "triggered" if "on" in written else "untimed" if "do" in written else "standing"
    return "untimed" if isinstance(written, list) else "standing"
