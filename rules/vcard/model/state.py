"""Where everything is in a match of VCard. Hidden zones hold bare card ids; only pieces have identity."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from pydantic import Field

from rules.core.effects.language import EffectContext
from rules.core.engine.machine import Machine
from rules.core.engine.state import Frame, State, shallow_copy
from rules.core.text.models import Frozen
from rules.vcard.model.cards import VCard

ACTIVE = 0
SPOTS = range(5)
BACKSTAGE = range(1, 5)
TURNS_EACH = 6
POINTS_TO_WIN = 3
HAND_SIZE = 7
SUPPORTS_A_TURN = 2
ACTIONS_A_TURN = 200
MOST_COINS = 99
NEVER = -9
"""A turn number that is neither this turn nor the last."""


class HouseRules(Frozen):
    evolve_any_line: bool = Field(default=False, description="A VT may evolve into any line")
    tie_alternates_first: bool = Field(default=False, description="A full tie changes who goes first")
    max_ties: int = Field(default=10, ge=1, le=100, description="Full ties in a row that end the match")


class Phase(StrEnum):
    SETUP = "setup"
    TURNS = "turns"
    COMBAT = "combat"
    """Combat and the steps after it."""


@dataclass(slots=True)
class Piece:
    """A card in play. A Mascot is a plain `Piece`."""

    uid: int
    seat: int
    card: str
    """Whose abilities it has: a VT's PL8, or the Ally that a Doppelganger copies."""
    locked: bool = False


@dataclass(slots=True)
class Ally(Piece):
    host: int = 0
    printed: str = ""


@dataclass(slots=True)
class VT(Piece):
    spot: int = ACTIVE
    evolutions: tuple[str, ...] = ()
    face_down: bool = False
    modifier: int = 0
    food: int = 0
    decay: int = 0
    submerged: bool = False
    bolstered: bool = False
    spared_by: int = 0
    """The serial of the effect that used up its Bolster, and so cannot touch it."""
    evolved_on: int = NEVER
    moved_on: int = NEVER

    @property
    def top(self) -> str:
        return self.evolutions[-1] if self.evolutions else self.card


class Play(NamedTuple):
    """A Support that has left the hand and has not yet resolved."""

    uid: int
    seat: int
    card: str
    answers: int = 0
    """The play or the VT that a Reinforcement responds to."""
    host: int = 0


class Due(StrEnum):
    GROW = "grow"
    AFTERSHOCK = "aftershock"
    FOOD_GONE = "food_gone"
    AFTER_COMBAT = "after_combat"
    """A passive on a win. Only a match that version 0.1.0 stored after a combat can hold one."""
    COMBAT_OVER = "combat_over"
    """Text that was delayed by hand. Unlike `AFTER_COMBAT`, it is tied to no piece."""


class Delayed(NamedTuple):
    due: Due
    key: int
    """Its player's turn for Grow and Aftershock, and otherwise the piece that it waits on."""
    frame: Frame


@dataclass(slots=True)
class Side:
    deck: list[str]
    """The top card is the last."""
    hand: list[str] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    spots: list[VT | None] = field(default_factory=lambda: [None for _ in SPOTS])
    allies: list[Ally] = field(default_factory=list)
    mascot: Piece | None = None
    burned: tuple[int, ...] = ()
    coins: int = 0
    coins_kept: int = 0
    points: int = 0
    turns: int = 0
    last_turn: int = 0
    """The match's number for the latest turn that this side has ended, or 0 if none is recorded."""
    known_top: tuple[int, ...] = (0, 0)
    """How many of the deck's top cards each seat has seen."""
    frozen: tuple[str, ...] = ()
    """Copies in hand that cannot be played until after combat."""
    support_cap: tuple[int, int] = (NEVER, 0)
    """One of the side's own turns, and the Supports allowed on it."""
    reinforced_on: int = NEVER
    """The opponent's own turn on which this side last played a Reinforcement."""
    penalised_by: int = 0

    @property
    def vts(self) -> list[VT]:
        return [vt for vt in self.spots if vt]

    def copy(self) -> Side:
        copied = shallow_copy(self)
        copied.deck, copied.hand, copied.discard = self.deck[:], self.hand[:], self.discard[:]
        copied.spots = [vt and shallow_copy(vt) for vt in self.spots]
        copied.allies = [shallow_copy(ally) for ally in self.allies]
        copied.mascot = self.mascot and shallow_copy(self.mascot)
        return copied


@dataclass(slots=True)
class Tally:
    """What the turn player has done this turn."""

    actions: int = 0
    cards: int = 0
    supports: int = 0
    mascot: bool = False
    ally: bool = False
    chain: bool = False
    passives: tuple[str, ...] = ()
    """The cards whose passives were applied by hand, once for each time."""


@dataclass(slots=True)
class VCardState(State):
    sides: list[Side] = field(default_factory=list)
    house: HouseRules = field(default_factory=HouseRules)
    phase: Phase = Phase.SETUP
    round: int = 0
    turns_taken: int = 0
    """Turns begun this round, by both players."""
    first: int = 0
    player: int = 0
    ties: int = 0
    tally: Tally = field(default_factory=Tally)
    plays: tuple[Play, ...] = ()
    delayed: tuple[Delayed, ...] = ()

    @property
    def turn_of_six(self) -> int:
        return (self.turns_taken + 1) // 2

    @property
    def high_tide(self) -> bool:
        return self.turn_of_six > TURNS_EACH // 2

    def copy(self) -> Self:
        copied = State.copy(self)
        copied.sides = [side.copy() for side in self.sides]
        copied.tally = shallow_copy(self.tally)
        return copied

    def piece(self, uid: int) -> Piece | None:
        for side in self.sides:
            for vt in side.spots:
                if vt and vt.uid == uid:
                    return vt
            for ally in side.allies:
                if ally.uid == uid:
                    return ally
            if side.mascot and side.mascot.uid == uid:
                return side.mascot
        return None

    def vt(self, uid: int, likely_seat: int = 0) -> VT | None:
        """The VT with this uid, or the host of the Ally with it."""
        for side in self.sides[::-1] if likely_seat else self.sides:
            for ally in side.allies:
                if ally.uid == uid:
                    uid = ally.host
            for vt in side.spots:
                if vt and vt.uid == uid:
                    return vt
        return None

    def play(self, uid: int) -> Play | None:
        for play in self.plays:
            if play.uid == uid:
                return play
        return None


VCardMatch = Machine[VCardState, VCard]
Fx = EffectContext[VCardMatch]
