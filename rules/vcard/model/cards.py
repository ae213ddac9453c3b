"""VCard's cards, as compiled from a set file."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from rules.core.effects.abilities import Ability, Program
from rules.core.engine.cards import Card

BASIC_LEVEL = 8


class Type(StrEnum):
    VT = "VT"
    MASCOT = "Mascot"
    ALLY = "Ally"
    BOOST = "Boost"
    REINFORCEMENT = "Reinforcement"
    OTHER = "Other"
    """Any type that there are no rules for. The card's `type_line` names it."""


SUPPORTS = (Type.ALLY, Type.BOOST, Type.REINFORCEMENT)
PLAYABLE = (Type.VT, Type.MASCOT, *SUPPORTS)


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
    ALWAYS = "always"
    """A passive that is only text, which its player applies when it matters."""


RESPONSES = (Trigger.ENEMY_MASCOT, Trigger.ENEMY_SUPPORT, Trigger.ENEMY_LOCK)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class VCard(Card):
    number: int
    """0 if its id has none."""
    type: Type
    element: str = ""
    """Empty for a Support."""
    level: int = 0
    """8, 9 or 10 for a VT."""
    line: str = ""
    """The id of the PL8 of a VT's own line, or of a Mascot's partner if that is in its set."""
    line_name: str = ""
    known_as: tuple[str, ...] = ()
    """The ids and names of a VT's line, folded."""
    partner: str = ""
    """What a Mascot's partner is known as."""
    strong_against: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()
    """The timings of its abilities: Snap, Lock, Echo or Passive."""
    abilities: dict[Trigger, Program]
    lock: Ability | None = None
    """Its Lock ability again, since every listing of a turn's options looks for one."""
    halves: dict[str, str]
    """The programs of a Positive/Negative ability's halves."""
    uses_adjacency: bool = False
    copies: bool = False
    """Acts as the Support that it answers."""
    host_element: str = ""
    host_pl: int = 0
    blocks_advantage: bool = False
    keeps_coins: int = 0
