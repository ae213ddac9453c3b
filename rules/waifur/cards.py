"""PROJECT:WAIFUR's cards, as compiled from a set file."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from rules.core.cards import Card

if TYPE_CHECKING:
    from rules.waifur.powers import Grant, Manual, Triggered

PRIORITY = "priority"
HIDDEN = "hidden"
REVERSAL = "reversal"
REMOTE = "remote"


class Type(StrEnum):
    WAIFUR = "waifur"
    WEAPON = "weapon"
    SUPPORT = "support"
    SKILL = "skill"
    VIRUS = "virus"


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
    manual: tuple[Manual, ...] = ()
    quick: tuple[Manual, ...] = ()
    """The manual effects that may respond on the QUEUE, in either player's turn."""
    triggers: dict[str, tuple[Triggered, ...]]
    grants: dict[str, tuple[Grant, ...]]
    """Standing effects, by the stat or tag that they give."""

    @property
    def full_cost(self) -> int:
        return self.cost + sum(amount for _, amount in self.extra_cost)
