"""VCard's cards, as compiled from a set file."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from rules.core.cards import Card

if TYPE_CHECKING:
    from rules.core.abilities import Ability, Program

BASIC_LEVEL = 8


class Type(StrEnum):
    VT = "VT"
    MASCOT = "Mascot"
    ALLY = "Ally"
    BOOST = "Boost"
    REINFORCEMENT = "Reinforcement"


SUPPORTS = (Type.ALLY, Type.BOOST, Type.REINFORCEMENT)


class Trigger(StrEnum):
    """When an ability fires."""

    SNAP = "snap"
    ECHO = "echo"
    LOCK = "lock"
    AFTER_COMBAT = "after_combat"
    WIN = "win"
    MOVE = "move"
    CHAIN = "chain"
    ENEMY_MASCOT = "enemy_mascot"
    ENEMY_SUPPORT = "enemy_support"
    ENEMY_LOCK = "enemy_lock"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class VCard(Card):
    number: int
    type: Type
    element: str = ""
    """Empty for a Support."""
    level: int = 0
    """8, 9 or 10 for a VT."""
    line: str = ""
    """The id of the PL8 of a VT's own line, or of a Mascot's partner."""
    line_name: str = ""
    strong_against: str = ""
    badges: tuple[str, ...] = ()
    """The timings of its abilities: Snap, Lock, Echo or Passive."""
    abilities: dict[Trigger, Program]
    lock: Ability | None = None
    """Its Lock ability again, since every listing of a turn's options looks for one."""
    halves: dict[str, str]
    """The programs of a Positive/Negative ability's halves."""
    minds_neighbours: bool = False
    copies: bool = False
    """Acts as the Support that it answers."""
    host_element: str = ""
    host_pl: int = 0
    blocks_advantage: bool = False
    keeps_coins: int = 0
