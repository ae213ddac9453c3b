"""PROJECT:WAIFUR's cards, as compiled from a set file."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from rules.core.engine.cards import Card
from rules.waifur.model.abilities import (
    CompiledAbility,
    ManualAbility,
    TriggeredAbility,
    UntimedAbility,
)

PRIORITY = "priority"
HIDDEN = "hidden"
REVERSAL = "reversal"
REMOTE = "remote"


_NUMBER = re.compile(r"[A-Za-z]+\d+(?=-)")


def number_of(card: str) -> str:
    """The W001 of W001-Name, or nothing for an id of another shape."""
    number = _NUMBER.match(card)
    return number[0] if number else ""


class Type(StrEnum):
    WAIFUR = "waifur"
    WEAPON = "weapon"
    SUPPORT = "support"
    SKILL = "skill"
    VIRUS = "virus"
    OTHER = "other"
    """For look-up only. Its type line is its type as printed."""


Playable = Literal["waifur", "weapon", "support", "skill", "virus"]


class TypeRules(NamedTuple):
    """What a set says of a type of program of its own."""

    name: str
    replaced_by: str
    copies: int


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class WaifurCard(Card):
    type: Type
    level: int
    character: str
    """Whose pack the card belongs to. It has no bearing on play."""
    hp: int = 0
    mastery: tuple[str, ...] = ()
    mb: int = 0
    """What a waifur holds, or what a program takes up."""
    cost: int = 0
    extra_cost: tuple[tuple[str, int], ...] = ()
    pp: int = 0
    crit: int = 0
    pwr: int = 0
    shield: int = 0
    tags: tuple[str, ...] = ()
    infects: bool = False
    """Installs on an enemy waifur."""
    manual: tuple[ManualAbility, ...] = ()
    quick: tuple[ManualAbility, ...] = ()
    """The manual effects that may respond on the QUEUE, in either player's turn."""
    off_field: tuple[ManualAbility, ...] = ()
    """The manual effects that are used from the HAND or from COOLDOWN."""
    untimed: tuple[UntimedAbility, ...] = ()
    triggers: dict[str, tuple[TriggeredAbility, ...]]
    rules: TypeRules | None = None

    @property
    def effects(self) -> tuple[CompiledAbility, ...]:
        return (
            *self.manual,
            *self.off_field,
            *self.untimed,
            *(each for effects in self.triggers.values() for each in effects),
        )

    @property
    def full_cost(self) -> int:
        return self.cost + sum([amount for _, amount in self.extra_cost])
