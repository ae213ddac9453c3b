"""VCard's cards, as compiled from a set file."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.core.effects.abilities import Ability, Program
from rules.core.effects.filters import Filter
from rules.core.effects.patterns import EventPattern
from rules.core.effects.terms import Conditions
from rules.core.engine.cards import Card

BASIC_LEVEL = 8
KEYWORDS = (
    *("Aftershock", "Ash", "Bolster", "Burn", "Chain", "Circuit", "Coin", "Decay", "Echo", "Feed", "Fuel"),
    *("Grow", "Jolt", "Lock", "Negative", "Passive", "Positive", "Snap", "Submerge", "Tide", "Undertow"),
)


ACTION = "action"
"""The key in `VCard.abilities` of an ability that is used without locking."""


class Type(StrEnum):
    VT = "VT"
    MASCOT = "Mascot"
    ALLY = "Ally"
    BOOST = "Boost"
    REINFORCEMENT = "Reinforcement"
    OTHER = "Other"
    """Any type that the rulebook lacks. The card's `type_line` names it."""


SUPPORTS = (Type.ALLY, Type.BOOST, Type.REINFORCEMENT)
PLAYABLE = (Type.VT, Type.MASCOT, *SUPPORTS)


class Trigger(StrEnum):
    """The timings that a spreadsheet names. Those of cards in play are also keys of `VCard.abilities`."""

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


class TypeRules(NamedTuple):
    """What a set says of a card type of its own."""

    sits: str
    is_replaced: bool
    counts_as: Type | None
    """A Boost stands for any Support."""
    copies: int
    most: int = 0
    """How many can be in one place, or 0 for any number."""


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
    keywords: tuple[str, ...] = ()
    """Its timings, and the keywords in its text."""
    badges: tuple[str, ...] = ()
    """The timings of its abilities: Snap, Lock, Echo or Passive."""
    abilities: dict[str, Program]
    """By slot, or for a passive by its event. A "+" is added to a key that is taken."""
    answers: tuple[EventPattern, ...] = ()
    """The events that a Reinforcement can be played in response to."""
    lock: Ability | None = None
    """Its Lock ability again, since every listing of a turn's options looks for one."""
    is_polar: bool
    """It has a Positive or a Negative ability."""
    halves: dict[str, str]
    """The programs of a Positive/Negative ability's halves."""
    uses_adjacency: bool = False
    copies: bool = False
    """Acts as the Support that it answers."""
    host_element: str = ""
    host_pl: int = 0
    attach_to: Filter | None = None
    play_if: Conditions = ()
    play_cost: Program | None = None
    action_in: str = ""
    """Where it must be for its Action to be used: "play", "hand" or "discard"."""
    action_by: str = ""
    """Who may use its Action: "own", "enemy" or "any"."""
    rules: TypeRules | None = None

    @property
    def attaches(self) -> bool:
        return self.type is Type.ALLY or (self.rules is not None and self.rules.sits == "vt")

    @property
    def is_support(self) -> bool:
        """Whether playing it counts as playing a Support."""
        return self.type in SUPPORTS or (self.rules is not None and self.rules.counts_as is Type.BOOST)
